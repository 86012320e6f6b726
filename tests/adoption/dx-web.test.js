import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask } from "../support/chat.js";
import { launch } from "../support/chromium.js";
import { startServer } from "../support/server.js";
import { dxBuild, dxServe } from "./programs.js";

const chromium = await launch();
after(() => chromium.close());

async function converse(address) {
  const { page, errors } = await chromium.blank();
  await page.goto(address);
  await page.getByLabel("Message").waitFor({ timeout: 60_000 });
  await ask(page, "the menu please");
  await page.getByRole("button", { name: "Order Lemon tart" }).click();
  await page.getByText("Here is your order").waitFor();
  assert.deepEqual(errors, []);
}

test("dx serve gives a working chat", async (t) => converse(await dxServe(t, "web")));

test("dx build --release gives a site that the example server can serve", async (t) => {
  const server = await startServer(
    "agent-server",
    ["--port", "0", "--site", `${dxBuild("web")}/web/public`],
    {},
  );
  t.after(server.close);
  await converse(server.origin);
});
