import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { focusWindow, xdotool } from "../support/x11.js";
import { dxBuild, dxServe, start } from "./programs.js";

/** The window cannot be read, so it is shown to work by what it asks a stand-in for its model. */
async function converse(t, launch) {
  let asked = "";
  const model = createServer(async (request, response) => {
    asked += await text(request);
    response.writeHead(503).end();
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  t.after(() => model.close());

  await launch({ OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}/` });
  await focusWindow("dioxus-a2ui chat");
  const { stdout } = await xdotool("getwindowfocus", "getwindowgeometry");
  const height = stdout.match(/x(\d+)/)[1];
  await eventually(async () => {
    await xdotool("mousemove", 200, height - 40, "click", 1, "type", "Okafor");
    await xdotool("key", "Return", "sleep", 1);
    return asked.includes("Okafor");
  }, true);
}

const LONG = { timeout: 3_600_000 };

test("dx serve opens a working window", LONG, (t) => converse(t, (env) => dxServe(t, "desktop", env)));

test("dx build --release gives a working program", LONG, (t) =>
  converse(t, (env) => start(t, `${dxBuild("desktop")}/linux/app/chat`, [], env)),
);
