import { readFile } from "node:fs/promises";

const AXE = await readFile(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

/** What axe-core's default rules find inside `selector`, in light and in dark, as one line each. */
export async function violations(page, selector) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(AXE);
  const found = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const results = await page.evaluate(
      (within) => axe.run(within, { resultTypes: ["violations"] }),
      selector,
    );
    for (const { id, nodes } of results.violations)
      found.push(...nodes.map((node) => `${colorScheme} ${id}: ${node.html.slice(0, 200)}`));
  }
  return found;
}
