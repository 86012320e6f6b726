import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/chromium.js";
import { components, create, jsonl, set } from "../support/messages.js";

// Every test runs without `unsafe-eval`.
const chromium = await launch({ "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" });
after(() => chromium.close());

/** A test on a fresh page, which fails if the page throws. */
export function siteTest(site, name, body, options) {
  test(name, async (t) => {
    const { page, outside, errors, close } = await chromium.open(site, options);
    t.after(close);
    const command = async (name, argument = "") =>
      JSON.parse(await page.evaluate((line) => app.command(...line), [name, argument]));
    const send = (...messages) => command("feed", jsonl(messages));
    const show = (list, data = {}) => send(create(), set("/", data), components(list.flat()));
    await body({ page, outside, command, send, show, data: () => command("data", "s") });
    assert.deepEqual(errors, []);
  });
}

export const pageTest = (...rest) => siteTest("harness", ...rest);
