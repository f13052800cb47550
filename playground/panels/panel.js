// What all panels share. Their templates bind text only, never markup.

export const panel = {
  props: { view: Object },
  emits: ["act"],
  methods: {
    act(name, ...values) {
      this.$emit("act", [name, ...values]);
    },
  },
};

// A message to the server may have 1 MB, after it has been escaped twice.
export const MOST_BYTES = 300_000;
export const tooLarge = (what) => `${what} is over the page's limit of ${MOST_BYTES / 1000} kB.`;
export const isTooLarge = (text) => new Blob([JSON.stringify(text)]).size > MOST_BYTES;
