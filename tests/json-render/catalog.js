// Prints an element for each component of the shadcn catalog, with every prop and event that it has,
// and again for each other value of a keyword. `texts` are the words in it that a user must get to see.
import { shadcnComponentDefinitions } from "@json-render/shadcn/catalog";

const NOT_SHOWN = ["className", "width", "height", "value", "defaultValue", "selected"];
const FIXED = {
  src: "data:image/png;base64,AA==",
  href: "https://example.com/",
  openPath: "/open",
  checks: [],
};
const NUMBERS = { min: 0, max: 10 };

function sample(schema, name, texts) {
  const { type, innerType, element, shape, entries } = schema.def;
  if (name in FIXED) return FIXED[name];
  if (innerType) return sample(innerType, name, texts);
  if (element) return [0, 1].map(() => sample(element, name, texts));
  if (shape)
    return Object.fromEntries(Object.entries(shape).map(([name, part]) => [name, sample(part, name, texts)]));
  if (entries) return Object.values(entries)[0];
  if (type !== "string") return type === "number" ? (NUMBERS[name] ?? 2) : true;
  const text = `${name}${texts.length}.`;
  // An input's `name` is for the browser, and an Avatar's is a person's.
  texts.push(NOT_SHOWN.includes(name) || (name === "name" && texts.length > 0) ? null : text);
  return text;
}

const cases = Object.entries(shadcnComponentDefinitions).flatMap(([type, { props, slots, events = [] }]) => {
  const texts = [];
  const all = sample(props, "", texts);
  const on = Object.fromEntries(events.map((event) => [event, { action: event }]));
  const keywords = Object.entries(props.shape).flatMap(([name, schema]) =>
    (schema.def.innerType?.options ?? []).map((keyword) => ({ [name]: keyword })),
  );
  return [{}, ...keywords].map((keyword) => ({
    element: { type, props: { ...all, ...keyword }, on, children: slots ? ["child"] : [] },
    texts: [...texts.filter(Boolean), ...(slots ? ["The child"] : [])],
  }));
});
console.log(JSON.stringify(cases));
