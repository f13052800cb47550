// Downloads, each with the command that makes the same file.
import { panel } from "/panels/panel.js";

const Download = {
  props: { file: Object },
  data: () => ({ request: null, failure: "", copied: false }),
  template: `
    <div class="download">
      <div class="buttons">
        <button @click="request ? request.abort() : fetchFile()">
          {{ request ? "Stop" : "Download " + file.name }}
        </button>
        <span role="status"><span v-if="request" class="busy">Making {{ file.name }}…</span></span>
      </div>
      <p v-if="failure" class="box wrong" role="alert">{{ failure }}</p>
      <div v-if="file.command" class="command">
        <code><span v-for="(part, index) in file.command.split(/(--[a-z-]+)/)"
                    :class="{ option: index % 2 }">{{ part }}</span></code>
        <button class="chip" :aria-label="'Copy the command for ' + file.name" @click="copy">
          {{ copied ? "Copied" : "Copy" }}
        </button>
      </div>
      <p v-if="file.needs" class="muted small">
        Run it in the folder where you save
        <a :href="file.needs.url" :download="file.needs.name">{{ file.needs.name }}</a>.
      </p>
    </div>`,
  watch: {
    "file.command"() {
      [this.failure, this.copied] = ["", false];
    },
  },
  methods: {
    async fetchFile() {
      const { url, name } = this.file;
      [this.request, this.failure] = [new AbortController(), ""];
      try {
        const response = await fetch(url, { signal: this.request.signal });
        if (response.ok) save(await response.arrayBuffer(), name);
        else this.failure = await response.text();
      } catch (error) {
        if (error.name !== "AbortError") this.failure = "The playground's server does not answer.";
      }
      this.request = null;
    },
    async copy() {
      await navigator.clipboard.writeText(this.file.command);
      this.copied = true;
    },
  },
};

function save(bytes, download) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default {
  mixins: [panel],
  components: { Download },
  data: () => ({ key: null, name: null }),
  template: `
    <div class="files">
      <template v-if="view">
        <p class="muted">Under each download is the command that makes the same files.</p>
        <section>
          <h2>The rule file</h2>
          <Download :file="view.rules"/>
        </section>
        <section>
          <h2>The five trace files, for the board as it stands</h2>
          <Download :file="view.traces"/>
        </section>
        <section>
          <h2>One search's tree or solution</h2>
          <div class="bar">
            <select aria-label="Search" :value="search.key" @change="key = $event.target.value">
              <option v-for="each in view.searches" :key="each.key" :value="each.key">{{ each.title }}</option>
            </select>
            <select aria-label="File" :value="file.name" @change="name = $event.target.value">
              <option v-for="each in search.files" :key="each.name" :value="each.name">{{ each.title }}</option>
            </select>
          </div>
          <Download :file="file"/>
        </section>
      </template>
    </div>`,
  computed: {
    search() {
      return this.view.searches.find((each) => each.key === this.key) ?? this.view.searches.at(-1);
    },
    file() {
      return this.search.files.find((each) => each.name === this.name) ?? this.search.files[0];
    },
  },
};
