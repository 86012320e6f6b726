// Workloads that the React renderer cannot show, and so have only our time.

import { bind, component, components, create, set } from "../support/messages.js";

const rows = (count) => Array.from({ length: Math.ceil(count) }, (_, t) => ({ t, value: (t * 7919) % 1000 }));
const showing = (type, props, count) => [
  create(),
  set("/rows", rows(count)),
  components([component("root", type, props)]),
];
const chart = (count) => showing("LineChart", { title: "Load", data: bind("/rows") }, count);
const table = (count) => showing("Table", { rows: bind("/rows") }, count);
const edits = Array.from({ length: 100 }, (_, index) => set("/rows/0/value", 5000 + index));

export const UNMATCHED = {
  chart: (scale) => ({ before: [], messages: chart(100_000 * scale), expected: ["Load"] }),
  chartEdits: (scale) => ({
    before: chart(1_000 * scale),
    messages: edits,
    expected: ["6,000"],
    streamed: true,
  }),
  table: (scale) => ({ before: [], messages: table(10_000 * scale), expected: ["919"] }),
  tableEdits: (scale) => ({
    before: table(10_000 * scale),
    messages: edits,
    expected: ["5099"],
    streamed: true,
  }),
};
