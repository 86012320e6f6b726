// What it takes to run a desktop app under Xvfb.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const xdotool = (...words) => promisify(execFile)("xdotool", words.map(String));

/** With no window manager, nothing else gives a window the keyboard. */
export const focusWindow = (title) =>
  xdotool("search", "--sync", "--onlyvisible", "--name", `^${title}$`, "windowfocus", "--sync");

export const WINDOW_ENV = {
  // A key in the developer's environment must not turn the scripted agent into a paid one.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name))),
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  NO_AT_BRIDGE: "1",
};
