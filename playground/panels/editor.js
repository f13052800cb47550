// The CodeMirror that comes with NiceGUI, set up for rule files.
import * as CM from "nicegui-codemirror";

const setMistake = CM.StateEffect.define();

class Message extends CM.WidgetType {
  constructor(text) {
    super();
    this.text = text;
  }
  toDOM() {
    return Object.assign(document.createElement("div"), {
      className: "mistake",
      textContent: this.text,
    });
  }
}

const mistakes = CM.StateField.define({
  create: () => CM.Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((each) => each.is(setMistake));
    if (!effect) return marks.map(changes);
    if (!effect.value.line) return CM.Decoration.none;
    const line = newDoc.line(Math.min(effect.value.line, newDoc.lines));
    const widget = new Message(effect.value.text);
    return CM.Decoration.set([
      CM.Decoration.line({ class: "mistaken" }).range(line.from),
      CM.Decoration.widget({ widget, block: true, side: 1 }).range(line.to),
    ]);
  },
  provide: (field) => CM.EditorView.decorations.from(field),
});

const TOKENS = new CM.MatchDecorator({
  regexp: /(#.*)|('[^'\n]*'|"[^"\n]*"|\b\d+\b)|(\b[a-z]\w*(?=\())/g,
  decoration: ([, comment, value]) =>
    CM.Decoration.mark({ class: comment ? "comment" : value ? "value" : "word" }),
});
const colours = CM.ViewPlugin.define(
  (view) => ({
    marks: TOKENS.createDeco(view),
    update(change) {
      this.marks = TOKENS.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export class Editor {
  // Tab is left to move the focus.
  constructor(parent, words, onEdit) {
    const options = words.map(([label, signature, info]) => ({
      label,
      detail: signature.slice(label.length),
      info,
    }));
    const autocomplete = (context) => {
      const word = context.matchBefore(/\b[a-z]\w+/);
      const isProse = context.matchBefore(/#.*|^[^']*('[^']*'[^']*)*'[^']*/);
      return word && !isProse ? { from: word.from, options } : null;
    };
    const language = [{ autocomplete, commentTokens: { line: "#" } }];
    this.extensions = [
      CM.basicSetup,
      CM.EditorView.lineWrapping,
      CM.EditorView.contentAttributes.of({ "aria-label": "Rules", "aria-describedby": "verdict" }),
      CM.EditorState.languageData.of(() => language),
      CM.EditorView.updateListener.of((c) => c.docChanged && onEdit(c.state.doc.toString())),
      colours,
      mistakes,
    ];
    this.view = new CM.EditorView({ parent });
  }

  open(text) {
    if (this.text === text && this.isOpen) return;
    this.view.setState(CM.EditorState.create({ doc: text, extensions: this.extensions }));
    this.isOpen = true;
  }

  get text() {
    return this.view.state.doc.toString();
  }

  mark(line, text) {
    this.view.dispatch({ effects: setMistake.of({ line, text }) });
  }

  reveal(number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
