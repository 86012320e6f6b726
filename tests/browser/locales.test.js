import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { column, component, field, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

const { calls, expected } = JSON.parse(
  await readFile(new URL("../conformance/locales.json", import.meta.url)),
);

for (const { locale, zone, ...texts } of expected) {
  const formats = async ({ page, show }) => {
    const names = Object.keys(texts);
    await show([column("root", names), names.map((name) => field(name, "/none", { label: calls[name] }))]);
    assert.deepEqual(
      await page.locator(".a2ui-label").allTextContents(),
      names.map((name) => texts[name]),
    );
  };
  pageTest(`a browser in ${locale} formats as native code does`, formats, { locale, timezoneId: zone });
}

pageTest(
  "a right-to-left locale mirrors rows and arrow keys",
  async ({ page, show }) => {
    const tabs = component("tabs", "Tabs", {
      tabs: ["a", "b", "c"].map((title) => ({ title, child: "first" })),
    });
    await show([
      column("root", ["row", "tabs"]),
      component("row", "Row", { children: ["first", "second"] }),
      text("first", "١"),
      text("second", "٢"),
      tabs,
    ]);
    const left = async (digit) => (await page.locator(".a2ui-row").getByText(digit).boundingBox()).x;
    assert.ok((await left("١")) > (await left("٢")) && (await left("٢")) > page.viewportSize().width / 2);
    await page.getByRole("tab", { name: "a" }).press("ArrowLeft");
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "b");
  },
  { locale: "ar-EG" },
);
