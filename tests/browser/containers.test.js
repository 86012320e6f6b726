import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import { button, column, component, components, event, field, remove, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

pageTest(
  "tabs move by arrow key, survive a resend, and fall back when they shrink",
  async ({ page, show, send }) => {
    const tabs = (ids) =>
      component("root", "Tabs", { tabs: ids.map((id) => ({ title: `Tab ${id}`, child: id })) });
    await show([tabs(["a", "b", "c"]), ..."abc".split("").map((id) => text(id, `Panel ${id}`))]);
    const panel = () => page.getByRole("tabpanel").innerText();
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual([await focused(page), await panel()], ["Tab c", "Panel c"]);
    await send(components([tabs(["b", "a", "c"])]));
    assert.equal(await panel(), "Panel c");
    await send(components([tabs(["a", "b"])]));
    assert.deepEqual(
      [await page.getByRole("tab", { selected: true }).innerText(), await panel()],
      ["Tab b", "Panel b"],
    );
  },
);

const modal = component("root", "Modal", { trigger: "Open", content: "inside" });

pageTest(
  "a modal holds focus, outlasts updates, and gives focus back",
  async ({ page, show, send, command }) => {
    await show([modal, button("Open", event("opened")), field("inside", "/note")]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const dialog = page.getByRole("dialog", { name: "Open" });
    await dialog.getByLabel("inside").click();
    await send(components([field("inside", "/note", { label: "renamed" })]));
    await page.keyboard.type("kept");
    assert.equal(await dialog.getByLabel("renamed").inputValue(), "kept");
    assert.ok(await dialog.evaluate((element) => element.matches(":modal")));

    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "hidden" });
    assert.equal(await focused(page), "Open");
    assert.deepEqual(
      (await command("actions")).map(({ action }) => action.name),
      ["opened"],
    );
  },
);

pageTest(
  "a modal with a text trigger opens by keyboard, and closes by button, backdrop or deletion",
  async ({ page, show, send }) => {
    await show([modal, text("Open", "Details"), text("inside", "Fine print")]);
    const closers = [
      () => page.getByLabel("Close").click(),
      () => page.mouse.click(5, 500),
      () => send(remove()),
    ];
    for (const close of closers) {
      await page.getByRole("button", { name: "Details" }).press(" ");
      await page.getByText("Fine print").click();
      await close();
      await eventually(() => page.locator(":modal").count(), 0);
    }
  },
);

pageTest("weights share a row, and the host's styles win", async ({ page, show }) => {
  const cell = (id, weight) => ({ ...text(id, id), weight });
  await show([
    component("root", "Row", { children: ["narrow", "wide"] }),
    cell("narrow", 1),
    cell("wide", 3),
  ]);
  const width = async (id) => (await page.getByText(id).boundingBox()).width;
  await eventually(async () => Math.round((await width("wide")) / (await width("narrow"))), 3);
  await page.addStyleTag({ content: "div { gap: 1px }" });
  assert.equal(await page.locator(".a2ui-row").evaluate((row) => getComputedStyle(row).gap), "1px");
});

pageTest("a chain at the depth limit fits the wasm stack", async ({ page, show, command }) => {
  const links = Array.from({ length: 500 }, (_, n) => ({
    ...component(`n${n}`, "List", { children: [`n${n + 1}`] }),
    weight: 1,
  }));
  await show([column("root", ["n0", "after"]), text("after", "after"), links]);
  await page.getByText("after").waitFor();
  assert.equal(await page.locator(".a2ui-list").count(), 63);
  await eventually(async () => (await command("problems")).map(({ code }) => code), ["LIMIT_EXCEEDED"]);
});
