import { hostileCases, showCase } from "../hostile/page.js";
import { megabytes, printHead, printRow } from "./stage.js";

export async function timeHostile(stage) {
  printHead(1, "Input", "Script, ms", "With layout", "MB");
  for (const each of (await hostileCases()).filter(({ name }) => !name.endsWith("in 1.0"))) {
    await stage.onPage("harness", async (page) => {
      const { script, total, shows } = await page.evaluate(showCase, each);
      if (!shows) throw new Error(`nothing outlived ${each.name}`);
      printRow(each.name, ...[script, total, await megabytes(page)].map(Math.round));
    });
  }
}
