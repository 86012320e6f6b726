// Each control is worked with the keyboard alone.
import assert from "node:assert/strict";
import { violations } from "../support/axe.js";
import { eventually } from "../support/eventually.js";
import { bind, call, check, column, component, event, field, set, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const sent = async (command) => (await command("actions")).map(({ action }) => [action.name, action.context]);
const input = (type, props) => component(type, type, { label: type, value: bind(`/${type}`), ...props });

pageTest("Switch, Rating and Select", async ({ page, show, send, data }) => {
  const options = ["Small", "Large"];
  await show([
    column("root", ["Switch", "Rating", "Select", "toggles"]),
    input("Switch"),
    input("Rating"),
    input("Select", { options }),
    component("toggles", "Select", { label: "Sizes", options, variant: "toggles", value: bind("/sizes") }),
  ]);
  await page.getByRole("switch").waitFor();
  await press(
    page,
    "Tab",
    "Space",
    "Tab",
    "Space",
    "ArrowRight",
    "ArrowRight",
    "Tab",
    "ArrowDown",
    "ArrowDown",
  );
  await press(page, "Tab", "Space", "Tab", "Space");
  await eventually(data, { Switch: true, Rating: 3, Select: "Large", sizes: "Small,Large" });
  assert.ok(await page.getByRole("radio", { name: "3 out of 5" }).isChecked());
  await send(set("/Select", "Small"));
  await eventually(() => page.getByRole("combobox").inputValue(), "Small");
});

pageTest("Autocomplete, inside a Form that Enter submits", async ({ page, show, data, command }) => {
  const checks = [check("required", { value: bind("/Autocomplete") }, "Pick a city")];
  await show([
    component("root", "Form", {
      child: "Autocomplete",
      onSubmit: event("go", { city: bind("/Autocomplete") }),
    }),
    input("Autocomplete", { options: ["Lisbon", "London", "Lyon", "Oslo"], checks }),
  ]);
  const box = page.getByRole("combobox", { name: "Autocomplete" });
  await box.pressSequentially("LO");
  await eventually(() => page.getByRole("option").allInnerTexts(), ["London", "Oslo"]);
  await press(page, "ArrowUp");
  const active = page.getByRole("option", { selected: true, name: "Oslo" });
  assert.equal(await active.getAttribute("id"), await box.getAttribute("aria-activedescendant"));
  assert.deepEqual(await violations(page, ".a2ui-surface"), []);
  await press(page, "ArrowDown", "Enter");
  await eventually(() => box.inputValue(), "London");
  assert.deepEqual([await box.getAttribute("aria-expanded"), await sent(command)], ["false", []]);
  await press(page, "Enter");
  await eventually(() => sent(command), [["go", { city: "London" }]]);

  await box.fill("");
  await press(page, "Escape");
  await eventually(() => page.getByRole("option").count(), 0);
  assert.equal(
    await page.getByText("Pick a city").getAttribute("id"),
    await box.getAttribute("aria-describedby"),
  );
  await box.click();
  await page.getByRole("option", { name: "Lyon" }).click();
  await eventually(data, { Autocomplete: "Lyon" });
});

pageTest("Accordion, whose rows keep apart", async ({ page, show }) => {
  const items = ["a", "b", "c"].map((title) => ({ title, child: "body" }));
  await show(
    [
      column("root", { componentId: "row", path: "/rows" }),
      component("row", "Accordion", { items }),
      text("body", "inside"),
    ],
    { rows: [1, 2] },
  );
  const open = () => page.locator("details[open] > summary").allInnerTexts();
  await page.locator("summary").first().waitFor();
  await press(page, "Tab", "Enter", "ArrowUp", "Space");
  await eventually(open, ["c"]);
  await press(page, "Tab", "ArrowDown", "Enter", "End");
  await eventually(open, ["c", "b"]);
  assert.equal(await focused(page), "c");
  const ids = await page.evaluate(() => [...document.querySelectorAll("[id]")].map(({ id }) => id));
  assert.equal(new Set(ids).size, ids.length);
});

pageTest("Chip, Dialog and Choices", async ({ page, show, data, command }) => {
  await show([
    column("root", ["open", "dialog", "choices"]),
    component("open", "Chip", {
      label: "Open",
      action: { functionCall: call("setData", { path: "/open", value: true }) },
    }),
    component("dialog", "Dialog", { open: bind("/open"), title: "Details", child: "note" }),
    field("note", "/note"),
    component("choices", "Choices", { options: ["Yes", "No"] }),
  ]);
  await page.getByText("Open").waitFor();
  await press(page, "Tab", "Enter");
  await page.getByRole("dialog", { name: "Details" }).waitFor();
  assert.deepEqual(await violations(page, ".a2ui-surface"), []);
  await press(page, "Tab", "x", "Escape");
  await eventually(data, { open: false, note: "x" });
  await eventually(() => focused(page), "Open");
  await press(page, "Tab", "Tab", "Enter");
  await eventually(() => sent(command), [["message", { text: "No" }]]);
});

pageTest(
  "a Table of 10,000 rows sorts, pages and acts on the row shown",
  async ({ page, show, send, command }) => {
    const rows = Array.from({ length: 10_000 }, (_, index) => ({ n: (index * 7919) % 10_000 }));
    const rowActions = [{ label: "Open", action: event("open", { n: bind("n") }) }];
    const columns = [{ key: "n", type: "number" }];
    await show([component("root", "Table", { rows: bind("/rows"), columns, pageSize: 2, rowActions })], {
      rows,
    });
    const cells = () => page.locator("td[data-numeric]").allInnerTexts();
    await eventually(cells, ["0", "7,919"]);
    await press(page, "Tab", "Tab", "Enter", "Enter");
    await eventually(cells, ["9,999", "9,998"]);
    assert.equal(await page.locator("th").first().getAttribute("aria-sort"), "descending");
    await press(page, "Tab", "Tab", "Tab", "Tab", "Enter");
    await page.getByText("3–4 of 10,000").waitFor();
    await press(page, "Shift+Tab", "Shift+Tab", "Enter");
    await eventually(() => sent(command), [["open", { n: 9996 }]]);
    await send(set("/rows", [{ n: 1 }]));
    await eventually(cells, ["1"]);
    assert.equal(
      await page
        .locator("td")
        .first()
        .evaluate((cell) => getComputedStyle(cell).textAlign),
      "end",
    );
  },
);

const DAYS = ["Mon", "Tue", "Wed"].map((day, index) => ({ day, visits: 10 * (index + 1), sales: index + 1 }));

for (const [type, first, last, corner] of [
  ["LineChart", "Mon Visits 10 Sales 1", "Wed Visits 30 Sales 3", [0.95, 0.5]],
  ["BarChart", "Mon Visits 10 Sales 1", "Wed Visits 30 Sales 3", [0.95, 0.5]],
  ["SparkLineChart", "Mon Visits 10 Sales 1", "Wed Visits 30 Sales 3", [0.95, 0.5]],
  ["ScatterChart", "Mon Visits 10 Sales 1", "Wed Visits 30 Sales 3", [0.95, 0.05]],
  ["PieChart", "Mon 17% 10", "Wed 50% 30", [0.2, 0.5]],
])
  pageTest(
    `a ${type}'s tooltip follows keys, the pointer and a finger`,
    async ({ page, show }) => {
      await show([component("root", type, { data: DAYS })]);
      const tooltip = async () =>
        (await page.locator(".a2ui-tooltip").allInnerTexts()).join().replace(/\s+/g, " ");
      const { x, y, width, height } = await page.getByRole("slider").boundingBox();
      await press(page, "Tab");
      await eventually(tooltip, first);
      await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
      await eventually(tooltip, last);
      assert.match(await page.getByRole("slider").getAttribute("aria-valuetext"), /^Wed: .*30/);
      await press(page, "Escape");
      await eventually(tooltip, "");

      const point = [x + width * corner[0], y + height * corner[1]];
      await page.mouse.move(...point);
      await eventually(tooltip, last);
      await page.mouse.move(0, 600);
      await eventually(tooltip, "");
      await page.touchscreen.tap(...point);
      await eventually(tooltip, last);
    },
    { hasTouch: true },
  );
