// Runs workloads on fresh pages of one Chromium.

import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../support/chromium.js";
import { jsonl } from "../support/messages.js";
import { measure } from "./measure.js";
import { warmUp } from "./workloads.js";

export const CUT_OFF = 20_000;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const milliseconds = (time) => time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0);
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** The first `words` columns are text, and the rest are numbers. */
export function printHead(words, ...names) {
  console.log();
  printRow(...names);
  console.log(`|${names.map((_, index) => (index < words ? "---" : "--:")).join("|")}|`);
}

/** What `measure` takes. A message is JSON, or text to send as it is. */
export function task({ before = [], messages, typed, expected }, isStreamed, withLayout) {
  const text = (list) => list.map((each) => (typeof each === "string" ? each : jsonl([each]))).join("");
  const batches = isStreamed ? messages.map((message) => [message]) : [messages];
  const [preparation, chunks] = [[warmUp(), before], batches].map((all) => all.map(text).filter(Boolean));
  return { preparation, chunks, typed, withLayout, expected };
}

export async function openStage({ optimized } = {}) {
  // Isolation gives the page a finer clock.
  const chromium = await launch(
    { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" },
    optimized ? ["--js-flags=--no-liftoff --no-wasm-lazy-compilation"] : [],
  );
  console.log(`Chromium ${chromium.version}, ${cpus().length} × ${cpus()[0].model}`);

  // A new window keeps Chromium's own interface busy for half a second, so all tabs share one.
  const { page: keeper } = await chromium.blank();
  await keeper.waitForTimeout(1000);

  async function onPage(site, work) {
    const { page, errors } = await chromium.open(site, {}, keeper);
    try {
      const result = await work(page);
      if (errors.length) throw new Error(errors[0]);
      return result;
    } catch (error) {
      throw new Error(`${site}: ${error.message}`);
    } finally {
      await page.close();
    }
  }

  return {
    onPage,
    close: () => chromium.close(),
    /** Gives `Infinity` for a run that is cut off. */
    time: (site, task) =>
      onPage(site, (page) =>
        Promise.race([page.evaluate(measure, task), sleep(CUT_OFF + 2_000, Infinity, { ref: false })]),
      ).then((time) => (time > CUT_OFF ? Infinity : time)),
  };
}

/** The page's JS heap after a collection, and all that wasm has ever needed, in MB. */
export async function megabytes(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  return (usedSize + (await page.evaluate(() => globalThis.wasm?.memory.buffer.byteLength ?? 0))) / 1e6;
}
