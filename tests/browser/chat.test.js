import assert from "node:assert/strict";
import { ask } from "../support/chat.js";
import { eventually } from "../support/eventually.js";
import { siteTest } from "./fixture.js";

siteTest(
  "chat",
  "a conversation: ask, watch the card stream in, fill it, submit, read the answer",
  async ({ page, outside }) => {
    await page.getByText("Scripted demo agent").waitFor();
    await page.evaluate(() => {
      globalThis.stages = new Set();
      const count = (selector) => document.querySelectorAll(selector).length;
      new MutationObserver(() => {
        stages.add(`${count(".a2ui-field")} fields, ${count(".a2ui-skeleton")} to come`);
        globalThis.showedJson ||= document.body.textContent.includes('{"');
      }).observe(document.body, { childList: true, characterData: true, subtree: true });
    });
    await ask(page, "Could I book a table?");

    const book = page.getByRole("button", { name: "Book", exact: true });
    await book.waitFor();
    const stages = await page.evaluate(() => [...stages]);
    for (const stage of ["1 fields, 5 to come", "3 fields, 3 to come", "5 fields, 0 to come"])
      assert.ok(stages.includes(stage), stages);
    assert.equal(await page.evaluate(() => showedJson), false);
    assert.ok(await book.isDisabled());

    await page.getByLabel("Name").pressSequentially("Okafor");
    await page.getByLabel("When").fill("2027-03-05T19:30");
    await page.getByLabel("Guests").fill("5");
    await page.getByLabel("Terrace").check();
    await book.dblclick();

    for (const answer of ["Table for Okafor", "Friday, March 5 at 7:30 PM", "5 guests · Terrace"])
      await page.getByText(answer).waitFor();
    assert.equal(await page.locator(".a2ui-sent").count(), 1);
    assert.deepEqual(outside, []);
  },
);

siteTest(
  "chat",
  "the row that was clicked is the one ordered, and the composer clears each time",
  async ({ page }) => {
    await ask(page, "hello");
    await page.getByText("only a script").waitFor();
    await ask(page, "the menu please");
    await page.getByRole("button", { name: "Order Lemon tart" }).click();
    await eventually(
      () =>
        page
          .locator('[data-surface="receipt"]')
          .textContent()
          .then((text) => text.trim()),
      "Lemon tart$8.25",
    );
  },
);
