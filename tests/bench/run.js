// Times our renderer beside the official React one, in one Chromium run.

import { copyFile } from "node:fs/promises";
import { cpus } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { launch, SITES } from "../support/chromium.js";
import { jsonl } from "../support/messages.js";
import { UNMATCHED } from "./extended.js";
import { measure } from "./measure.js";
import { NAMES as SHARED, warmUp, workload } from "./workloads.js";

const RUNS = 5;
const NAMES = [...SHARED, ...Object.keys(UNMATCHED)];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    scale: { type: "string", default: "1" },
    help: { type: "boolean" },
  },
});
const names = positionals.length ? positionals : ["list", "ticks"];
const [seed, scale] = [Number(values.seed), Number(values.scale)];
if (values.help || !names.every((name) => NAMES.includes(name)) || !Number.isInteger(seed) || !(scale > 0)) {
  console.log(`Usage: cargo xtask bench [--seed N] [--scale X] [${NAMES.join("|")}]...`);
  process.exit(values.help ? 0 : 2);
}

await build({
  entryPoints: [here("react.js")],
  outfile: join(SITES, "react/start.js"),
  bundle: true,
  minify: true,
  format: "esm",
  define: { "process.env.NODE_ENV": '"production"' },
  // The renderer has its own copy of the core, older than the one whose examples we test.
  alias: { "@a2ui/web_core/v0_9": here("../node_modules/@a2ui/react/node_modules/@a2ui/web_core/src/v0_9") },
});
await copyFile(here("../../assets/index.html"), join(SITES, "react/index.html"));

// Isolation gives the page a finer clock.
const chromium = await launch({
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
});

async function timeOnce(site, task) {
  const { page, errors, close } = await chromium.open(site);
  const elapsed = await page.evaluate(measure, task);
  await close();
  if (errors.length) throw new Error(`${site}: ${errors[0]}`);
  return elapsed;
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

try {
  console.log(`Chromium ${chromium.version}, ${cpus().length} × ${cpus()[0].model}`);
  console.log(`Seed ${seed}, scale ${scale}, median of ${RUNS}\n`);
  printRow(["Workload", "Time", "dioxus-a2ui, ms", "@a2ui/react, ms", "Ratio"]);
  console.log("|---|---|--:|--:|--:|");
  for (const name of names) {
    const { before, messages, expected, streamed } = UNMATCHED[name]?.(scale) ?? workload(name, seed, scale);
    const preparation = [warmUp(), before].filter((batch) => batch.length).map(jsonl);
    const chunks = streamed ? messages.map((message) => jsonl([message])) : [jsonl(messages)];
    for (const withLayout of [false, true]) {
      const samples = name in UNMATCHED ? { harness: [] } : { harness: [], react: [] };
      // Turn about, so that a slow spell of the machine hits both.
      for (let run = 0; run < RUNS; run++) {
        for (const site in samples)
          samples[site].push(await timeOnce(site, { preparation, chunks, withLayout, expected }));
      }
      const [ours, theirs] = [median(samples.harness), median(samples.react ?? [])];
      const label = streamed ? `${name}, streamed` : name;
      printRow([
        label,
        withLayout ? "with layout" : "script",
        ours.toFixed(1),
        ...(theirs ? [theirs.toFixed(1), `${(theirs / ours).toFixed(1)}x`] : ["–", "–"]),
      ]);
    }
  }
} finally {
  await chromium.close();
}
