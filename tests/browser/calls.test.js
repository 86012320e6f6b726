import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import { column, component, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

const input = (id, props) =>
  component(id, "TextField", { label: id, value: { "@path": `/${id}` }, ...props });
const create = (components) => ({ version: "1.0", createSurface: { surfaceId: "s", components } });
const lookUp = { "@call": "lookUp", args: { form: { "@path": "/" } } };

pageTest(
  "a binding calls the agent as the user types, and no password goes with it or into a snapshot",
  async ({ page, send, command }) => {
    await send(
      create([
        column("root", ["city", "pin", "answer"]),
        input("city"),
        input("pin", { variant: "obscured" }),
        text("answer", lookUp),
      ]),
    );
    await page.getByLabel("pin").fill("4711");
    await page.getByLabel("city").fill("Oslo");
    const calls = [];
    const lastArguments = async () => {
      calls.push(...(await command("messages")));
      return calls.at(-1)?.callAgentFunction.callFunction.args;
    };
    await eventually(lastArguments, { form: { pin: "", city: "Oslo" } });
    await send({
      version: "1.0",
      agentFunctionResponse: {
        functionCallId: calls.at(-1).callAgentFunction.functionCallId,
        value: "Snowing",
      },
    });
    await page.getByText("Snowing").waitFor();

    const snapshot = await command("snapshot");
    assert.ok(!JSON.stringify([calls, snapshot]).includes("4711"));
    await command("reset");
    await send(...snapshot);
    assert.deepEqual(
      [await page.getByLabel("city").inputValue(), await page.getByLabel("pin").inputValue()],
      ["Oslo", ""],
    );
  },
);

pageTest("a call that is never answered times out", async ({ page, send, command }) => {
  await page.clock.install();
  await send(create([text("root", lookUp)]));
  const calls = [];
  await eventually(async () => calls.push(...(await command("messages"))), 1);
  await page.clock.fastForward(30_000);
  await eventually(async () => (await command("problems")).map(({ code }) => code), ["EXECUTION_ERROR"]);
});
