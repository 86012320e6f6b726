// Seeded A2UI v0.9 inputs. Each has `messages` to time, `before` to apply first, and the text that
// the finished page must show, in order.

import {
  bind,
  button,
  call,
  check,
  column,
  component,
  components,
  create,
  event,
  field,
  set,
  text,
} from "../support/messages.js";
import { generator as seeded, times } from "../support/random.js";

const ADJECTIVES = ["Amber", "Brisk", "Cedar", "Dusky", "Ember", "Fresh", "Grand", "Hazel"];
const NOUNS = ["kettle", "lantern", "mug", "notebook", "planter", "quilt", "radio", "stool"];
const SECTION_SIZE = 20;

function generator(seed) {
  const { below, pick } = seeded(seed);
  return {
    below,
    name: () => `${pick(ADJECTIVES)} ${pick(NOUNS)}`,
    price: () => (100 + below(249_900)) / 100,
  };
}

const { format: dollars } = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const currency = (path) => call("formatCurrency", { value: bind(path), currency: "USD" }, "string");
const interpolate = (value) => call("formatString", { value }, "string");
const row = (id, children, props) => component(id, "Row", { children, justify: "spaceBetween", ...props });
const surface = (id, list, data) => [create(id), components(list.flat(2), id), set("/", data, id)];

function products(random, count) {
  const sku = (index) => `SKU-${String(index).padStart(5, "0")}`;
  return times(count, (index) => ({
    name: `${random.name()} ${index}`,
    sku: sku(index),
    stock: 1 + random.below(499),
    price: random.price(),
  }));
}

const productText = (rows) =>
  rows.flatMap((each) => [each.name, each.sku, `${each.stock} in stock`, dollars(each.price)]);

function productList(items) {
  const list = [
    component("root", "List", { children: { componentId: "row", path: "/items" } }),
    row("row", ["about", "stock", "price"]),
    column("about", ["name", "sku"]),
    text("name", bind("name"), "body"),
    text("sku", bind("sku"), "caption"),
    text("stock", interpolate(`\${stock} in stock`), "body"),
    text("price", currency("price"), "body"),
  ];
  return surface("list", list, { items: structuredClone(items) });
}

function orderCard(random, id, number) {
  const lines = times(4, () => ({ name: random.name(), price: random.price() }));
  const total = Math.round(lines.reduce((sum, line) => sum + line.price, 0) * 100) / 100;
  const list = [
    component("root", "Card", { child: "body" }),
    column("body", [
      "header",
      "status",
      "rule",
      ...times(4, (n) => `line-${n}`),
      "total-rule",
      "total",
      "note",
      "gift",
      "actions",
    ]),
    row("header", ["icon", "title"], { justify: "start", align: "center" }),
    component("icon", "Icon", { name: "shoppingCart" }),
    text("title", interpolate(`Order \${/number}`), "h3"),
    text("status", bind("/status"), "caption"),
    component("rule", "Divider"),
    times(4, (n) => [
      row(`line-${n}`, [`name-${n}`, `price-${n}`]),
      text(`name-${n}`, bind(`/lines/${n}/name`), "body"),
      text(`price-${n}`, currency(`/lines/${n}/price`), "body"),
    ]),
    component("total-rule", "Divider"),
    row("total", ["due", "amount"]),
    text("due", "Total", "h4"),
    text("amount", currency("/total"), "h4"),
    field("note", "/note", { label: "Delivery note" }),
    component("gift", "CheckBox", { label: "Gift wrap", value: bind("/gift") }),
    row("actions", ["Cancel", "Confirm"], { justify: "end" }),
    button("Cancel", event("cancel", { order: bind("/number") })),
    button("Confirm", event("confirm", { order: bind("/number"), note: bind("/note") }), {
      variant: "primary",
    }),
  ];
  const status = "Ready to confirm";
  const lineText = lines.flatMap((line) => [line.name, dollars(line.price)]);
  return {
    messages: surface(id, list, { number, status, lines, total, note: "", gift: false }),
    expected: [
      `Order ${number}`,
      status,
      ...lineText,
      "Total",
      dollars(total),
      "Delivery note",
      "Gift wrap",
      "Cancel",
      "Confirm",
    ],
  };
}

const WORKLOADS = {
  /** One order card of 30 components. */
  card: (random) => orderCard(random, "card", 1000),

  /** 200 bound fields with checks, and a button that checks them all. */
  form(random, count) {
    const ids = times(count(200), (n) => `field${n}`);
    const data = Object.fromEntries(ids.map((id) => [id, random.name()]));
    const fields = ids.map((id) => {
      const value = bind(`/form/${id}`);
      return field(id, value.path, {
        checks: [check("required", { value }, "Required"), check("length", { value, max: 80 }, "Too long")],
      });
    });
    const values = [true, ...fields.map(({ value }) => call("required", { value }, "boolean"))];
    const list = [
      column("root", ["echo", ...ids, "Submit"]),
      text("echo", interpolate(`Editing: \${/form/field0}`), "caption"),
      fields,
      button("Submit", event("submit", { form: bind("/form") }), {
        variant: "primary",
        checks: [check("and", { values }, "Fill in every field")],
      }),
    ];
    return {
      messages: surface("form", list, { form: data }),
      expected: [`Editing: ${data.field0}`, ...ids, "Submit"],
    };
  },

  /** 20 keystrokes in that form's first field, which a caption echoes. The time is for one. */
  keystroke(random, count) {
    const { messages, expected } = WORKLOADS.form(random, count);
    const typed = "-with-twenty-letters";
    return { before: messages, messages: [], typed, expected: expected.with(0, expected[0] + typed) };
  },

  /** A templated list of 1,000 rows, 6 components each. */
  list(random, count) {
    const rows = products(random, count(1000));
    return { messages: productList(rows), expected: productText(rows) };
  },

  /** 1,000 single price updates to that list. */
  ticks(random, count) {
    const rows = products(random, count(1000));
    const before = productList(rows);
    const messages = times(count(1000), () => {
      const index = random.below(rows.length);
      rows[index].price = random.price();
      return set(`/items/${index}/price`, rows[index].price, "list");
    });
    return { before, messages, expected: productText(rows) };
  },

  /** 2,000 components, one to a message, parents first. */
  grow(random, count) {
    const ids = times(count(2000) - 1, (n) => `node-${n + 1}`);
    const sections = times(Math.ceil(ids.length / SECTION_SIZE), (n) =>
      ids.slice(n * SECTION_SIZE, (n + 1) * SECTION_SIZE),
    );
    const list = [
      column(
        "root",
        sections.map(([head]) => head),
      ),
      ...sections.flatMap(([head, ...leaves]) => [
        column(head, leaves),
        ...leaves.map((id) => text(id, `${random.name()} ${id}`, "body")),
      ]),
    ];
    const messages = [create("grow"), ...list.map((each) => components([each], "grow"))];
    return { messages, expected: list.flatMap((each) => each.text ?? []) };
  },

  /** 500 rows added to the list, one to a message. */
  append(random, count) {
    const start = count(1000);
    const rows = products(random, start + count(500));
    const messages = rows.slice(start).map((each, n) => set(`/items/${start + n}`, each, "list"));
    return {
      before: productList(rows.slice(0, start)),
      messages,
      expected: productText(rows),
    };
  },

  /** 200 cards, each a surface. */
  chat(random, count) {
    const cards = times(count(200), (n) => orderCard(random, `chat-${n}`, 1000 + n));
    return {
      messages: cards.flatMap((card) => card.messages),
      expected: cards.flatMap((card) => card.expected),
    };
  },
};

export const NAMES = Object.keys(WORKLOADS);

export const warmUp = () => orderCard(generator(0), "warm-up", 1).messages;

export function workload(name, seed, scale) {
  const count = (base) => Math.max(1, Math.round(base * scale));
  return { before: [], ...WORKLOADS[name](generator(seed), count) };
}
