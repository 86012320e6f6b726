import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { after } from "node:test";
import { violations } from "../support/axe.js";
import { ask, connect } from "../support/chat.js";
import { eventually } from "../support/eventually.js";
import { jsonl } from "../support/messages.js";
import { siteTest } from "./fixture.js";

const element = (type, props, rest) => ({ type, props, ...rest });
const button = (label, press, rest) => element("Button", { label }, { on: { press }, ...rest });
const input = (label, path, props) => element("Input", { label, value: { $bindState: path }, ...props });
const stack = (children, rest) => element("Stack", {}, { children, ...rest });
const patches = (elements, state = {}) =>
  jsonl([
    { op: "add", path: "/root", value: "main" },
    ...Object.entries(elements).map(([key, value]) => ({ op: "add", path: `/elements/${key}`, value })),
    { op: "add", path: "/state", value: state },
  ]);

const SIGN_UP = patches({
  main: element("Card", { title: "Sign up" }, { children: ["email", "plan", "news", "send"] }),
  email: input("Email", "/form/email", { checks: [{ type: "email", message: "That is no address" }] }),
  plan: element("Select", { label: "Plan", options: ["Free", "Pro"], value: { $bindState: "/form/plan" } }),
  news: element("Checkbox", { label: "News", checked: { $bindState: "/form/news" } }),
  send: button("Join", { action: "submit", params: { values: { $state: "/form" } } }),
});

const add = {
  action: "pushState",
  params: {
    statePath: "/todos",
    value: { id: "$id", title: { $state: "/draft" } },
    clearStatePath: "/draft",
  },
};
const remove = { action: "removeState", params: { statePath: "/todos", index: { $index: true } } };
const TO_DO = patches(
  {
    main: stack(["draft", "add", "list"]),
    draft: { ...input("Task", "/draft"), on: { submit: add } },
    add: button("Add", add),
    list: stack(["done", "remove"], { repeat: { statePath: "/todos", key: "id" } }),
    done: element("Checkbox", { label: { $item: "title" }, checked: { $bindItem: "done" } }),
    remove: button({ $template: `Remove \${title}` }, remove),
  },
  { todos: [{ id: "1", title: "Milk" }] },
);

const turns = [];
const agent = createServer(async (request, response) => {
  response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
  if (request.method !== "POST") return response.end();
  const turn = await json(request);
  turns.push(turn);
  const spec = { form: SIGN_UP, list: TO_DO }[turn.text];
  response.setHeader("content-type", "text/plain");
  response.end(spec ? `Here you are.\n\`\`\`spec\n${spec}\`\`\`\n` : "Welcome aboard.");
}).listen(0, "127.0.0.1");
await once(agent, "listening");
after(() => agent.close());

async function open(page, question) {
  turns.length = 0;
  await connect(page, "HTTP", `http://127.0.0.1:${agent.address().port}/`);
  await ask(page, question);
}

siteTest("chat", "a spec's form sends what was typed as the next turn", async ({ page }) => {
  await open(page, "form");
  await page.getByLabel("Email").pressSequentially("zoe@example");
  await page.getByText("That is no address").waitFor();
  await page.getByLabel("Email").pressSequentially(".com");
  await page.getByLabel("Plan").selectOption("Pro");
  await page.getByLabel("News").check();
  await page.getByRole("button", { name: "Join" }).dblclick();
  await page.getByText("Welcome aboard.").waitFor();
  assert.deepEqual(
    turns.flatMap((turn) => turn.messages).map(({ action }) => [action.name, action.context]),
    [["submit", { values: { email: "zoe@example.com", plan: "Pro", news: true } }]],
  );
});

siteTest("chat", "a spec's to-do list adds and removes rows with no agent", async ({ page }) => {
  const rows = () =>
    page
      .getByRole("checkbox")
      .evaluateAll((boxes) => boxes.map((box) => [box.labels[0].textContent, box.checked]));
  await open(page, "list");
  await page.getByLabel("Task").fill("Tea");
  await page.getByRole("button", { name: "Add" }).click();
  await eventually(() => page.getByLabel("Task").inputValue(), "");
  await page.getByLabel("Task").fill("Rice");
  await page.getByLabel("Task").press("Enter");
  await page.getByLabel("Rice").check();
  await page.getByRole("button", { name: "Remove Tea" }).click();
  await eventually(rows, [
    ["Milk", false],
    ["Rice", true],
  ]);
  assert.equal(turns.length, 1);
});

const pasted = (name, elements, state, body) =>
  siteTest("gallery", name, async ({ page }) => {
    await page.getByLabel("Agent output").fill(JSON.stringify({ root: "main", elements, state }, null, 2));
    const [preview, actions, problems] = ["Preview", "Actions", "Problems"].map((name) =>
      page.getByRole("region", { name }),
    );
    const sent = async () =>
      (await actions.locator("pre").allInnerTexts()).map((text) => JSON.parse(text).action.context);
    await body({ page, preview, sent });
    assert.deepEqual(await problems.locator("pre").allInnerTexts(), []);
  });

pasted(
  "the gallery takes a pasted spec, whose action waits to be confirmed",
  {
    main: button("Wipe", { action: "wipe", confirm: { title: `Wipe \${/disk}?`, message: "It is final." } }),
  },
  { disk: "the disk" },
  async ({ page, preview, sent }) => {
    const [wipe, dialog] = [
      preview.getByRole("button", { name: "Wipe" }),
      page.getByRole("dialog", { name: "Wipe the disk?" }),
    ];
    await wipe.click();
    await dialog.getByText("It is final.").waitFor();
    assert.deepEqual(await violations(page, "dialog"), []);
    // The focus starts on a button that declines, so that a held key cannot agree.
    await page.keyboard.press("Enter");
    await dialog.waitFor({ state: "detached" });
    assert.ok(await wipe.evaluate((button) => button === document.activeElement));
    for (const decline of [() => page.keyboard.press("Escape"), () => dialog.getByText("Cancel").click()]) {
      await wipe.click();
      await dialog.waitFor();
      await decline();
      await dialog.waitFor({ state: "detached" });
    }
    assert.deepEqual(await sent(), []);
    await wipe.click();
    await dialog.getByText("Confirm").click();
    await eventually(sent, [{}]);
  },
);

pasted(
  "a spec's tabs, pages, dialog and popover work",
  {
    main: element(
      "Tabs",
      { tabs: ["One", "Two"].map((label) => ({ label, value: label })), value: { $bindState: "/tab" } },
      { children: ["pages", "more", "open", "sheet"] },
    ),
    pages: element(
      "Pagination",
      { totalPages: 2, page: { $bindState: "/page" } },
      { on: { change: { action: "turn", params: { page: { $state: "/page" } } } } },
    ),
    more: element("Popover", { trigger: "More", content: "Small print" }),
    open: button(
      "Open",
      { action: "setState", params: { statePath: "/open", value: true } },
      { visible: { $state: "/tab", eq: "Two" } },
    ),
    sheet: element("Drawer", { title: "Sheet", openPath: "/open" }),
  },
  { tab: "One" },
  async ({ page, preview, sent }) => {
    const forward = preview.getByRole("button", { name: "arrow forward" });
    await forward.click();
    await eventually(sent, [{ page: 2 }]);
    assert.ok(await forward.isDisabled());
    await preview.getByRole("button", { name: "More" }).click();
    await page.getByRole("dialog").getByText("Small print").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await preview.getByRole("button", { name: "Open" }).count(), 0);
    await preview.getByLabel("Two").click();
    await preview.getByRole("button", { name: "Open" }).click();
    await page.getByRole("dialog", { name: "Sheet" }).waitFor();
  },
);

const CHECKS = [
  ["required", {}, " ", "a"],
  ["requiredIf", { field: { $state: "/other" } }, " ", "a"],
  ["minLength", { min: 2 }, "a", "ab"],
  ["maxLength", { max: 1 }, "ab", "a"],
  ["pattern", { pattern: "^\\d+$" }, "a", "12"],
  ["min", { min: 5 }, "4", "5"],
  ["max", { max: 5 }, "6", "5"],
  ["numeric", {}, "a", "1.5"],
  ["url", {}, "example", "https://example.com"],
  ["matches", { other: { $state: "/other" } }, "8", "7"],
  ["equalTo", { other: { $state: "/other" } }, "8", "7"],
  ["lessThan", { other: { $state: "/other" } }, "7", "6"],
  ["greaterThan", { other: { $state: "/other" } }, "7", "8"],
];
pasted(
  "each of json-render's checks fails and passes",
  Object.fromEntries([
    ["main", stack(CHECKS.map(([type]) => type))],
    ...CHECKS.map(([type, args]) => [
      type,
      input(type, `/${type}`, { checks: [{ type, args, message: type }] }),
    ]),
  ]),
  { other: "7" },
  async ({ preview }) => {
    const errors = () => preview.getByRole("alert").allInnerTexts();
    for (const [type, , wrong, right] of CHECKS) {
      await preview.getByLabel(type, { exact: true }).fill(wrong);
      await eventually(errors, [type]);
      await preview.getByLabel(type, { exact: true }).fill(right);
      await eventually(errors, []);
    }
  },
);
