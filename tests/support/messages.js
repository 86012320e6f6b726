// Builders for the A2UI that tests and the benchmark send.

export const CATALOG_ID = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json";

const message = (kind, surfaceId, body) => ({ version: "v0.9", [kind]: { surfaceId, ...body } });
export const create = (surface = "s") => message("createSurface", surface, { catalogId: CATALOG_ID });
export const remove = (surface = "s") => message("deleteSurface", surface);
export const components = (list, surface = "s") => message("updateComponents", surface, { components: list });
export const set = (path, value, surface = "s") => message("updateDataModel", surface, { path, value });

export const component = (id, type, props) => ({ id, component: type, ...props });
export const text = (id, value, variant) => component(id, "Text", { text: value, variant });
export const column = (id, children) => component(id, "Column", { children });
export const bind = (path) => ({ path });
export const call = (name, args, returnType) => ({ call: name, args, returnType });
export const check = (name, args, message) => ({ condition: call(name, args, "boolean"), message });
export const event = (name, context) => ({ event: { name, context } });
export const field = (id, path, props) =>
  component(id, "TextField", { label: id, value: bind(path), ...props });
export const button = (id, action, props) => [
  component(id, "Button", { child: `${id}-label`, action, ...props }),
  text(`${id}-label`, id),
];

export const jsonl = (messages) => messages.map((each) => `${JSON.stringify(each)}\n`).join("");
