// Prints seeded streams of patches, each with what `@json-render/core` makes of it.
import {
  applySpecPatch,
  evaluateVisibility,
  getByPath,
  removeByPath,
  resolveElementProps,
  resolveRepeatItemStatePath,
  resolveRepeatStatePath,
  splitRepeatVisibility,
} from "@json-render/core";
import { generator } from "../support/random.js";

const { below } = generator(1);
const pick = (...options) => options[below(options.length)];
const oneOf = (...makers) => pick(...makers)();
const some = (most, make) => Array.from({ length: below(most + 1) }, make);

const key = () => pick("a", "b", "c", "path", "@path", "x~1y");
const unescaped = (name) => name.replace("~1", "/");
const scalar = () => pick(0, 1, 2, 2.5, "", "1", "false", "tea", true, false, null);
const record = (make) => Object.fromEntries(some(3, () => [unescaped(key()), make()]));
const data = (depth = 2) =>
  depth === 0
    ? scalar()
    : oneOf(
        scalar,
        scalar,
        () => some(3, () => data(depth - 1)),
        () => record(() => data(depth - 1)),
      );
const row = (depth) => ({ ...record(scalar), list: depth ? some(2, () => row(depth - 1)) : [] });

/** The keys of elements, by how many repeats are around them. */
const KEYS = [
  ["root", "t/1", "t2", "t3"],
  ["r0", "r1", "r2"],
  ["n0", "n1"],
];
const statePath = () => pick(`/${key()}`, `/${key()}`, `/${key()}/${pick(key(), 0, 1)}`, "/list/0/a");
const source = (level) =>
  level ? pick({ $state: statePath() }, { $item: key() }, { $index: true }) : { $state: statePath() };

function single(level) {
  const other = oneOf(
    scalar,
    () => below(3),
    () => ({ $state: statePath() }),
  );
  const relation = pick({}, { [pick("eq", "neq", "gt", "gte", "lt", "lte")]: other });
  return { ...source(level), ...relation, ...pick({}, { not: true }) };
}

function condition(level, depth = 2) {
  const joined = () => ({ [pick("$and", "$or")]: some(3, () => condition(level, depth - 1)) });
  const simple = [() => single(level), () => single(level), () => some(2, () => single(level))];
  return oneOf(...simple, () => pick(true, false), ...(depth ? [joined] : []));
}

function expression(level, depth = 2) {
  const inner = () => expression(level, depth - 1);
  const hole = () => `\${${pick(statePath(), key())}}`;
  const leaves = [
    scalar,
    () => source(level),
    () => (level ? { $bindItem: pick(key(), "") } : { $bindState: statePath() }),
    () => ({ $template: some(3, () => oneOf(hole, hole, () => pick("$", "{", " and "))).join("") }),
  ];
  const branches = [
    () => ({ $cond: condition(level), $then: inner(), $else: inner() }),
    () => ({ $computed: "pair", args: { left: inner(), right: inner() } }),
    () => some(2, inner),
    () => record(inner),
  ];
  return oneOf(...leaves, ...(depth ? branches : []));
}

function element(level) {
  const repeats = level < 2 && below(2) === 0;
  const repeat = { statePath: level ? { $item: "list" } : "/list" };
  return {
    type: "Probe",
    props: { value: expression(level) },
    ...(repeats && { repeat, children: some(2, () => pick(...KEYS[level + 1])) }),
    ...(below(2) === 0 && { visible: condition(repeats ? 1 : level) }),
  };
}

const step = (name) => `/${String(name).replaceAll("/", "~1")}`;
const places = (value, path) => [
  path,
  ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([name, inner]) =>
    places(inner, path + step(name)),
  ),
];

/** A place that exists, one just inside or past it, or one whose parents do not exist either. */
function target(spec) {
  const path = pick(...places(spec.state, "/state"));
  const here = getByPath(spec, path);
  const next = Array.isArray(here) ? pick("-", below(here.length + 2)) : key();
  const further = next === "-" ? "" : pick("", "", `/${key()}`, "/0/a", "/-");
  return here === null || (path !== "/state" && below(3) === 0) ? path : `${path}/${next}${further}`;
}

function patch(spec) {
  const from = pick(...places(spec.state, "/state").slice(1), "/state/list");
  const level = below(3);
  const at = `/elements${step(pick(...KEYS[level]))}`;
  const child = `/elements/page/children/${pick("-", below(spec.elements.page.children.length + 2))}`;
  const without = structuredClone(spec);
  removeByPath(without, from);
  return oneOf(
    () => ({ op: pick("add", "replace"), path: target(spec), value: data() }),
    () => ({ op: "add", path: `/state/list/${pick("-", 0, 1)}`, value: row(1) }),
    () => ({ op: "remove", path: pick(from, target(spec)) }),
    () => ({ op: "copy", from, path: target(spec) }),
    () => ({ op: "move", from, path: target(without) }),
    () => ({ op: pick("add", "replace"), path: at, value: element(level) }),
    () => ({ op: "replace", path: `${at}/props/value`, value: expression(level) }),
    () => ({ op: "remove", path: pick(`${at}/visible`, at) }),
    () => ({ op: pick("add", "replace"), path: child, value: pick(...KEYS[0]) }),
    () => ({ op: "remove", path: child }),
  );
}

/** json-render makes the lists on the way to such a path before it gives up, and we make none. */
function skipsItems(spec, { op, from, path }) {
  const before = structuredClone(spec);
  if (op === "move") removeByPath(before, from);
  const isInMissingList = ({ index }) => typeof getByPath(before, path.slice(0, index)) !== "object";
  return [...path.matchAll(/\/[1-9]/g)].some(isInMissingList);
}

/** The value of each Probe, walking the spec as json-render's React renderer does. */
function shown(spec, name, row) {
  const element = spec.elements[name];
  if (!element?.type) return [];
  const context = { stateModel: spec.state, functions: { pair: ({ left, right }) => [left, right] }, ...row };
  const { container, itemFilter } =
    element.repeat && !row ? splitRepeatVisibility(element.visible) : { container: element.visible };
  if (!evaluateVisibility(container, context)) return [];
  const inside = (row) => (element.children ?? []).flatMap((child) => shown(spec, child, row));
  const own = element.type === "Probe" ? [resolveElementProps(element.props, context).value] : [];
  if (!element.repeat) return [...own, ...inside(row)];

  const list = resolveRepeatStatePath(element.repeat.statePath, row?.repeatBasePath);
  const items = getByPath(spec.state, list) ?? [];
  if (!Array.isArray(items) || items.includes(null)) throw new Difference();
  const rows = items.map((repeatItem, repeatIndex) => ({
    repeatItem,
    repeatIndex,
    repeatBasePath: resolveRepeatItemStatePath(list, repeatIndex),
  }));
  return [
    ...own,
    ...rows.filter((row) => evaluateVisibility(itemFilter, { ...context, ...row })).flatMap(inside),
  ];
}

/** A case that runs into one of the differences that the manual names. */
class Difference extends Error {}

function sample() {
  const elements = KEYS.flatMap((keys, level) => keys.map((name) => [name, element(level)]));
  const children = ["state", ...some(pick(4, 4, 100), () => pick(...KEYS[0]))];
  const first = {
    root: "page",
    state: { ...record(data), list: some(3, () => row(1)) },
    elements: {
      page: { type: "Stack", props: {}, children },
      state: { type: "Probe", props: { value: { $state: "/" } } },
      ...Object.fromEntries(elements),
    },
  };
  const parts = Object.entries(first).map(([part, value]) => ({ op: "add", path: `/${part}`, value }));
  const lines = pick([first], parts).map((line) => JSON.stringify(line));
  let spec = structuredClone(first);
  for (let left = below(25); left > 0; left--) {
    const next = patch(spec);
    if (next.from && getByPath(spec, next.from) === undefined) continue;
    if (next.op !== "remove" && skipsItems(spec, next)) continue;
    lines.push(JSON.stringify(next));
    // Through JSON, since a copy would otherwise go on sharing its objects with the original.
    spec = JSON.parse(JSON.stringify(applySpecPatch(spec, next)));
  }
  const values = JSON.stringify(shown(spec, spec.root), (_, value) => value ?? null);
  if (values.includes("[object Object]")) throw new Difference();
  return { input: lines.join("\n"), values: JSON.parse(values) };
}

const cases = [];
while (cases.length < Number(process.argv[2])) {
  try {
    cases.push(sample());
  } catch (error) {
    // It also throws for a path that leads through null, and for a copy of a value into itself.
    if (!(error instanceof Difference || /null|circular/.test(error.message))) throw error;
  }
}
console.log(JSON.stringify(cases));
