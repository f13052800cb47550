// The editor, what became of the last edit, and the vocabulary.
import { isTooLarge, panel, tooLarge } from "/panels/panel.js";

export default {
  mixins: [panel],
  data: () => ({ refusal: "" }),
  template: `
    <div class="rules">
      <div ref="editor" class="editor"></div>
      <template v-if="view">
        <div id="verdict" role="status">
          <p v-if="refusal" class="box wrong">{{ refusal }}</p>
          <p v-else-if="view.mistake" class="wrong-text">
            <template v-if="view.line">
              <button class="link" @click="editor.reveal(view.line)">Line {{ view.line }}</button>
              has a mistake. <span class="unseen">{{ view.mistake }}</span>
            </template>
            <template v-else>{{ view.mistake }}</template>
            The board keeps the last rules that worked.
          </p>
          <p v-else class="muted">Edit the rules, and the board follows as you type.</p>
          <p v-for="remark in view.remarks" class="box hint">{{ remark }}</p>
          <span v-if="view.loading" class="busy" aria-hidden="true"></span>
        </div>
        <p v-for="[option, value] in view.overrides" :key="option" class="override">
          <span><code>--{{ option }} {{ value }}</code> overrides the file.</span>
          <button class="chip" :aria-label="'Remove --' + option" @click="act('drop', option)">
            Remove
          </button>
        </p>
        <div class="vocabulary" role="region" aria-label="Vocabulary" tabindex="0">
          <h2>The language</h2>
          <dl>
            <dt><code>+ allow('up')</code></dt><dd>A fact.</dd>
            <dt><code>allow(D) &lt;= straight(D)</code></dt>
            <dd>A rule. Join conditions with &amp;, and negate one with ~.</dd>
          </dl>
          <template v-for="{ title, words } in view.vocabulary">
            <h2>{{ title }}</h2>
            <dl>
              <template v-for="[word, signature, meaning] in words">
                <dt><code><span class="word">{{ word }}</span>{{ signature.slice(word.length) }}</code></dt>
                <dd>{{ meaning }}</dd>
              </template>
            </dl>
          </template>
        </div>
      </template>
    </div>`,
  watch: {
    "view.edition": "open",
    "view.mistake": "mark",
    "view.loading": "mark",
  },
  methods: {
    // The editor loads last, so that the board does not wait for it.
    async open() {
      const { Editor } = await import("/panels/editor.js");
      const words = this.view.vocabulary.flatMap((group) => group.words);
      this.editor ??= new Editor(this.$refs.editor, words, this.edit);
      this.editor.open(this.view.text);
      this.mark();
    },
    mark() {
      if (!this.view.loading) this.editor?.mark(this.view.line, this.view.mistake);
    },
    edit(text) {
      this.refusal = isTooLarge(text) ? tooLarge("The text") : "";
      if (!this.refusal) this.act("edit", text);
    },
  },
};
