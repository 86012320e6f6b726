// Operates the example chat.
import { SITES } from "./chromium.js";
import { eventually } from "./eventually.js";
import { startServer } from "./server.js";

export async function ask(page, question) {
  const composer = page.getByLabel("Message");
  await composer.fill(question);
  await composer.press("Enter");
  await eventually(() => composer.inputValue(), "");
}

export async function connect(page, protocol, address) {
  await page.getByTitle("Choose an agent").click();
  await page.getByLabel("Protocol").selectOption(protocol);
  await page.getByLabel("Address").fill(address);
  if (protocol === "MCP") await page.getByLabel("Tool").fill("ask");
  await page.getByRole("button", { name: "Connect" }).click();
}

/** The example server, with the script for its agent. */
export const agentServer = () => startServer("agent-server", ["--port", "0", "--site", `${SITES}/chat`], {});
