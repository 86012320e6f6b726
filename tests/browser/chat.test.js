import assert from "node:assert/strict";
import { violations } from "../support/axe.js";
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
    assert.deepEqual(await violations(page, "html"), []);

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

siteTest(
  "chat",
  "a choice is the next message, and its answer reads the same as plain text",
  async ({ page }) => {
    await page.getByRole("button", { name: "What can you do?" }).click();
    await page.getByRole("button", { name: "How are sales?" }).click();
    await page.getByRole("cell", { name: "$19,840" }).waitFor();
    assert.equal(await page.locator(".a2ui-said").last().innerText(), "How are sales?");

    await page.getByRole("switch", { name: "Plain text" }).click();
    await page.getByText("- dish Green curry, orders 1240, sales 19840").waitFor();
    await ask(page, "compare plans");
    await page.locator(".plain").getByText("(Popular)").waitFor();
    assert.equal(await page.getByRole("log").locator("button, svg, table").count(), 0);
    await page.getByRole("switch").click();
    await eventually(() => page.getByRole("button", { name: "Choose" }).count(), 3);
  },
);

siteTest("chat", "the theme switch overrides the system's", async ({ page }) => {
  const background = () => page.locator(".chat").evaluate((chat) => getComputedStyle(chat).backgroundColor);
  const light = await background();
  await page.getByLabel("Theme: auto").click();
  await page.getByLabel("Theme: light").click();
  await eventually(async () => (await background()) === light, false);
});

siteTest(
  "chat",
  "scrolling follows the stream until the user scrolls up, and again for a new turn",
  async ({ page }) => {
    const gap = () => page.locator("main").evaluate((main) => Math.round(Math.abs(main.scrollTop)));
    const first = page.locator(".a2ui-said").first();
    await ask(page, "sales");
    await page.getByRole("cell", { name: "$19,840" }).waitFor();
    await ask(page, "book");
    await page.getByLabel("Name").waitFor();
    assert.equal(await gap(), 0);
    await first.evaluate((said) => said.scrollIntoView());
    const { y } = await first.boundingBox();
    await page.getByRole("button", { name: "Book", exact: true }).waitFor();
    assert.ok(Math.abs((await first.boundingBox()).y - y) <= 2);
    await ask(page, "menu");
    await eventually(gap, 0);
  },
  { viewport: { width: 375, height: 500 }, hasTouch: true, isMobile: true },
);
