// A real desktop window, read through the harness and operated with real X events.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { eventually } from "../support/eventually.js";
import { focusWindow, WINDOW_ENV, xdotool } from "../support/x11.js";

const program = (profile) => fileURLToPath(new URL(`../../target/${profile}/window`, import.meta.url));

export async function openWindow(t, app, env, profile = "debug") {
  const child = spawn(program(profile), [app], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...WINDOW_ENV, ...env },
  });
  t.after(() => child.kill());
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();

  const command = async (name, argument = "") => {
    child.stdin.write(`${JSON.stringify([name, argument])}\n`);
    return JSON.parse((await replies.next()).value);
  };
  const evaluate = (expression) => command("eval", `return (${expression}) ?? null`);
  const find = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
  const exists = (selector) => evaluate(`${find(selector)} !== null`);

  await eventually(() => exists("style[href=dioxus-a2ui], .chat"), true);
  await focusWindow("harness");
  return {
    command,
    evaluate,
    exists,
    property: (selector, name) => evaluate(`${find(selector)}?.${name}`),
    type: (text) => xdotool("type", "--delay", 4, "--", text),
    press: (key) => xdotool("key", key),
    async click(selector) {
      await eventually(() => exists(selector), true);
      const { x, y, width, height } = await evaluate(`${find(selector)}.getBoundingClientRect().toJSON()`);
      await xdotool("mousemove", Math.round(x + width / 2), Math.round(y + height / 2), "click", 1);
    },
  };
}
