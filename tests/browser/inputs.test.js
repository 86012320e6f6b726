import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import {
  bind,
  button,
  check,
  column,
  component,
  components,
  create,
  event,
  field,
  remove,
  set,
  text,
} from "../support/messages.js";
import { pageTest } from "./fixture.js";

pageTest(
  "a form with no version or catalog id waits for a name, then sends it",
  async ({ page, command }) => {
    await command(
      "feed",
      `{"createSurface":{"surfaceId":"s1"}}
{"updateComponents":{"surfaceId":"s1","components":[
 {"id":"root","component":"Column","children":["title","name","go"]},
 {"id":"title","component":"Text","text":"Book a table","variant":"h4"},
 {"id":"name","component":"TextField","label":"Your name","value":{"path":"/name"}},
 {"id":"goText","component":"Text","text":"Book"},
 {"id":"go","component":"Button","child":"goText","action":{"event":{"name":"confirm","context":{"name":{"path":"/name"}}}},
  "checks":[{"condition":{"call":"required","args":{"value":{"path":"/name"}}},"message":"Enter a name"}]}]}}`,
    );
    await command("finish");
    await page.getByRole("heading", { name: "Book a table", level: 4 }).waitFor();
    const go = page.getByRole("button", { name: "Book" });
    assert.ok(await go.isDisabled());
    assert.equal(
      await page.locator(`#${await go.getAttribute("aria-describedby")}`).innerText(),
      "Enter a name",
    );

    await page.getByLabel("Your name").pressSequentially("Zoë");
    await go.click();
    const [{ version, action }, ...others] = await command("actions");
    const { timestamp, ...rest } = action;
    assert.deepEqual(rest, {
      name: "confirm",
      surfaceId: "s1",
      sourceComponentId: "go",
      context: { name: "Zoë" },
    });
    assert.ok(Math.abs(Date.parse(timestamp) - Date.now()) < 60_000);
    assert.deepEqual([version, others, await command("problems")], ["v0.9", [], []]);
  },
);

pageTest("focus, caret and text survive the agent's updates", async ({ page, show, send, data }) => {
  await show([column("root", ["name"]), field("name", "/name")], { name: "ad" });
  const name = page.getByLabel("name");
  await name.press("End");
  await name.press("ArrowLeft");
  await page.keyboard.type("b");
  await send(
    set("/other", 1),
    components([
      column("root", ["above", "name"]),
      text("above", "new"),
      field("name", "/name", { checks: [] }),
    ]),
  );
  await page.keyboard.type("c");
  assert.deepEqual([await name.inputValue(), (await data()).name], ["abcd", "abcd"]);
});

for (const variant of ["shortText", "longText"]) {
  pageTest(
    `the agent can replace an edited ${variant} field, and clear it twice`,
    async ({ page, show, send }) => {
      await show([field("root", "/text", { variant })]);
      const input = page.getByRole("textbox");
      for (const value of ["replaced", "", ""]) {
        await input.pressSequentially("typed");
        await send(set("/text", value));
        await eventually(() => input.inputValue(), value);
      }
    },
  );
}

pageTest(
  "an unbound field keeps its text, and a recreated surface starts clean",
  async ({ page, show, send }) => {
    const unbound = (label) => component("root", "TextField", { label });
    await show([unbound("first")]);
    await page.getByLabel("first").pressSequentially("mine");
    await send(components([unbound("second")]));
    assert.equal(await page.getByLabel("second").inputValue(), "mine");
    await send(remove(), create(), components([unbound("third")]));
    assert.equal(await page.getByLabel("third").inputValue(), "");
  },
);

pageTest("a composition is not interrupted by a write", async ({ page, show, send, data }) => {
  await show([field("root", "/text")]);
  await page.getByRole("textbox").focus();
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await send(set("/text", "agent"));
  await ime.send("Input.insertText", { text: "日本" });
  assert.deepEqual([await page.getByRole("textbox").inputValue(), await data()], ["日本", { text: "日本" }]);
});

pageTest("a number is typed without being rewritten", async ({ page, show, data }) => {
  await show([field("root", "/n", { variant: "number" })], { n: 7 });
  await page.getByRole("spinbutton").selectText();
  await page.keyboard.type("-0.50");
  assert.deepEqual(await data(), { n: "-0.50" });
});

pageTest("a field's first message shows once it is touched, tied to the field", async ({ page, show }) => {
  const value = bind("/code");
  const checks = [check("required", { value }, "Needed"), check("length", { value, min: 3 }, "Too short")];
  await show([
    field("root", "/code", {
      checks,
      validationRegexp: String.raw`^[\d]+\D?$`,
      accessibility: { label: "Door code" },
    }),
  ]);
  const input = page.getByRole("textbox", { name: "Door code" });
  const message = () =>
    input.evaluate((element) => element.ariaDescribedByElements?.[0]?.textContent ?? element.ariaInvalid);
  assert.equal(await message(), null);
  await input.focus();
  await input.blur();
  assert.equal(await message(), "Needed");
  for (const [typed, expected] of [
    ["1", "Too short"],
    ["١٢٣", "This is not in the expected format"],
    ["123", null],
  ]) {
    await input.fill(typed);
    assert.equal(await message(), expected);
  }
});

pageTest("a pattern that is too much work is reported, and not enforced", async ({ page, show, command }) => {
  await show([field("root", "/code", { validationRegexp: "(a?){1000}b" })]);
  await page.getByRole("textbox").fill("a".repeat(9000));
  await eventually(async () => (await command("problems")).length, 1);
  assert.match((await command("problems"))[0].message, /`work`/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

pageTest("a checkbox follows the data when its tick is undone at once", async ({ page, show, data }) => {
  await show([component("root", "CheckBox", { label: "Agree", value: bind("/agree") })], { agree: false });
  await page.getByLabel("Agree").check();
  assert.deepEqual(await data(), { agree: true });
  await page.getByLabel("Agree").evaluate(
    (box, undo) => {
      box.click();
      app.command("feed", undo);
    },
    JSON.stringify(set("/agree", true)),
  );
  await eventually(() => page.getByLabel("Agree").isChecked(), true);
});

const options = ["Red", "Green", "Grey"].map((label) => ({ label, value: label.toLowerCase() }));

pageTest("radio groups in different rows keep their own choice", async ({ page, show, data }) => {
  const picker = component("row", "ChoicePicker", { label: bind("name"), options, value: bind("colour") });
  await show([column("root", { componentId: "row", path: "/rows" }), picker], {
    rows: [{ name: "Hat" }, { name: "Coat" }],
  });
  await page.getByRole("radiogroup", { name: "Hat" }).getByLabel("Red").check();
  await page.getByRole("radiogroup", { name: "Coat" }).getByLabel("Red").check();
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(
    (await data()).rows.map((row) => row.colour),
    [["red"], ["green"]],
  );
  assert.equal(await page.getByRole("radio", { checked: true }).count(), 2);
});

pageTest("filtering chips keeps the choices that it hides", async ({ page, show, data }) => {
  const props = {
    options,
    value: bind("/colours"),
    variant: "multipleSelection",
    displayStyle: "chips",
    filterable: true,
  };
  await show([component("root", "ChoicePicker", props)], { colours: ["red", "green"] });
  await page.getByRole("searchbox").fill("GRE");
  assert.equal(await page.getByRole("checkbox").count(), 2);
  await page.getByLabel("Grey").check();
  await page.getByLabel("Green").uncheck();
  assert.deepEqual(await data(), { colours: ["red", "grey"] });
});

pageTest("sliders start at their value and write numbers", async ({ page, show, data }) => {
  const slider = (id, max) => component(id, "Slider", { label: id, max, value: bind(`/${id}`) });
  await show([column("root", ["mix", "size"]), slider("mix", 1), slider("size", 1000)], {
    mix: 0.35,
    size: 750,
  });
  for (const [id, start] of [
    ["mix", "0.35"],
    ["size", "750"],
  ]) {
    assert.equal(await page.getByRole("slider", { name: id }).inputValue(), start);
    await page.getByRole("slider", { name: id }).press("ArrowRight");
  }
  assert.deepEqual(await data(), { mix: 0.36, size: 751 });
});

for (const [timezoneId, day, hour, at] of [
  ["Asia/Tokyo", "2027-07-16", "15:30", "2027-07-31T14:15:00-07:00"],
  ["America/Los_Angeles", "2027-07-15", "23:30", "2027-08-01T06:15:00-07:00"],
]) {
  const dates = async ({ page, show, data }) => {
    const input = (id, path, props) =>
      component(id, "DateTimeInput", { label: id, value: bind(path), ...props });
    await show(
      [
        column("root", ["day", "hour", "both", "birthday"]),
        input("day", "/at", { enableDate: true, min: "2027-01-01" }),
        input("hour", "/at", { enableTime: true }),
        input("both", "/local", { enableDate: true, enableTime: true }),
        input("birthday", "/date", { enableDate: true }),
      ],
      { at: "2027-07-15T23:30:00-07:00", local: "2027-02-01T08:00", date: "1990-01-01" },
    );
    const values = await page.locator("input").evaluateAll((inputs) => inputs.map((each) => each.value));
    assert.deepEqual(values, [day, hour, "2027-02-01T08:00", "1990-01-01"]);
    assert.equal(await page.locator("input").first().getAttribute("min"), "2027-01-01");
    await page.getByLabel("day", { exact: true }).fill("");
    await page.getByLabel("day", { exact: true }).fill("2027-08-01");
    await page.getByLabel("hour").fill("06:15");
    await page.getByLabel("birthday").fill("1991-12-31");
    assert.deepEqual(await data(), {
      at,
      local: "2027-02-01T08:00",
      date: "1991-12-31",
    });
  };
  pageTest(`in ${timezoneId}, an instant shows on the local clock and keeps its offset`, dates, {
    timezoneId,
  });
}

pageTest("a click straight after a keystroke carries that keystroke", async ({ page, show, command }) => {
  await show([
    column("root", ["name", "Go"]),
    field("name", "/name"),
    button("Go", event("go", { name: bind("/name") })),
  ]);
  await page.getByLabel("name").evaluate((input) => {
    input.value = "last";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    document.querySelector(".a2ui-button").click();
  });
  assert.deepEqual((await command("actions"))[0].action.context, { name: "last" });
});
