import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { focusWindow, xdotool } from "../support/x11.js";
import { start } from "./programs.js";

test("the README's app shows a form, and prints what is entered in it", { timeout: 120_000 }, async (t) => {
  const app = start(t, "target/outside/debug/readme", []);
  await focusWindow("Dioxus App");
  // Nothing says when the page has loaded, so the form is filled in until it answers.
  await eventually(async () => {
    await xdotool("mousemove", 200, 85, "click", 1, "key", "ctrl+a", "type", "Okafor");
    await xdotool("key", "Tab", "Return", "sleep", 1);
    return app.output().includes('"context":{"name":"Okafor"}');
  }, true);
});
