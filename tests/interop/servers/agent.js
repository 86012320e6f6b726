// What every server answers, whatever its protocol.
import {
  bind,
  button,
  column,
  component,
  components,
  create,
  event,
  field,
  text,
} from "../../support/messages.js";

export const FORM = [
  column("root", ["Name", "odd", "Send"]),
  field("Name", "/name"),
  component("odd", "Hologram"),
  ...button("Send", event("submit", { name: bind("/name") })),
];

export const thanks = (action) => [text("root", `Card for ${action.context.name}`)];

export function answer({ typed, action, errors }) {
  if (typed === "fail") throw new Error("The kitchen is closed.");
  const [prose, list] = action
    ? [`Thanks. Heard of: ${errors.map((error) => error.code)}.`, thanks(action)]
    : ["Fill this in.", FORM];
  return { prose, list, messages: [create("main"), components(list, "main")] };
}

/** What a list of the renderer's messages says. */
export const heard = (typed, messages) => ({
  typed,
  action: messages.find((message) => message.action)?.action,
  errors: messages.filter((message) => message.error).map((message) => message.error),
});
