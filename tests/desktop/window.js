// A real desktop window, read through the harness and operated with real X events.

import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { eventually } from "../support/eventually.js";

const program = (profile) => fileURLToPath(new URL(`../../target/${profile}/window`, import.meta.url));
const xdotool = (...words) => promisify(execFile)("xdotool", words.map(String));

// A key in the developer's environment must not turn the scripted agent into a paid one.
const withoutModels = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name)),
);

export async function openWindow(t, app, env, profile = "debug") {
  const child = spawn(program(profile), [app], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...withoutModels, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1", ...env },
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
  // With no window manager, nothing else gives the window the keyboard.
  await xdotool("search", "--sync", "--onlyvisible", "--name", "^harness$", "windowfocus", "--sync");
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
