import assert from "node:assert/strict";
import { test } from "node:test";
import { violations } from "../support/axe.js";
import { launch } from "../support/chromium.js";
import { eventually } from "../support/eventually.js";
import { bind, column, component, components, create, jsonl, set, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

const tabs = (id, ...children) =>
  component(id, "Tabs", { tabs: children.map((child) => ({ title: child, child })) });
const options = ["One", "Two"].map((label) => ({ label, value: label }));

pageTest("a picker in a tab shows its choice when the user comes back", async ({ page, show }) => {
  await show([
    tabs("root", "picker", "other"),
    component("picker", "ChoicePicker", { options, value: bind("/choice") }),
    text("other", "Elsewhere"),
  ]);
  await page.getByLabel("Two").check();
  await page.getByRole("tab", { name: "other" }).click();
  await page.getByRole("tab", { name: "picker" }).click();
  assert.ok(await page.getByLabel("Two").isChecked());
});

pageTest("pickers with one id on two surfaces keep their own choice", async ({ page, send, command }) => {
  const picker = component("root", "ChoicePicker", { label: "Size", options, value: bind("/size") });
  for (const id of ["a", "b"]) await send(create(id), components([picker], id));
  await page.getByLabel("One").first().check();
  await page.getByLabel("One").last().check();
  await page.keyboard.press("ArrowDown");
  assert.equal(
    await page.getByRole("radiogroup", { name: "Size" }).getByRole("radio", { checked: true }).count(),
    2,
  );
  assert.deepEqual(
    [await command("data", "a"), await command("data", "b")],
    [{ size: ["One"] }, { size: ["Two"] }],
  );
});

pageTest(
  "a row's tab follows an item with an id, and is reset without one",
  async ({ page, show, send, command }) => {
    for (const [key, expected] of [
      ["id", ["new", "tea", "jam!"]],
      ["other", ["new", "tea", "jam"]],
    ]) {
      const items = (...names) => names.map((name) => ({ [key]: name, name, loud: `${name}!` }));
      await command("reset");
      await show(
        [
          column("root", { componentId: "row", path: "/items" }),
          tabs("row", "name", "loud"),
          text("name", bind("name")),
          text("loud", bind("loud")),
        ],
        { items: items("tea", "jam") },
      );
      await page.getByRole("tab", { name: "loud" }).last().click();
      await send(set("/items", items("new", "tea", "jam")));
      assert.deepEqual(await page.getByRole("tabpanel").allInnerTexts(), expected);
    }
  },
);

pageTest("a video plays on while the agent adds siblings", async ({ page, show, send }) => {
  const url = await page.evaluate(async () => {
    const canvas = document.createElement("canvas");
    const recorder = new MediaRecorder(canvas.captureStream());
    const drawing = setInterval(() => canvas.getContext("2d").fillRect(Math.random() * 99, 0, 9, 9), 20);
    recorder.start();
    setTimeout(() => recorder.stop(), 1500);
    const { data } = await new Promise((resolve) => recorder.addEventListener("dataavailable", resolve));
    clearInterval(drawing);
    return `data:video/webm;base64,${new Uint8Array(await data.arrayBuffer()).toBase64()}`;
  });
  await show([column("root", ["clip"]), component("clip", "Video", { url })]);
  const video = await page.locator("video").elementHandle();
  await video.evaluate(async (video) => {
    await Object.assign(video, { muted: true, loop: true }).play();
    for (const name of ["pause", "emptied", "loadstart"])
      video.addEventListener(name, () => video.setAttribute("data-stopped", name));
  });
  await send(
    components([column("root", ["above", "clip", "below"]), text("above", "Above"), text("below", "Below")]),
  );
  await page.getByText("Below").waitFor();
  const then = await video.evaluate((video) => video.currentTime);
  await eventually(() => video.evaluate((video, then) => video.currentTime !== then, then), true);
  assert.deepEqual(
    await video.evaluate((video) => [video.isConnected, video.paused, video.getAttribute("data-stopped")]),
    [true, false, null],
  );
});

pageTest("59,000 rows in one container all reach the page", async ({ page, show }) => {
  await page.locator("#main").evaluate((main) => Object.assign(main, { hidden: true }));
  await show([column("root", { componentId: "row", path: "/rows" }), text("row", bind("."))], {
    rows: [...Array(59_000).keys()],
  });
  assert.deepEqual(
    await page.evaluate(() => {
      const rows = document.querySelectorAll(".a2ui-text");
      return [rows.length, rows[rows.length - 1].textContent];
    }),
    [59_000, "58999"],
  );
});

const rows = Array.from({ length: 1000 }, (_, index) => `Row ${index} here`);
const LIST = [
  component("root", "List", { children: { componentId: "row", path: "/rows" } }),
  text("row", bind(".")),
];

pageTest("rows that skip layout can be found and scrolled to", async ({ page, show }) => {
  await show(LIST, { rows });
  const far = page.getByText("Row 900 here");
  const isLaidOut = () => far.evaluate((row) => row.checkVisibility({ contentVisibilityAuto: true }));
  assert.equal(await isLaidOut(), false);
  assert.ok(await page.evaluate(() => find("Row 900 here")));
  await far.scrollIntoViewIfNeeded();
  await eventually(isLaidOut, true);
});

for (const count of [100, 1000]) {
  pageTest(
    `a column of ${count} skips the layout of its end, but not of its start`,
    async ({ page, show }) => {
      const ids = rows.slice(0, count);
      await show([
        column("root", ids),
        ...ids.map((id) => component(id, "Card", { child: `${id}!` })),
        ...ids.map((id) => text(`${id}!`, id)),
      ]);
      const areLaidOut = () =>
        page
          .locator(".a2ui-text")
          .evaluateAll((texts) =>
            [texts[0], texts.at(-1)].map((each) => each?.checkVisibility({ contentVisibilityAuto: true })),
          );
      await eventually(areLaidOut, [true, false]);
    },
  );
}

pageTest("a long list is evenly spaced, and valid, across its boxes", async ({ page, show }) => {
  await show(LIST, { rows });
  assert.equal(await page.locator(".a2ui-rows").count(), 7);
  await page.getByText("Row 128 here").scrollIntoViewIfNeeded();
  const steps = () =>
    page.evaluate(() => {
      const items = [...document.querySelectorAll("li")].slice(126, 131);
      const boxes = items.map((item) => item.getBoundingClientRect());
      return new Set(
        boxes.slice(1).map((box, n) => `${Math.round(box.top - boxes[n].top)} ${box.left} ${box.width}`),
      ).size;
    });
  await eventually(steps, 1);
  assert.deepEqual(await violations(page, ".a2ui-surface"), []);
});

test("with a screen reader on, those rows are in the accessibility tree", async (t) => {
  const chromium = await launch({}, ["--force-renderer-accessibility"]);
  t.after(() => chromium.close());
  const { page } = await chromium.open("harness");
  await page.evaluate(
    (reply) => app.command("feed", reply),
    jsonl([create(), set("/", { rows }), components(LIST)]),
  );
  const devtools = await page.context().newCDPSession(page);
  const isRead = async () =>
    (await devtools.send("Accessibility.getFullAXTree")).nodes.some(
      (node) => node.name?.value === "Row 900 here",
    );
  await eventually(isRead, true);
});
