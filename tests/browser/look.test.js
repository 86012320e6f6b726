import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { eventually } from "../support/eventually.js";
import { bind, button, check, column, component, event, field, set, text } from "../support/messages.js";
import { PHONE } from "../support/phone.js";
import { pageTest } from "./fixture.js";

const style = (page, selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, property) => getComputedStyle(element)[property], name);

pageTest(
  "the manual lists every variable, and the stylesheet touches nothing of the host's",
  async ({ page, show }) => {
    await show([text("root", "inside")]);
    await page.getByText("inside").waitFor();
    const sheet = await page.locator("style[href=dioxus-a2ui]").textContent();
    const manual = await readFile(new URL("../../docs/theming.md", import.meta.url), "utf8");
    const names = (source) => [...new Set(source.match(/--a2ui-[a-z-]*[a-z]/g))].sort();
    assert.deepEqual(names(manual), names(sheet));

    const [before, after] = await page.evaluate(() => {
      const tags =
        "a button input select textarea table th td h1 p ul li dialog details summary progress svg figure".split(
          " ",
        );
      const own = tags.map((tag) => document.body.appendChild(document.createElement(tag)));
      own[0].dataset.tone = "error";
      const read = () => own.map((element) => [...element.computedStyleMap()].join());
      const styled = read();
      document.querySelector("style[href=dioxus-a2ui]").remove();
      return [styled, read()];
    });
    assert.deepEqual(before, after);
  },
);

pageTest("the manual's shadcn and Material themes restyle a surface", async ({ page, show }) => {
  await show(button("root", event("go"), { variant: "primary" }));
  const manual = await readFile(new URL("../../docs/theming.md", import.meta.url), "utf8");
  const themes = [...manual.matchAll(/```css\n([^`]*)```/g)].map(([, rules]) => rules);
  const tokens = ":root { --primary: rgb(1, 2, 3); --md-sys-color-primary: rgb(4, 5, 6) }";
  for (const [index, expected] of ["rgb(1, 2, 3)", "rgb(4, 5, 6)"].entries()) {
    await page.addStyleTag({ content: tokens + themes[index] });
    assert.equal(await style(page, ".a2ui-button", "backgroundColor"), expected);
  }
});

pageTest(
  "on a phone a Modal is a bottom sheet, and checks pick the keyboard",
  async ({ page, show }) => {
    const checks = [check("email", { value: bind("/email") }, "Enter an email")];
    await show([
      component("root", "Modal", { trigger: "Open", content: "Email" }),
      button("Open", event("open")),
      field("Email", "/email", { checks }),
    ]);
    await page.getByText("Open").tap();
    const { x, y, width, height } = await page.getByRole("dialog").boundingBox();
    assert.deepEqual([x, width, Math.round(y + height)], [0, 320, 640]);
    assert.equal(await page.getByLabel("Email").getAttribute("inputmode"), "email");
  },
  PHONE,
);

pageTest("what is below a chart stays put when its data arrives", async ({ page, show, send }) => {
  const charts = ["LineChart", "BarChart", "PieChart", "SparkLineChart"];
  await show([
    column("root", [...charts, "below"]),
    charts.map((type) => component(type, type, { data: bind("/rows") })),
    text("below", "below"),
  ]);
  const before = await page.getByText("below").boundingBox();
  await send(
    set("/rows", [
      { day: "Mon", n: 1 },
      { day: "Tue", n: 2 },
    ]),
  );
  await eventually(() => page.getByRole("slider").count(), 4);
  assert.deepEqual(await page.getByText("below").boundingBox(), before);
});

pageTest("reduced motion stops animation, and forced colours keep states apart", async ({ page, show }) => {
  const chips = component("chips", "Select", { options: ["a", "b"], value: "a", variant: "chips" });
  await show([column("root", ["busy", "chips", "late"]), component("busy", "Progress"), chips]);
  const moving = () => page.evaluate(() => document.getAnimations().length);
  await eventually(moving, 2);
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  await eventually(moving, 0);
  const [chosen, other] = await Promise.all(
    [":has(:checked)", ":not(:has(:checked))"].map((state) => style(page, `.a2ui-option${state}`, "color")),
  );
  assert.notEqual(chosen, other);
});
