import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { violations } from "../support/axe.js";
import { eventually } from "../support/eventually.js";
import { bind, button, column, components, create, event, field, jsonl, set } from "../support/messages.js";
import { PHONE, phoneFaults } from "../support/phone.js";
import { siteTest } from "./fixture.js";

const pane = (page, name) => page.getByRole("region", { name });

siteTest(
  "gallery",
  "every component has a page, which passes axe and has no problem",
  async ({ page, outside }) => {
    const catalog = JSON.parse(await readFile(new URL("../../catalog/extended-v0.9.json", import.meta.url)));
    const links = page.getByRole("navigation").getByRole("button");
    const titles = await links.allInnerTexts();
    assert.deepEqual(
      Object.keys(catalog.components).filter((name) => !titles.includes(name)),
      [],
    );

    const faults = [];
    for (const [index, title] of titles.entries()) {
      await links.nth(index).click();
      await page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
      await page.locator(".preview .a2ui-surface > *").first().waitFor();
      const found = [
        ...(await pane(page, "Problems").locator("pre").allInnerTexts()),
        ...(await violations(page, "html")),
      ];
      faults.push(...found.map((fault) => `${title}: ${fault}`));
    }
    assert.deepEqual([faults, outside], [[], []]);
  },
);

siteTest(
  "gallery",
  "every page fits a phone",
  async ({ page }) => {
    const pages = page.getByRole("combobox", { name: "Page" });
    const faults = [];
    for (const [index, title] of (await pages.locator("option").allInnerTexts()).entries()) {
      await pages.selectOption({ index });
      await page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
      faults.push(...(await phoneFaults(page)).map((fault) => `${title}: ${fault}`));
    }
    assert.deepEqual(faults, []);
  },
  PHONE,
);

siteTest(
  "gallery",
  "pasted output renders, fills the panes, and replays message by message",
  async ({ page }) => {
    const form = [
      column("root", ["Name", "Send", "lost"]),
      field("Name", "/name"),
      ...button("Send", event("go", { name: bind("/name") })),
    ];
    await page
      .getByLabel("Agent output")
      .fill(`Hello\n${jsonl([create(), components(form), set("/name", "Kyoto")])}`);
    const [preview, name] = [pane(page, "Preview"), page.getByLabel("Name")];
    await eventually(() => name.inputValue(), "Kyoto");
    await pane(page, "Problems")
      .getByText("line 3: /components/0: Component `root` has the child `lost`")
      .waitFor();
    await name.fill("Nara");
    await pane(page, "Data model").getByText('"name": "Nara"').waitFor();
    await page.getByRole("button", { name: "Send" }).click();
    await pane(page, "Actions").getByText('"name": "Nara"').waitFor();

    await page.getByRole("button", { name: "Back" }).click();
    await eventually(() => name.inputValue(), "");
    await page.getByRole("button", { name: "Back" }).click();
    await eventually(() => preview.innerText().then((text) => text.trim()), "Hello");
    await page.getByRole("button", { name: "Step", exact: true }).click();
    await page.getByText("2 of 3").waitFor();
    assert.equal(await preview.locator(".a2ui-skeleton").count(), 1);
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(() => name.inputValue(), "Kyoto");
  },
);
