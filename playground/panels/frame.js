// The header, and the tabs that hold the other panels.
import { MOST_BYTES, panel, tooLarge } from "/panels/panel.js";

const TABS = { rules: "Rules", search: "Search", files: "Download" };

export default {
  mixins: [panel],
  data: () => ({ TABS, opened: null, refusal: "" }),
  template: `
    <div class="frame">
      <header v-if="view">
        <h1>tilelogic</h1>
        <label>Puzzle
          <select :value="view.name" @change="choose">
            <optgroup v-if="view.own.length" label="Yours">
              <option v-for="name in view.own" :key="name" :value="name">{{ name }}</option>
            </optgroup>
            <optgroup label="Shipped">
              <option v-for="name in view.shipped" :key="name" :value="name">{{ name }}</option>
            </optgroup>
          </select>
        </label>
        <p class="muted description">{{ view.description }}</p>
        <button @click="$refs.file.click()">Open a rule file…</button>
        <input ref="file" type="file" hidden @change="open">
        <p v-if="refusal || view.mistake" class="box wrong" role="alert">
          {{ refusal || view.mistake }}
        </p>
      </header>
      <div v-show="view" class="halves">
        <slot name="play"></slot>
        <div class="side">
          <div role="tablist" aria-label="Tools" @keydown="turn">
            <button v-for="(title, name) in TABS" role="tab" :id="'tab-' + name"
                    :aria-controls="'panel-' + name" :aria-selected="name === current"
                    :tabindex="name === current ? 0 : -1" @click="show(name)">
              {{ title }}
              <span v-if="name === 'rules' && view?.broken" class="badge" role="img"
                    aria-label="has a mistake">!</span>
            </button>
          </div>
          <div v-for="(title, name) in TABS" v-show="name === current" role="tabpanel"
               :id="'panel-' + name" :aria-labelledby="'tab-' + name">
            <slot :name="name"></slot>
          </div>
        </div>
      </div>
    </div>`,
  computed: {
    current() {
      return this.opened ?? this.view?.panel;
    },
  },
  watch: {
    "view.name"(name) {
      document.title = `${name} - tilelogic`;
      this.refusal = "";
    },
  },
  methods: {
    choose(event) {
      this.act("choose", event.target.value);
    },
    show(name) {
      this.act("panel", (this.opened = name));
    },
    turn(event) {
      const names = Object.keys(TABS);
      const at = names.indexOf(this.current);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      this.show(names.at(to % names.length));
      document.getElementById(`tab-${this.current}`).focus();
    },
    async open({ target }) {
      const [file] = target.files;
      if (!file) return;
      this.refusal = file.size > MOST_BYTES ? tooLarge(file.name) : "";
      if (!this.refusal) {
        const bytes = new Uint8Array(await file.arrayBuffer()); // the server finds the encoding
        this.act("open", file.name, btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")));
        this.show("rules");
      }
      target.value = "";
    },
  },
};
