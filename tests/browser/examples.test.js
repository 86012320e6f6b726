import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { pageTest } from "./fixture.js";

const EXAMPLES = new URL(
  "../node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs/basic/examples/",
  import.meta.url,
);

pageTest(
  "every official example renders on a phone with no problem, request or sideways scroll",
  async ({ page, command, outside }) => {
    const files = await readdir(EXAMPLES);
    assert.equal(files.length, 44);
    for (const file of files) {
      await command("reset");
      await command("feed", await readFile(new URL(file, EXAMPLES), "utf8"));
      await command("finish");
      assert.notEqual(await page.locator(".a2ui-surface").innerText(), "", file);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, file);
    }
    assert.deepEqual([await command("problems"), outside], [[], []]);
  },
  { viewport: { width: 375, height: 700 } },
);
