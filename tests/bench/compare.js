// Times and weighs our renderer beside the official ones.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { SITES } from "../support/chromium.js";
import { measure } from "./measure.js";
import { bundle, PEERS } from "./peers/build.js";
import { CUT_OFF, median, megabytes, milliseconds, printHead, printRow, task } from "./stage.js";
import { workload } from "./workloads.js";

const OURS = "basic";
const BY_HAND = ["keystroke", "list", "ticks", "append"];

/** Prints a table, and returns its rows for `--json`. */
export async function compareTimes(stage, names, { seed, scale, runs, peers }) {
  await Promise.all([...peers, "dom"].map((name) => bundle(name)));
  printHead(
    3,
    "Workload",
    "Delivery",
    "Time",
    "Ours, ms",
    ...peers.map((peer) => PEERS[peer]),
    "By hand",
    "Gain",
  );
  const results = [];
  for (const name of names) {
    const input = workload(name, seed, scale);
    for (const delivery of input.typed ? ["once"] : ["once", "streamed"]) {
      for (const mode of ["script", "layout"]) {
        const sites = [OURS, ...peers, ...(BY_HAND.includes(name) ? ["dom"] : [])];
        const times = await sample(
          stage,
          sites,
          peers,
          task(input, delivery === "streamed", mode === "layout"),
          runs,
        );
        const best = Math.min(CUT_OFF, ...peers.map((peer) => times[peer]));
        const cell = (site) =>
          times[site] === Infinity ? "over 20 s" : times[site] ? milliseconds(times[site]) : "";
        const gain = peers.length
          ? `${best === CUT_OFF ? "over " : ""}${(best / times[OURS]).toFixed(1)}x`
          : "";
        printRow(name, delivery, mode, ...[OURS, ...peers, "dom"].map(cell), gain);
        results.push({
          workload: name,
          delivery,
          mode,
          ours_ms: times[OURS],
          best_peer_ms: peers.length ? best : null,
        });
      }
    }
  }
  return results;
}

/** Turn about, so that a slow spell of the machine hits all. A peer that is far behind the best runs once. */
async function sample(stage, sites, peers, task, runs) {
  const samples = Object.fromEntries(sites.map((site) => [site, []]));
  const isOut = (site) => {
    const first = samples[site][0];
    return (
      first === Infinity ||
      (first > 500 && first > 2 * Math.min(...peers.map((peer) => samples[peer][0])) && peers.includes(site))
    );
  };
  for (let run = 0; run < runs; run++) {
    for (const site of sites.filter((site) => run === 0 || !isOut(site)))
      samples[site].push(await stage.time(site, task));
  }
  return Object.fromEntries(sites.map((site) => [site, median(samples[site])]));
}

export async function compareWeights(stage, { seed, scale, peers }) {
  const chat = task(workload("chat", seed, scale), false, true);
  const memory = [];
  for (const site of [OURS, ...peers]) {
    if (site !== OURS) await bundle(site);
    memory.push(await stage.onPage(site, (page) => page.evaluate(measure, chat).then(() => megabytes(page))));
  }
  const kilobytes = async (site, ...files) => {
    const contents = await Promise.all(files.map((file) => readFile(join(site, file))));
    return Math.round(contents.reduce((sum, bytes) => sum + brotliCompressSync(bytes).length, 0) / 1000);
  };
  const [ours, empty] = await Promise.all(
    [OURS, "empty"].map((site) => kilobytes(join(SITES, site), "app.js", "app_bg.wasm")),
  );
  const theirs = await Promise.all(
    peers.map(async (peer) => kilobytes(await bundle(peer, { withMarkdown: true }), "start.js")),
  );
  printHead(1, "", "Ours", ...peers.map((peer) => PEERS[peer]));
  printRow("Memory after `chat`, MB", ...memory.map((size) => size.toFixed(1)));
  printRow("Download with Markdown, kB brotli", ours, ...theirs);
  printRow("Of that, beyond an empty Dioxus app", ours - empty, ...peers.map(() => ""));
}
