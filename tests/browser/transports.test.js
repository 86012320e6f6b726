import assert from "node:assert/strict";
import { after } from "node:test";
import { serve } from "../interop/servers/index.js";
import { agentServer, ask, connect } from "../support/chat.js";
import { eventually } from "../support/eventually.js";
import { siteTest } from "./fixture.js";

const [sdks, example] = [await serve(), await agentServer()];
after(sdks.close);
after(example.close);
// The SDKs log the failures that the tests ask for.
console.error = () => {};

const agents = [
  ["HTTP", "sse"],
  ["WebSocket", ""],
  ["A2A", "a2a-0.3"],
  ["A2A", "a2a-1.0"],
  ["AG-UI", "ag-ui"],
  ["MCP", "mcp"],
];
for (const [protocol, path] of agents) {
  siteTest("chat", `${protocol} at /${path}: a turn, an action and an error each way`, async ({ page }) => {
    await connect(page, protocol, `${sdks.origin}/${path}`);
    await ask(page, "hello");
    await page.getByLabel("Name").fill("Zoë");
    await page.getByRole("log").getByRole("button", { name: "Send" }).dblclick();
    await page.getByText("Card for Zoë").waitFor();
    await page.getByText("Heard of: VALIDATION_FAILED.").waitFor();
    await ask(page, "fail");
    assert.match(await page.getByRole("alert").innerText(), /The kitchen is closed/);
    assert.deepEqual(
      [await page.locator(".a2ui-sent").count(), await page.getByLabel("Name").inputValue()],
      [1, "Zoë"],
    );
  });
}

siteTest("chat", "a socket that is cut or stopped is opened again, and pushes arrive", async ({ page }) => {
  await connect(page, "WebSocket", sdks.origin);
  await ask(page, "cut");
  await page.getByText("The connection was lost").waitFor();
  await ask(page, "stall");
  await page.getByText("Thinking").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await ask(page, "push");
  await page.getByText("Pushed later").waitFor();
});

for (const protocol of ["HTTP", "A2A"]) {
  siteTest(
    example.origin,
    `the example server over ${protocol}, with a custom component and v0.8`,
    async ({ page }) => {
      if (protocol === "A2A") await connect(page, "A2A", example.origin);
      const request = page.waitForRequest(protocol === "A2A" ? "**/a2a" : "**/agent");
      await ask(page, "the menu");
      await request;
      await page.getByLabel("Spice level 3 of 3").waitFor();
      await page.getByRole("button", { name: "Order Green curry" }).click();
      await page.locator("[data-surface=receipt]").getByText("$16.00").waitFor();
    },
  );
}

siteTest(
  example.origin,
  "stop ends the request, and retry after a failure keeps the form",
  async ({ page }) => {
    const aborted = page.waitForEvent("requestfailed");
    await ask(page, "book a table");
    await page.getByLabel("Name").fill("Ada");
    await page.getByRole("button", { name: "Stop" }).click();
    await aborted;

    await page.route("**/agent", (route) => route.fulfill({ status: 502 }), { times: 1 });
    await page.getByRole("button", { name: "Retry" }).click();
    await page.getByText("status 502").waitFor();
    await page.getByRole("button", { name: "Retry" }).click();
    await eventually(() => page.getByRole("button", { name: "Book", exact: true }).isEnabled(), true);
    assert.deepEqual(
      [await page.getByLabel("Name").inputValue(), await page.getByText("Happy to.").count()],
      ["Ada", 1],
    );
  },
);
