import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { showingAddresses, UNSAFE_ADDRESSES } from "../support/addresses.js";
import { eventually } from "../support/eventually.js";
import {
  button,
  call,
  column,
  component,
  components,
  create,
  event,
  field,
  jsonl,
  set,
  text,
} from "../support/messages.js";
import { LONG_TEXT } from "../support/texts.js";
import { openWindow } from "./window.js";

const options = { timeout: 120_000 };
const show = (window, list) => window.command("feed", jsonl([create(), components(list.flat())]));

test("a conversation, in which 200 characters typed 4 ms apart all arrive", options, async (t) => {
  const window = await openWindow(t, "chat");
  await window.evaluate(`void new MutationObserver(() => {
    globalThis.sawHalfACard ||= document.querySelector(".a2ui-field ~ .a2ui-skeleton") !== null;
  }).observe(document.body, { childList: true, subtree: true })`);
  await window.click(".composer input");
  await window.type("Book a table");
  await window.press("Return");
  await eventually(() => window.property(".a2ui-button", "disabled"), true);
  assert.deepEqual(
    [await window.evaluate("sawHalfACard"), await window.property(".composer input", "value")],
    [true, ""],
  );

  await window.click(".a2ui-input[type=text]");
  await window.type("Lindqvist");
  // WebKit queues keys and clicks apart, so a click could overtake the last of them.
  await eventually(() => window.property(".a2ui-input[type=text]", "value"), "Lindqvist");
  await window.click("textarea");
  await window.type(LONG_TEXT);
  await eventually(() => window.property("textarea", "value"), LONG_TEXT);
  await window.click(".a2ui-button:enabled");

  await eventually(
    () => window.property("[data-surface=confirmation] .a2ui-caption", "textContent"),
    LONG_TEXT,
  );
  assert.equal(await window.property("[data-surface=confirmation] h3", "textContent"), "Table for Lindqvist");
});

test("a one-line field takes fast typing, and the agent can clear it twice", options, async (t) => {
  const window = await openWindow(t, "surface");
  await show(window, [field("root", "/text")]);
  await window.click("input");
  for (const typed of [LONG_TEXT, "again"]) {
    await window.type(typed);
    await eventually(() => window.command("data", "s"), { text: typed });
    assert.equal(await window.property("input", "value"), typed);
    await window.command("feed", jsonl([set("/text", "")]));
    await eventually(() => window.property("input", "value"), "");
  }
});

test("a modal opens and closes, and tabs move by arrow key", options, async (t) => {
  const window = await openWindow(t, "surface");
  const tabs = component("tabs", "Tabs", { tabs: ["a", "b"].map((id) => ({ title: id, child: id })) });
  await show(window, [
    component("root", "Modal", { trigger: "Open", content: "tabs" }),
    button("Open", event("opened")),
    tabs,
    text("a", "first"),
    text("b", "second"),
  ]);
  await window.click(".a2ui-button");
  await window.click(":modal [role=tab]");
  await window.press("Right");
  await eventually(() => window.evaluate("document.activeElement.textContent"), "b");
  assert.equal(await window.property("[role=tabpanel]", "textContent"), "second");
  await window.click(".a2ui-close");
  await eventually(() => window.exists(":modal"), false);
});

test("safe links reach the system's browser once, and the app stays put", options, async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "dioxus-a2ui-"));
  t.after(() => rm(folder, { recursive: true }));
  const [browser, log] = [join(folder, "browser"), join(folder, "opened")];
  await writeFile(browser, `#!/bin/sh\necho "$1" >> "${log}"\n`, { mode: 0o755 });
  const opened = () => readFile(log, "utf8").catch(() => "");

  const window = await openWindow(t, "surface", { BROWSER: browser });
  const open = (url) => ({ functionCall: call("openUrl", { url }) });
  await show(window, showingAddresses(UNSAFE_ADDRESSES));
  await window.command("feed", jsonl([set("/unsafe", UNSAFE_ADDRESSES)]));
  await eventually(
    () => window.evaluate('document.querySelectorAll("button").length'),
    UNSAFE_ADDRESSES.length,
  );
  assert.equal(await window.exists(".a2ui-surface :is([href], [src])"), false);
  await window.evaluate('document.querySelectorAll("button").forEach((button) => button.click())');
  await window.command("reset");
  await show(window, [
    column("root", ["link", "Unsafe", "Safe"]),
    text("link", "[site](http://127.0.0.1/link) [file](file:///a)"),
    button("Unsafe", open("file:///a"), { variant: "borderless" }),
    button("Safe", open("http://127.0.0.1/button"), { variant: "primary" }),
  ]);
  await window.click("[data-variant=borderless]");
  await window.click("a");
  await eventually(opened, "http://127.0.0.1/link\n");
  await window.click("[data-variant=primary]");
  await eventually(opened, "http://127.0.0.1/link\nhttp://127.0.0.1/button\n");
  assert.equal(await window.evaluate("document.links.length"), 1);
});

test("the chat calls a model directly, with no server of its own", options, async (t) => {
  const card = { components: [text("root", "From the model")] };
  const calling = (name, input) => ({
    tool_calls: [{ index: 0, id: name, function: { name, arguments: JSON.stringify(input) } }],
  });
  const deltas = [
    calling("render_ui", { request: "A card" }),
    calling("write_card", card),
    { content: "Done." },
  ];
  const model = createServer((_, response) => {
    response.setHeader("content-type", "text/event-stream");
    response.end(`data: ${JSON.stringify({ choices: [{ delta: deltas.shift() }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  t.after(() => model.close().closeAllConnections());
  const window = await openWindow(t, "chat", { OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}` });
  await window.click(".welcome button");
  await eventually(() => window.property(".a2ui-reply", "textContent"), "From the modelDone.");
});
