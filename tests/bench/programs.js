// Times the release builds of the command line and the desktop window.

import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openWindow } from "../desktop/window.js";
import { jsonl } from "../support/messages.js";
import { median, milliseconds, printHead, printRow } from "./stage.js";
import { NAMES, warmUp, workload } from "./workloads.js";

const built = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
const whole = ({ before, messages }) => jsonl([...before, ...messages]);

/** For `benches/core.rs`. */
export async function writeInputs({ seed, scale }) {
  await mkdir(built("bench"), { recursive: true });
  for (const name of NAMES) await writeFile(built(`bench/${name}.jsonl`), whole(workload(name, seed, scale)));
  await writeFile(built("bench/megabyte.jsonl"), whole(workload("list", seed, 14)));
}

async function timeEach(title, { seed, runs }, time) {
  printHead(1, title, "ms", "At 10x the size");
  for (const name of ["card", "form", "list", "ticks", "chat"]) {
    const cells = [];
    for (const scale of name === "card" ? [1] : [1, 10]) {
      const samples = [];
      while (samples.length < runs) samples.push(await time(workload(name, seed, scale)));
      cells.push(milliseconds(median(samples)));
    }
    printRow(name, cells[0], cells[1] ?? "");
  }
}

export const timeCli = (options) =>
  timeEach("`dioxus-a2ui render`", options, (given) => {
    const [input, start] = [whole(given), performance.now()];
    const html = execFileSync(built("release/dioxus-a2ui"), ["render"], {
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    const elapsed = performance.now() - start;
    if (!html.includes(given.expected.at(-1))) throw new Error("the output is incomplete");
    return elapsed;
  });

/** From the text going down the pipe until the last edit is in the webview's DOM, which is then checked. */
export const timeDesktop = (options) =>
  timeEach("Desktop window", options, async ({ before, messages, expected }) => {
    const cleanups = [];
    const window = await openWindow({ after: (cleanup) => cleanups.push(cleanup) }, "surface", {}, "release");
    const waitFor = async (condition) => {
      while (!(await window.evaluate(condition)));
    };
    try {
      await window.evaluate(`void (globalThis.expected = ${JSON.stringify(expected)})`);
      await window.command("feed", jsonl([...warmUp(), ...before]));
      await waitFor(`document.querySelectorAll(".a2ui-surface").length === ${before.length ? 2 : 1}`);
      await window.evaluate(
        "new MutationObserver(() => (globalThis.edited = Date.now())).observe(main, { childList: true, characterData: true, subtree: true })",
      );
      await sleep(500);
      const [text, start] = [jsonl(messages), Date.now()];
      await window.command("feed", text);
      await waitFor(
        "((shown, at) => expected.every((text) => (at = shown.indexOf(text, at)) >= 0))(main.textContent, 0)",
      );
      return (await window.evaluate("edited")) - start;
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
  });
