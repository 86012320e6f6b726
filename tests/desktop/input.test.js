import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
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
  jsonl,
  remove,
  set,
  text,
} from "../support/messages.js";
import { openWindow } from "./window.js";

function windowTest(name, list, body) {
  test(name, { timeout: 120_000 }, async (t) => {
    const window = await openWindow(t, "surface");
    const send = (...messages) => window.command("feed", jsonl(messages));
    await send(create(), components(list.flat()));
    const holds = (selector, value) => eventually(() => window.property(selector, "value"), value);
    await body({ ...window, send, holds, data: () => window.command("data", "s") });
  });
}

windowTest(
  "the caret, a selection and the text outlast updates that come while typing",
  [column("root", ["name"]), field("name", "/name"), text("tick", bind("/tick"))],
  async ({ click, type, press, send, holds, data, evaluate, exists }) => {
    await send(set("/name", "ad"));
    await holds("input", "ad");
    await click("input");
    await press("Left");
    const typing = type("b".repeat(60));
    for (let tick = 0; tick < 30; tick++) {
      await send(
        set("/tick", tick),
        components([
          field("name", "/name", { label: `Name ${tick}` }),
          column("root", tick % 2 ? ["tick", "name"] : ["name"]),
        ]),
      );
    }
    await typing;
    const name = `a${"b".repeat(60)}d`;
    await eventually(data, { name, tick: 29 });
    await press("shift+Left");
    await send(components([column("root", ["rule", "name"]), component("rule", "Divider")]));
    await eventually(() => exists("hr"), true);
    const focused =
      "(({ value, selectionStart, selectionEnd }) => [value, selectionStart, selectionEnd])(document.activeElement)";
    await eventually(() => evaluate(focused), [name, 60, 61]);
    await send(set("/name", "From the agent"));
    await holds("input", "From the agent");
  },
);

windowTest(
  "an unbound field, half a number, a composed letter and a costly pattern keep what was typed",
  [
    column("root", ["unbound", "number", "costly"]),
    component("unbound", "TextField", { label: "Unbound", variant: "longText" }),
    field("number", "/number", { variant: "number" }),
    field("costly", "/costly", {
      checks: [check("regex", { value: bind("/costly"), pattern: "^(a+)+$" }, "No")],
    }),
  ],
  async ({ click, type, press, send, holds, data, property }) => {
    await click("textarea");
    await type("caf");
    await press("dead_acute");
    await send(components([component("unbound", "TextField", { label: "Resent", variant: "longText" })]));
    await eventually(() => property(".a2ui-label", "textContent"), "Resent");
    await press("e");
    await holds("textarea", "café");
    await click("[type=number]");
    await type("-0.50");
    await holds("[type=number]", "-0.50");
    const costly = `${"a".repeat(40)}!`;
    await click("[type=text]");
    await type(costly);
    await eventually(data, { number: "-0.50", costly });
    await eventually(() => property(".a2ui-error", "textContent"), "No");
    await holds("textarea", "café");
  },
);

windowTest(
  "an edit survives the rest of its reply",
  [],
  async ({ command, click, type, holds, exists, data }) => {
    const reply = jsonl([
      create(),
      components([column("root", ["name", "rule"]), field("name", "/name"), component("rule", "Divider")]),
    ]);
    await command("reset");
    await command("grow", reply.slice(0, -20));
    await click("input");
    await type("Early");
    await holds("input", "Early");
    await command("grow", reply);
    await eventually(() => exists("hr"), true);
    await holds("input", "Early");
    assert.deepEqual(await data(), { name: "Early" });
  },
);

windowTest(
  "a modal opens by keyboard, holds focus, outlasts an update, and leaves nothing behind",
  [
    column("root", ["behind", "modal"]),
    field("behind", "/behind"),
    component("modal", "Modal", { trigger: "Open", content: "inside" }),
    button("Open", event("opened")),
    field("inside", "/inside"),
  ],
  async ({ click, press, send, exists, evaluate, property }) => {
    await evaluate(
      'document.querySelector("#main").style.cssText = "overflow: hidden; height: 9em; transform: scale(1)"',
    );
    await click("input");
    await eventually(() => exists("input:focus"), true);
    await press("Tab");
    await press("Return");
    await eventually(() => exists(":modal input"), true);
    assert.equal(await evaluate("document.elementFromPoint(5, 900).tagName"), "DIALOG");
    for (let count = 0; count < 5; count++) {
      await press("Tab");
      assert.equal(await exists(".a2ui-surface :focus:not(dialog, dialog *)"), false);
    }
    await send(components([field("inside", "/inside", { label: "Updated" })]));
    await eventually(() => property(":modal .a2ui-label", "textContent"), "Updated");
    await click(":modal input");
    await eventually(() => exists(":modal input:focus"), true);
    await press("Escape");
    await eventually(() => exists(".a2ui-trigger :focus"), true);
    await press("Return");
    await eventually(() => exists(":modal"), true);
    await send(remove());
    await eventually(() => evaluate("document.elementFromPoint(5, 900).tagName"), "HTML");
    assert.equal(await evaluate("getComputedStyle(document.documentElement).overflowY"), "visible");
  },
);

const catalog = JSON.parse(await readFile(new URL("../../catalog/basic-v0.9.json", import.meta.url)));
const icons = JSON.parse(JSON.stringify(catalog.components.Icon).match(/"enum":(\[[^\]]*\])/)[1]);

windowTest(
  "every icon is drawn with nothing fetched, and an unknown name gets a neutral one",
  [column("root", { componentId: "icon", path: "/names" }), component("icon", "Icon", { name: bind(".") })],
  async ({ send, evaluate }) => {
    await send(set("/names", [...icons, "noSuchIcon"]));
    const drawn =
      '[...document.querySelectorAll(".a2ui-icon svg")].filter((icon) => icon.getBBox().width > 0).length';
    await eventually(() => evaluate(drawn), 60);
    const column = 'document.querySelector(".a2ui-column")';
    assert.deepEqual(await evaluate(`[${column}.textContent.trim(), getComputedStyle(${column}).display]`), [
      "",
      "flex",
    ]);
    assert.deepEqual(
      await evaluate(
        'performance.getEntriesByType("resource").filter(({ name }) => name.startsWith("http"))',
      ),
      [],
    );
  },
);
