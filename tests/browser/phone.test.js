import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import { button, column, component, event, field, text } from "../support/messages.js";
import { PHONE, phoneFaults } from "../support/phone.js";
import { pageTest, siteTest } from "./fixture.js";

const { width, height } = PHONE.viewport;
const INSETS = { top: 47, bottom: 34 };
/** What a keyboard leaves of the screen. The chat's viewport asks for the page to shrink to it. */
const ABOVE_KEYBOARD = 340;

async function liesBetween(locator, top, bottom) {
  const box = await locator.boundingBox();
  return box.y >= top - 1 && box.y + box.height <= bottom + 1;
}

siteTest(
  "chat",
  "a conversation by touch stays clear of a phone's notch, home bar and keyboard",
  async ({ page }) => {
    const device = await page.context().newCDPSession(page);
    await device.send("Emulation.setSafeAreaInsetsOverride", { insets: INSETS });
    const composer = page.getByLabel("Message");
    for (const control of [page.getByTitle("Choose an agent"), composer])
      await eventually(() => liesBetween(control, INSETS.top, height - INSETS.bottom), true);
    const viewport = await page.locator("meta[name=viewport]").last().getAttribute("content");
    assert.match(viewport, /viewport-fit=cover, interactive-widget=resizes-content/);

    await composer.tap();
    await page.setViewportSize({ width, height: ABOVE_KEYBOARD });
    await page.keyboard.type("Book a table");
    assert.ok(await liesBetween(composer, 0, ABOVE_KEYBOARD));
    await page.getByRole("button", { name: "Send" }).tap();
    const book = page.getByRole("button", { name: "Book", exact: true });
    await book.waitFor();
    await page.getByLabel("Name").tap();
    await page.keyboard.type("Okafor");
    await page.getByLabel("When").fill("2027-03-05T19:30");
    assert.ok(await liesBetween(composer, 0, ABOVE_KEYBOARD));

    await page.setViewportSize({ width, height });
    await page.getByLabel("Terrace").tap();
    assert.deepEqual(await phoneFaults(page), []);
    await book.tap();
    for (const answer of ["Table for Okafor", "guests · Terrace"]) await page.getByText(answer).waitFor();
  },
  PHONE,
);

pageTest(
  "the last field of a long form in a Modal, and its button, can be reached above a keyboard",
  async ({ page, show, command }) => {
    const fields = Array.from({ length: 12 }, (_, index) => field(`Field ${index}`, `/${index}`));
    await show([
      component("root", "Modal", { trigger: "open", content: "form" }),
      text("open", "Open"),
      column("form", [...fields.map(({ id }) => id), "Save"]),
      fields,
      button("Save", event("save")),
    ]);
    await page.getByText("Open").tap();
    await page.getByLabel("Field 11").tap();
    await page.setViewportSize({ width, height: ABOVE_KEYBOARD });
    await page.keyboard.type("x");
    await eventually(() => liesBetween(page.getByLabel("Field 11"), 0, ABOVE_KEYBOARD), true);
    await page.getByRole("button", { name: "Save" }).tap();
    await eventually(async () => (await command("actions")).length, 1);
  },
  PHONE,
);
