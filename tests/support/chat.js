// Operates the example chat.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { SITES } from "./chromium.js";
import { eventually } from "./eventually.js";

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
export async function agentServer() {
  const program = fileURLToPath(new URL("../../target/debug/agent-server", import.meta.url));
  const child = spawn(program, ["--port", "0", "--site", `${SITES}/chat`], { env: {} });
  const [line] = await once(createInterface(child.stdout), "line");
  return { origin: line.split(" ").at(-1), close: () => child.kill() };
}
