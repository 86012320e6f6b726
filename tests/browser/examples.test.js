import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { pageTest } from "./fixture.js";

const SOURCES = new URL("../node_modules/@a2ui/web_core/src/", import.meta.url);

pageTest(
  "every v0.9 and 1.0 example renders on a phone with no problem, request or sideways scroll",
  async ({ page, command, outside }) => {
    const folders = ["v0_9", "v1_0"].map((version) => `${version}/schemas/catalogs/basic/examples/`);
    const listings = folders.map(async (folder) =>
      (await readdir(new URL(folder, SOURCES))).map((name) => folder + name),
    );
    const files = (await Promise.all(listings)).flat();
    assert.equal(files.length, 44 + 43);
    for (const file of files) {
      await command("reset");
      await command("feed", await readFile(new URL(file, SOURCES), "utf8"));
      await command("finish");
      assert.notEqual(await page.locator(".a2ui-surface").innerText(), "", file);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, file);
    }
    assert.deepEqual([await command("problems"), outside], [[], []]);
  },
  { viewport: { width: 375, height: 700 } },
);
