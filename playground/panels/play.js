// The board with its goal, its buttons and its keys.
import { Board, Goal } from "/panels/board.js";
import { isTooLarge, panel, tooLarge } from "/panels/panel.js";

// By the keys' places, so that they suit any layout.
const DIRECTIONS = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  KeyQ: [-1, -1],
  KeyE: [-1, 1],
  KeyZ: [1, -1],
  KeyC: [1, 1],
};
const DIFFICULTIES = [
  ["Easy: 5 moves", 5],
  ["Medium: 12 moves", 12],
  ["Hard: 20 moves", 20],
  ["Very hard: 30 moves", 30],
  ["Any board", null],
];

export default {
  mixins: [panel],
  components: { Board, Goal },
  inject: ["setting"],
  props: { json: String },
  data: () => ({ DIFFICULTIES, difficulty: 12, typed: null, sent: null, refusal: "" }),
  template: `
    <section class="play" aria-label="Play">
      <template v-if="view && scene">
        <div class="stage" :class="{ wide: setting.columns * setting.stretch > 2.5 * setting.rows }">
          <Board :setting="setting" :scene="scene" :selected="view.selected" :hinted="view.hinted"
                 :labelled="view.tone === 'refusal' || Boolean(view.unsolvable)" @gesture="act"/>
          <div class="aside">
            <div>
              <h2>Goal</h2>
              <template v-for="(goal, index) in setting.goals">
                <p v-if="index" class="muted">or</p>
                <Goal :setting="goal"/>
              </template>
              <p v-for="(words, name) in setting.conditions" :title="words">{{ name }}</p>
            </div>
            <div><h2>Moves</h2><p id="depth" class="figure">{{ view.depth }}</p></div>
            <div v-if="view.cost !== null">
              <h2>Cost</h2><p id="cost" class="figure">{{ view.cost }}</p>
            </div>
          </div>
        </div>

        <div id="status" role="status" class="box" :class="view.tone">
          <p v-if="view.unsolvable"><b>This board is unsolvable.</b> {{ view.unsolvable }}
            <button v-for="name in view.goals" class="chip" @click="act('goal', name)">
              Use the goal {{ name }}
            </button>
          </p>
          <p v-if="!view.unsolvable || view.tone === 'refusal' || view.activity" :key="view.refusals">
            <template v-if="!view.activity || view.tone !== 'plain'">{{ view.status }}</template>
            <span v-if="view.activity" class="busy">{{ view.activity }}…</span>
          </p>
          <p v-if="view.activity && view.delay" class="muted small">{{ view.delay }}</p>
        </div>

        <div class="bar">
          <div class="buttons">
            <button v-for="[title, moves, can] in history" :aria-disabled="!can"
                    @click="act('history', moves)">{{ title }}</button>
          </div>
          <div class="buttons">
            <button class="primary" :aria-disabled="isOver" @click="isOver || act('hint')">Hint</button>
            <button class="watch" :aria-disabled="isOver && !isBusy"
                    @click="isBusy ? act('pause') : isOver || act('watch')">
              {{ isBusy ? "Stop" : "Watch the solution" }}
            </button>
          </div>
        </div>

        <div class="fields">
          <label for="difficulty">Difficulty</label>
          <div class="buttons">
            <select id="difficulty" v-model="difficulty">
              <option v-for="[title, moves] in DIFFICULTIES" :value="moves">{{ title }}</option>
            </select>
            <button @click="act('scramble', difficulty)">Scramble</button>
          </div>

          <label for="typed">Board</label>
          <div>
            <div class="buttons">
              <textarea id="typed" :rows="Math.min(8, text.split('\\n').length)" :value="text" wrap="off"
                        spellcheck="false" autocapitalize="off" aria-describedby="board-mistake"
                        :aria-invalid="Boolean(mistake)" @input="typed = $event.target.value"
                        @keydown.enter.exact.prevent="setBoard"></textarea>
              <button @click="setBoard">Set</button>
            </div>
            <p id="board-mistake" role="alert" :class="{ 'box wrong': mistake }">{{ mistake }}</p>
          </div>

          <h2 id="legal">Legal moves</h2>
          <div class="moves" role="group" aria-labelledby="legal">
            <button v-for="([number, name, cost], index) in view.moves" :key="index" class="chip"
                    :class="{ best: number === view.hinted }" @click="act('move', number)">
              {{ name }}<span v-if="cost !== null" class="muted">, cost {{ cost }}</span>
            </button>
            <span v-if="!view.moves.length" class="muted">None</span>
          </div>
        </div>

        <p id="keys" class="muted small">
          Arrow keys slide, and <kbd>Q</kbd> <kbd>E</kbd> <kbd>Z</kbd> <kbd>C</kbd> do so diagonally.
          <kbd>Tab</kbd> and <kbd>Enter</kbd> pick a piece.
          <kbd>U</kbd>&nbsp;undoes, <kbd>R</kbd>&nbsp;redoes and <kbd>H</kbd>&nbsp;hints.
        </p>
      </template>
    </section>`,
  computed: {
    scene() {
      return JSON.parse(this.json ?? null);
    },
    history() {
      const { depth, redoable } = this.view;
      return [
        ["Restart", -depth, depth > 0],
        ["Undo", -1, depth > 0],
        ["Redo", 1, redoable],
      ];
    },
    isOver() {
      return this.scene.won || Boolean(this.view.unsolvable);
    },
    isBusy() {
      return this.view.watching || Boolean(this.view.activity);
    },
    text() {
      return this.typed ?? this.scene.text;
    },
    mistake() {
      return this.text === this.sent ? this.refusal || this.view.mistake : "";
    },
  },
  watch: {
    "view.hinted": {
      flush: "post",
      handler() {
        const chip = this.$el.querySelector(".chip.best");
        if (chip) chip.parentNode.scrollTop = chip.offsetTop - chip.offsetHeight;
      },
    },
    "scene.text"() {
      if (!this.view?.watching) this.typed = null;
    },
  },
  mounted() {
    document.addEventListener("keydown", this.press);
  },
  methods: {
    setBoard() {
      this.sent = this.text;
      this.refusal = isTooLarge(this.text) ? tooLarge("The board") : "";
      if (!this.refusal) this.act("board", this.text);
    },
    press(event) {
      const { target } = event;
      const isOurs = target === document.body || this.$el.contains(target);
      if (!isOurs || !this.view || target.matches("textarea, select") || event.altKey) return;
      const action = this.actionFor(event);
      if (!action) return;
      event.preventDefault();
      this.act(...action);
    },
    actionFor({ key, code, target, ctrlKey, metaKey, shiftKey }) {
      const [undo, redo] = [-1, 1].map((moves) => ["history", moves]);
      const letter = key.toLowerCase();
      if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
      const direction = DIRECTIONS[key] ?? DIRECTIONS[code];
      if (!direction) return { u: undo, r: redo, h: ["hint"], escape: ["tap", null] }[letter];
      const id = Number(target.dataset.id ?? this.scene.cells.indexOf(this.view.selected));
      return ["press", id < 0 ? null : id, direction];
    },
  },
};
