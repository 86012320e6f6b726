// The part of `cargo xtask bench` that runs once everything is built.

import { writeFile } from "node:fs/promises";
import { compareTimes, compareWeights } from "./compare.js";
import { timeHostile } from "./hostile.js";
import { timeCli, timeDesktop, writeInputs } from "./programs.js";
import { openStage } from "./stage.js";
import { timeWidth } from "./width.js";
import { NAMES } from "./workloads.js";

const { parts, json, ...options } = JSON.parse(process.argv[2]);
const names = NAMES.filter((name) => parts.includes(name));

if (names.length || ["weight", "width", "hostile"].some((part) => parts.includes(part))) {
  const stage = await openStage(options);
  console.log(`Seed ${options.seed}, scale ${options.scale}, median of ${options.runs}`);
  try {
    const results = names.length ? await compareTimes(stage, names, options) : [];
    if (json) await writeFile(json, JSON.stringify(results, null, 2));
    if (parts.includes("weight")) await compareWeights(stage, options);
    if (parts.includes("width")) await timeWidth(stage, options);
    if (parts.includes("hostile")) await timeHostile(stage);
  } finally {
    await stage.close();
  }
}
if (parts.includes("core")) await writeInputs(options);
if (parts.includes("cli")) await timeCli(options);
if (parts.includes("desktop")) await timeDesktop(options);
