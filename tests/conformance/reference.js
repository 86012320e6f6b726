// Plays message sequences to the official implementation. Reads a JSON list of sequences from
// standard input, and prints for each its surfaces' data, resolved texts and action payloads.

import { json } from "node:stream/consumers";
import { A2uiMessageProcessor } from "@a2ui/web_core/v0_8";
import { DataContext, MessageProcessor, basicCatalog as v0_9 } from "@a2ui/web_core/v0_9";
import { basicCatalog as v1_0 } from "@a2ui/web_core/v1_0";

console.warn = console.error = () => {};

const asText = (value) =>
  value == null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

function applyEach(processor, messages) {
  for (const message of messages) {
    try {
      processor.processMessages([message]);
    } catch {
      // A refused message is part of the behaviour under test.
    }
  }
}

async function play(messages) {
  let outcome;
  let sent;
  const record = ({ timestamp, catalogId, ...payload }) => {
    sent = payload;
  };
  const processor = new MessageProcessor([messages[0].version === "1.0" ? v1_0 : v0_9], record);
  applyEach(processor, messages);

  /** Gives null if a function refused an argument for its type, which we convert instead. */
  async function unlessRefused(surface, resolve) {
    let refused = false;
    surface.dispatchError = async ({ message }) => {
      refused ||= message.startsWith("Validation failed for function");
    };
    const result = await resolve();
    return refused ? null : result;
  }

  async function visit(surface, id, scope) {
    const props = surface.componentsModel.get(id)?.properties;
    if (!props) return;
    const shown = props.text ?? props.label;
    if (shown !== undefined)
      outcome.texts.push(await unlessRefused(surface, () => asText(scope.resolveDynamicValue(shown))));
    if (props.action?.event) {
      sent = "nothing";
      outcome.actions.push(
        await unlessRefused(surface, () =>
          surface.dispatchAction(scope.resolveAction(props.action), id).then(() => sent),
        ),
      );
    }

    const { children = [], child, trigger, content, tabs = [] } = props;
    const named = [
      child,
      trigger,
      content,
      ...tabs.map((tab) => tab.child),
      ...(children.path === undefined ? children : []),
    ];
    for (const each of named) await visit(surface, each, scope);
    const items = children.path !== undefined && scope.dataModel.get(scope.resolvePath(children.path));
    for (const index of Array.isArray(items) ? items.keys() : []) {
      if (items[index] != null)
        await visit(
          surface,
          children.componentId,
          scope.nested(`${scope.resolvePath(children.path)}/${index}`, index),
        );
    }
  }

  const surfaces = {};
  for (const [id, surface] of processor.getSurfaces()) {
    outcome = surfaces[id] = { data: surface.dataModel.get("/"), texts: [], actions: [] };
    await visit(surface, "root", new DataContext(surface, "/"));
  }
  return surfaces;
}

function playV0_8(messages) {
  const processor = new A2uiMessageProcessor();
  applyEach(processor, messages);
  const plain = (value) =>
    JSON.parse(
      JSON.stringify(value ?? null, (_, each) => (each instanceof Map ? Object.fromEntries(each) : each)),
    );

  const surfaces = {};
  for (const [surfaceId, surface] of processor.getSurfaces()) {
    const outcome = { data: plain(surface.dataModel), texts: [], actions: [] };
    const visit = (node) => {
      if (!node?.properties) return;
      const resolve = (value) =>
        plain(
          value.path === undefined ? Object.values(value)[0] : processor.getData(node, value.path, surfaceId),
        );
      const {
        text,
        label,
        action,
        children = [],
        child,
        entryPointChild,
        contentChild,
        tabItems = [],
      } = node.properties;
      if (label ?? text) outcome.texts.push(asText(resolve(label ?? text)));
      if (action) {
        const context = Object.fromEntries(
          (action.context ?? []).map(({ key, value }) => [key, resolve(value)]),
        );
        outcome.actions.push({
          name: action.name,
          surfaceId,
          sourceComponentId: node.id.split(":")[0],
          context,
        });
      }
      [child, entryPointChild, contentChild, ...tabItems.map((tab) => tab.child), ...children].forEach(visit);
    };
    visit(surface.componentTree);
    surfaces[surfaceId] = outcome;
  }
  return surfaces;
}

const outcomes = [];
for (const messages of await json(process.stdin))
  outcomes.push(messages[0].version ? await play(messages) : playV0_8(messages));
// JSON has no `undefined`.
console.log(JSON.stringify(outcomes, (_, value) => value ?? null));
