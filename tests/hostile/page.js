import { readFile } from "node:fs/promises";
import { SITES } from "../support/chromium.js";

/** What `hostile --write` listed. */
export const hostileCases = async () => JSON.parse(await readFile(`${SITES}/hostile/index.json`));

/** Runs in the page, and times a case up to the end of its layout. */
export async function showCase({ file, survivor }) {
  const reply = await (await fetch(`../hostile/${file}`)).text();
  const main = document.getElementById("main");
  const start = performance.now();
  app.command("feed", reply);
  app.command("finish", "");
  await scheduler.postTask(() => {}, { priority: "background" });
  const script = performance.now() - start;
  main.getBoundingClientRect();
  return { script, total: performance.now() - start, shows: main.textContent.includes(survivor) };
}
