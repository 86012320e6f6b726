// Workloads that have only our time, each at a size and at ten times it.

import { bind, component, components, create, set, text } from "../support/messages.js";
import { times } from "../support/random.js";
import { median, milliseconds, printHead, printRow, task } from "./stage.js";
import { workload } from "./workloads.js";

const rows = (count) => times(count, (t) => ({ t, value: (t * 7919) % 1000 }));
const showing = (type, props, count) => [
  create(),
  set("/rows", rows(count)),
  components([component("root", type, props)]),
];
const chart = (count) => showing("LineChart", { title: "Load", data: bind("/rows") }, count);
const table = (count) => showing("Table", { rows: bind("/rows") }, count);
const edits = times(100, (index) => set("/rows/0/value", 5000 + index));
const list = (count) => workload("list", 1, count / 1000);
const labels = (count) => times(count, (index) => `Item ${index}`);
const PARAGRAPH = `Some **bold** words and a [link](https://example.com), then more. ${"Plain text. ".repeat(10)}\n\n`;

/** Each gives a workload of a size, and has the smaller size beside it. */
const WIDTH = {
  "500 ticks, by rows": [
    1000,
    (count) => ({
      before: list(count).messages,
      messages: times(500, (n) => set(`/items/${n % 100}/price`, n, "list")),
      expected: ["$499.00"],
      isStreamed: true,
    }),
  ],
  "500 appends, by rows": [
    1000,
    (count) => ({
      before: list(count).messages,
      messages: times(500, (n) => set(`/items/${count + n}`, { name: `New ${n}` }, "list")),
      expected: ["New 499"],
      isStreamed: true,
    }),
  ],
  "The whole model again with one change, by rows": [
    1000,
    (count) => {
      const again = list(count).messages.at(-1);
      again.updateDataModel.value.items[0].name = "Changed";
      return { before: list(count).messages, messages: [again], expected: ["Changed"] };
    },
  ],
  "The list in 1.0, by rows": [
    1000,
    (count) => {
      const { messages, expected } = list(count);
      const reserved = JSON.stringify(messages)
        .replaceAll('"v0.9"', '"1.0"')
        .replace("v0_9", "v1_0")
        .replace(/{"(path|call)":/g, '{"@$1":');
      return { messages: [reserved], expected };
    },
  ],
  "Texts in v0.8": [
    1000,
    (count) => {
      const texts = labels(count).map((id) => ({ id, component: { Text: { text: { literalString: id } } } }));
      const root = { id: "root", component: { Column: { children: { explicitList: labels(count) } } } };
      return {
        messages: [
          { surfaceUpdate: { surfaceId: "s", components: [root, ...texts] } },
          { beginRendering: { surfaceId: "s", root: "root" } },
        ],
        expected: labels(count),
      };
    },
  ],
  "Texts as json-render patches, 20 to a section": [
    1000,
    (count) => {
      const add = (path, value) => ({ op: "add", path, value });
      const stack = (id, children) => add(`/elements/${id}`, { type: "Stack", props: {}, children });
      const sections = times(count / 20, (n) => labels(count).slice(n * 20, n * 20 + 20));
      const parts = sections.flatMap((ids, n) => [
        stack(`s${n}`, ids),
        ...ids.map((id) => add(`/elements/${id}`, { type: "Text", props: { text: id } })),
      ]);
      return {
        messages: [
          add("/root", "all"),
          stack(
            "all",
            times(sections.length, (n) => `s${n}`),
          ),
          ...parts,
        ],
        expected: labels(count),
        isStreamed: true,
      };
    },
  ],
  "A line chart, by points": [10_000, (count) => ({ messages: chart(count), expected: ["Load"] })],
  "100 edits to it": [
    1000,
    (count) => ({ before: chart(count), messages: edits, expected: ["6,000"], isStreamed: true }),
  ],
  "A table, by rows": [10_000, (count) => ({ messages: table(count), expected: ["919"] })],
  "100 edits to the table": [
    10_000,
    (count) => ({ before: table(count), messages: edits, expected: ["5099"], isStreamed: true }),
  ],
  "Prose 20 bytes at a time after 500 turns, by bytes": [
    10_000,
    (count) => ({
      before: times(500, (n) => [
        PARAGRAPH,
        create(`t${n}`),
        components([text("root", `Card ${n}`)], `t${n}`),
        "\f",
      ]).flat(),
      site: "turns",
      messages: `${PARAGRAPH.repeat(count / PARAGRAPH.length)}The end`.match(/.{1,20}/gs),
      expected: ["Card 499", "The end"],
      isStreamed: true,
    }),
  ],
};

export async function timeWidth(stage, { runs }) {
  printHead(1, "Workload", "Size", "Script, ms", "At 10x the size");
  for (const [name, [size, make]] of Object.entries(WIDTH)) {
    const cells = [];
    for (const input of [make(size), make(10 * size)]) {
      const samples = [];
      while (samples.length < runs)
        samples.push(await stage.time(input.site ?? "harness", task(input, input.isStreamed, false)));
      cells.push(milliseconds(median(samples)));
    }
    printRow(name, size.toLocaleString("en-US"), ...cells);
  }
}
