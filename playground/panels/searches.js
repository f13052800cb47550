// The choice of searches, and their results side by side.
import { panel } from "/panels/panel.js";

export default {
  mixins: [panel],
  template: `
    <div class="searches">
      <template v-if="view">
        <fieldset v-for="[kind, legend] in [['algorithm', 'Algorithms'], ['heuristic', 'Heuristics']]">
          <legend>{{ legend }}</legend>
          <label v-for="[name, title, on] in view[kind + 's']" :key="name" class="chip">
            <input type="checkbox" :checked="on" @change="act(kind, name, $event.target.checked)">
            {{ title }}
          </label>
        </fieldset>
        <div class="bar">
          <button class="primary" :aria-disabled="!view.running && !view.chosen"
                  @click="act(view.running ? 'stop' : 'run')">{{ action }}</button>
          <label>Time for each
            <select :value="view.seconds" @change="act('limit', Number($event.target.value))">
              <option v-for="seconds in view.limits" :value="seconds">
                {{ seconds < 60 ? seconds + " s" : seconds / 60 + " min" }}
              </option>
            </select>
          </label>
        </div>
        <p class="unseen" role="status">{{ progress }}</p>
        <p v-if="!view.runs.length" class="muted">
          Each algorithm solves the board as it stands, once with each heuristic if it uses one.
        </p>
        <div v-else class="results" role="region" aria-label="Results" tabindex="0">
          <table>
            <caption>
              <span :title="view.task">{{ view.task }}</span>
              <b v-if="view.outdated">The board or the rules have changed since.</b>
            </caption>
            <thead>
              <tr>
                <th scope="col">Search</th>
                <th v-for="title in ['Cost', 'Visited', 'Generated', 'Time']" scope="col">{{ title }}</th>
                <th scope="col"><span class="unseen">Action</span></th>
              </tr>
            </thead>
            <tbody v-for="run in view.runs" :key="run.key">
              <tr>
                <th scope="row">{{ run.title }}</th>
                <template v-if="run.over">
                  <td data-title="Cost">
                    <span v-if="run.optimal" class="optimal">optimal </span>{{ count(run.cost) }}
                  </td>
                  <td data-title="Visited">
                    {{ count(run.visited) }}
                    <span v-if="run.visited !== null" class="share" :style="{ '--share': 100 * run.visited / most + '%' }"></span>
                  </td>
                  <td data-title="Generated">{{ count(run.generated) }}</td>
                  <td data-title="Time">{{ time(run.seconds) }}{{ isSlower(run) ? "*" : "" }}</td>
                </template>
                <td v-else colspan="4" class="activity">
                  <span :class="run.activity ? 'busy' : 'muted'">{{ run.activity || "waiting" }}</span>
                </td>
                <td class="action">
                  <a v-if="run.explorer" :href="run.explorer" target="_blank" rel="noopener"
                     :aria-label="'Explore ' + run.title">Explore</a>
                  <button v-else-if="!run.over" class="chip" :aria-label="'Stop ' + run.title"
                          @click="act('stop', run.key)">Stop</button>
                </td>
              </tr>
              <tr v-if="run.note"><td colspan="6" class="note">{{ run.note }}</td></tr>
            </tbody>
          </table>
          <p v-if="view.runs.some(isSlower)" class="muted small">
            * In Python, far slower than the compiled rest.
          </p>
        </div>
        <p v-if="view.stuck && !view.running && !view.outdated" class="box hint">
          The anytime search looks for a short solution where the shortest is out of reach.
          <button class="chip" @click="act('anytime')">Run it</button>
        </p>
      </template>
    </div>`,
  computed: {
    action() {
      const { running, chosen } = this.view;
      if (running) return "Stop all";
      return chosen ? `Run ${chosen} search${chosen > 1 ? "es" : ""}` : "Choose searches to run";
    },
    progress() {
      const { runs } = this.view;
      const done = runs.filter((run) => run.over).length;
      return runs.length ? `${done} of ${runs.length} searches are done.` : "";
    },
    most() {
      return Math.max(1, ...this.view.runs.map((run) => run.visited));
    },
  },
  methods: {
    count: (number) => number?.toLocaleString("en") ?? "–",
    time(seconds) {
      if (seconds === null) return "–";
      if (seconds >= 1) return `${seconds.toFixed(2)} s`;
      return `${(1000 * seconds).toFixed(seconds < 0.1 ? 1 : 0)} ms`;
    },
    isSlower(run) {
      return run.engine === "python" && this.view.runs.some((each) => each.engine === "compiled");
    },
  },
};
