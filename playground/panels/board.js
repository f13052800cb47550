// Draws a scene, slides its pieces and reports gestures. The server decides what they mean.

const SLIDE_MILLISECONDS = 150;
const SHORTEST_DRAG = 0.2; // in cells; anything less is a tap
const GIVE = 0.08; // how far a piece follows the pointer where it has no move
const MOST_LABELLED_CELLS = 64;
const NO_PUSHES = [];

const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;

const drawing = {
  props: { setting: Object },
  computed: {
    width() {
      return this.setting.columns * this.setting.stretch;
    },
    viewBox() {
      return [-0.1, -0.1, this.width + 0.2, this.setting.rows + 0.2].join(" ");
    },
  },
  methods: {
    translate([row, column]) {
      return `translate(${column * this.setting.stretch}px, ${row}px)`;
    },
    placed(piece) {
      return { transform: this.translate(this.setting.cells[piece.cell]), "--hue": piece.hue };
    },
    look(piece) {
      return [`is-${piece.role}`, { coloured: piece.hue !== null }];
    },
  },
};

const Tray = {
  mixins: [drawing],
  template: `
    <rect class="tray" x="-.08" y="-.08" :width="width + 0.16" :height="setting.rows + 0.16"
          rx=".16"/>
    <rect v-for="[r, c] in setting.cells" class="cell" :x="c * setting.stretch + 0.05"
          :y="r + 0.05" :width="setting.stretch - 0.1" height=".9" rx=".1"/>
    <rect v-for="[r, c] in setting.walls" class="wall" :x="c * setting.stretch" :y="r"
          :width="setting.stretch" height="1"/>`,
};

// Text is drawn large and scaled down, since browsers lay out tiny fonts badly.
const Labels = {
  props: { setting: Object },
  template: `
    <g v-if="setting.cells.length <= ${MOST_LABELLED_CELLS}" class="labels" aria-hidden="true"
       transform="scale(.01)">
      <text v-for="([r, c], cell) in setting.cells" :x="100 * c * setting.stretch + 13"
            :y="100 * r + 25">{{ setting.labels[cell] }}</text>
    </g>`,
};
const face = (size) => `
  <path class="face" :d="piece.path"/>
  <text transform="scale(.01)" :x="100 * piece.middle[0] * setting.stretch"
        :y="100 * piece.middle[1]" :font-size="${size} * setting.type" dy=".35em"
        aria-hidden="true">{{ piece.label }}</text>`;

export const Goal = {
  mixins: [drawing],
  components: { Tray },
  template: `
    <svg class="goal" role="img" :aria-label="setting.text" :viewBox="viewBox"
         :style="{ '--columns': width }">
      <Tray :setting="setting"/>
      <g v-for="piece in setting.pieces" class="piece" :class="look(piece)" :style="placed(piece)">
        ${face(100)}
      </g>
    </svg>`,
};

export const Board = {
  mixins: [drawing],
  components: { Tray, Labels },
  // Cells' letters show in the blanks, and over the pieces too while a message may name them.
  props: { scene: Object, selected: Number, hinted: Number, labelled: Boolean },
  emits: ["gesture"],
  template: `
    <svg id="board" role="group" tabindex="0" :aria-label="'Board: ' + scene.text"
         aria-describedby="keys" :class="{ won: scene.won }" :viewBox="viewBox"
         :style="{ '--columns': width, '--rows': setting.rows }"
         @pointerdown="grab" @pointermove="follow" @pointerup="drop" @pointercancel="cancel"
         @click="click">
      <Tray :setting="setting"/>
      <Labels :setting="setting"/>
      <g v-for="piece in pieces" :key="piece.id" class="piece" :data-id="piece.id" role="button"
         v-memo="[setting, piece.cell, piece.pushes, selected, hinted]"
         :class="[look(piece), {
           movable: piece.pushes.length, selected: piece.cell === selected, hinted: hintOf(piece),
         }]"
         :style="placed(piece)" :tabindex="piece.pushes.length ? 0 : -1"
         :aria-label="describe(piece)" @keydown.enter.space.prevent="tap(piece.id)">
        ${face(72)}
        <path v-for="arrow in arrows(piece)" class="arrow" :class="{ best: arrow.best }"
              d="M0,-.055L.055,0L0,.055M.05,0H-.07" :transform="arrow.transform"/>
      </g>
      <Labels v-if="labelled" :setting="setting"/>
      <path v-if="ghost" class="ghost" :d="ghost.path" :style="{ transform: ghost.transform }"/>
      <g v-for="spot in spots" :key="spot.move" class="spot" role="button" tabindex="0"
         :aria-label="spot.name" :style="{ transform: spot.transform }"
         @pointerdown.stop @click.stop="choose(spot)" @keydown.enter.space.prevent="choose(spot)">
        <circle r=".45" fill="transparent"/><circle class="ring" r=".3"/>
      </g>
    </svg>`,
  computed: {
    // No move changes their order, so the focus stays on its piece.
    pieces() {
      const { cells, pushes } = this.scene;
      return this.setting.pieces.map(({ cell: id, ...piece }) => ({
        ...piece,
        id,
        cell: cells[id],
        pushes: pushes[id] ?? NO_PUSHES,
      }));
    },
    ghost() {
      const carried = this.pieces.filter(this.hintOf);
      if (carried.length !== 1) return null;
      const place = this.setting.cells[this.hintOf(carried[0]).target];
      return { path: carried[0].path, transform: this.translate(place) };
    },
    // Each is on the leading edge of where the chosen piece would arrive.
    spots() {
      const piece = this.pieces.find((each) => each.cell === this.selected);
      return (piece?.pushes ?? []).map((push) => {
        const [[row, column], [down, right]] = [
          this.setting.cells[push.target],
          leadingEdge(piece, push.step),
        ];
        return { ...push, piece, transform: this.translate([row + down, column + right]) };
      });
    },
  },
  watch: {
    scene: {
      flush: "post",
      handler(scene, before) {
        if (scene.text !== before.text) scene.arrival.forEach(this.slide);
        this.dropped = null;
      },
    },
  },
  methods: {
    hintOf(piece) {
      return piece.pushes.find((push) => push.move === this.hinted);
    },
    describe(piece) {
      const moves = piece.pushes.map((push) => push.name).join(", ");
      const where = `${this.setting.noun} ${piece.label}, cell ${this.setting.labels[piece.cell]}`;
      const [row, column] = this.setting.cells[piece.cell];
      return `${where}, row ${row}, column ${column}. ${moves ? `Moves: ${moves}` : "No move"}.`;
    },
    // One for each direction in which the piece can go.
    arrows(piece) {
      const arrows = new Map();
      for (const { step, move } of piece.pushes) {
        const longest = Math.max(...step.map(Math.abs));
        const [down, right] = step.map((each) => each / longest);
        const [row, column] = leadingEdge(piece, step);
        const { stretch } = this.setting;
        const reach = Math.abs(down * right) === 1 ? 0.31 : 0.34;
        const x = column * stretch + right * (stretch / 2 - 0.5 + reach);
        const angle = Math.round((Math.atan2(down, right) * 180) / Math.PI);
        arrows.set(angle, {
          transform: `translate(${x} ${row + down * reach}) rotate(${angle})`,
          best: move === this.hinted || arrows.get(angle)?.best,
        });
      }
      return [...arrows.values()];
    },
    element(id) {
      return this.$el.querySelector(`[data-id="${id}"]`);
    },
    // A piece that wraps round has two slides: a copy of it leaves as it enters.
    slide({ id, way }) {
      let element = this.element(id);
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const [row, column] = this.setting.cells[this.pieces.find((each) => each.id === id).cell];
      const leaves = Math.hypot(way.at(-1)[0] - row, way.at(-1)[1] - column) > 0.01;
      if (leaves) {
        element = this.$el.appendChild(element.cloneNode(true));
        for (const name of ["data-id", "role", "tabindex"]) element.removeAttribute(name);
      }
      const from = this.dropped?.id === id ? this.dropped.place : null;
      if (from && Math.hypot(from[0] - row, from[1] - column) < 1) way = [from, way.at(-1)];
      element.getAnimations().forEach((each) => each.id === "return" && each.cancel());
      const frames = way.map((place) => ({ transform: this.translate(place) }));
      const duration = SLIDE_MILLISECONDS * Math.min(2, Math.sqrt(way.length - 1));
      const motion = element.animate(frames, { duration, easing: "ease-out" });
      if (leaves) motion.onfinish = motion.oncancel = () => element.remove();
    },
    tap(id) {
      this.$emit("gesture", "tap", id);
    },
    choose(spot) {
      this.$emit("gesture", "move", spot.move);
      this.element(spot.piece.id).focus({ preventScroll: true });
    },
    pieceAt(event) {
      const id = event.target.closest("[data-id]")?.dataset.id;
      return this.pieces.find((piece) => String(piece.id) === id);
    },
    // A screen reader clicks without pressing.
    click(event) {
      if (!this.pressed) this.tap(this.pieceAt(event)?.id ?? null);
      this.pressed = false;
    },
    grab(event) {
      const piece = this.pieceAt(event);
      this.pressed = Boolean(piece);
      if (!piece || event.button || !event.isPrimary) return;
      this.held = { piece, x: event.clientX, y: event.clientY, drag: [0, 0], shift: [0, 0] };
      this.$el.setPointerCapture(event.pointerId);
    },
    follow(event) {
      if (!this.held || !event.isPrimary) return;
      const { piece, x, y } = this.held;
      const { a: scale } = this.$el.getScreenCTM();
      const drag = [(event.clientY - y) / scale, (event.clientX - x) / scale / this.setting.stretch];
      const shift = drag.map((length, axis) => {
        const reach = [0, ...piece.pushes.map((push) => push.step[axis])];
        return Math.max(Math.min(...reach) - GIVE, Math.min(Math.max(...reach) + GIVE, length));
      });
      Object.assign(this.held, { drag, shift });
      const element = this.element(piece.id);
      if (element) element.style.translate = `${shift[1] * this.setting.stretch}px ${shift[0]}px`;
    },
    drop(event) {
      if (!this.held || !event.isPrimary) return;
      const { piece, drag, shift } = this.held;
      this.cancel();
      if (Math.hypot(...drag) < SHORTEST_DRAG) return this.tap(piece.id);
      const [row, column] = this.setting.cells[piece.cell];
      this.dropped = { id: piece.id, place: [row + shift[0], column + shift[1]] };
      this.$emit("gesture", "drag", piece.id, drag);
    },
    // The piece goes back, unless a move takes it on first.
    cancel() {
      const element = this.held && this.element(this.held.piece.id);
      this.held = null;
      if (!element?.style.translate) return;
      const frames = { translate: [element.style.translate, "0 0"] };
      element.animate(frames, { id: "return", duration: SLIDE_MILLISECONDS, easing: "ease-in" });
      element.style.translate = "";
    },
  },
};

// The middle of the piece's cells that lie farthest along the step.
function leadingEdge(piece, [down, right]) {
  const along = ([row, column]) => row * down + column * right;
  const farthest = Math.max(...piece.shape.map(along));
  const cells = piece.shape.filter((cell) => along(cell) === farthest);
  return [0, 1].map((axis) => mean(cells.map((cell) => cell[axis])) + 0.5);
}
