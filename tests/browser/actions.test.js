import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import {
  bind,
  button,
  call,
  check,
  column,
  component,
  components,
  create,
  event,
  field,
  set,
  text,
} from "../support/messages.js";
import { pageTest } from "./fixture.js";

const contexts = async (command) => (await command("actions")).map(({ action }) => action.context);

pageTest(
  "after a reorder, a row's button carries the item that the row now shows",
  async ({ page, show, send, command }) => {
    for (const ids of [["a", "b", "c"], []]) {
      const items = ["Tea", "Jam", "Rye"].map((name, index) => ({ id: ids[index], name }));
      await command("reset");
      await show(
        [
          column("root", { componentId: "row", path: "/items" }),
          column("row", ["name", "Pick"]),
          text("name", bind("name")),
          button("Pick", event("pick", { name: bind("name") })),
        ],
        { items },
      );
      await send(set("/items", [items[1], items[2], items[0]]));
      await page.getByRole("button").nth(1).click();
      assert.deepEqual(await page.locator(".a2ui-column > .a2ui-text").allInnerTexts(), [
        "Jam",
        "Rye",
        "Tea",
      ]);
    }
    assert.deepEqual(await contexts(command), [{ name: "Rye" }, { name: "Rye" }]);
  },
);

pageTest(
  "a double click sends one action while the host holds the surface",
  async ({ page, show, command }) => {
    await show([button("root", event("slow"))]);
    await page.getByRole("button").dblclick();
    assert.deepEqual([await contexts(command), await page.getByRole("button").isDisabled()], [[{}], true]);
    await command("release", "s");
    // With no render between them, as in a webview.
    await page.getByRole("button").evaluate((button) => [button.click(), button.click()]);
    assert.equal((await contexts(command)).length, 2);
  },
);

pageTest(
  "an emptied field stops its button for mouse and keyboard until it is filled",
  async ({ page, show, command }) => {
    const checks = [check("required", { value: bind("/name") }, "Enter a name")];
    await show(
      [
        column("root", ["name", "Go"]),
        field("name", "/name", { checks }),
        button("Go", event("go"), { checks }),
      ],
      { name: "A" },
    );
    const [name, go] = [page.getByLabel("name"), page.getByRole("button")];
    await name.clear();
    await go.click({ force: true });
    await go.press("Enter");
    assert.deepEqual(await contexts(command), []);
    assert.equal(
      await page.locator(`#${await name.getAttribute("aria-describedby")}`).innerText(),
      "Enter a name",
    );
    await name.fill("B");
    await go.press("Enter");
    assert.deepEqual([await contexts(command), await page.getByText("Enter a name").count()], [[{}], 0]);
  },
);

pageTest(
  "openUrl as a value, or with no wrapper, opens nothing",
  async ({ page, show, send, command, outside }) => {
    const open = call("openUrl", { url: "https://example.com/" });
    const list = [
      column("root", ["value", "Bare", "tick"]),
      text("value", open),
      ...button("Bare", open),
      text("tick", bind("/tick")),
    ];
    await show(list);
    await send(components(list), set("/tick", "Again"));
    await page.getByText("Again").waitFor();
    await eventually(
      async () => [...new Set((await command("problems")).map(({ path }) => path))],
      ["/components/1/text", "/components/2/action"],
    );
    assert.deepEqual([outside, page.context().pages().length], [[], 1]);
  },
);

pageTest(
  "each action names its own surface, and carries no other's data",
  async ({ page, send, command }) => {
    const synced = create("synced");
    synced.createSurface.sendDataModel = true;
    await send(synced, create("private"));
    for (const id of ["synced", "private"])
      await send(set("/of", id, id), components(button("root", event("go")), id));
    const sent = [];
    for (const id of ["synced", "private"]) {
      await page.locator(`[data-surface=${id}] button`).click();
      sent.push([
        (await command("actions")).at(-1).action.surfaceId,
        (await command("metadata")).a2uiClientDataModel?.surfaces,
      ]);
    }
    assert.deepEqual(sent, [
      ["synced", { synced: { of: "synced" } }],
      ["private", undefined],
    ]);
  },
);

pageTest(
  "a renderer that returns an error costs its own node until it is resent",
  async ({ page, show, send }) => {
    await show([
      column("root", ["name", "part"]),
      field("name", "/name"),
      component("part", "Fragile", { number: "many" }),
    ]);
    await page.getByRole("img", { name: "Unavailable" }).waitFor();
    await page.getByLabel("name").fill("Kept");
    await send(components([component("part", "Fragile", { number: "42" })]));
    await page.getByText("42").waitFor();
    assert.equal(await page.getByLabel("name").inputValue(), "Kept");
  },
);
