// Holds what no move changes, since an element is sent whole whenever any part of it changes.
import { computed } from "vue";

export default {
  props: { json: String },
  provide() {
    return { setting: computed(() => JSON.parse(this.json ?? null)) };
  },
  template: "<div><slot></slot></div>",
};
