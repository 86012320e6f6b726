import assert from "node:assert/strict";
import { test } from "node:test";
import { violations } from "../support/axe.js";
import { examplesIn, officialExamples } from "../support/examples.js";
import { PHONE, phoneFaults } from "../support/phone.js";
import { pageTest } from "./fixture.js";

const claim = "fits a phone and passes axe, with no problem or request";

const checkAll =
  (examples) =>
  async ({ page, command, outside }) => {
    const faults = [];
    for (const [file, input] of await examples()) {
      await command("reset");
      await command("feed", input);
      await command("finish");
      assert.notEqual(await page.locator(".a2ui-surface").innerText(), "", file);
      const found = [...(await phoneFaults(page)), ...(await violations(page, ".a2ui-surface"))];
      faults.push(...found.map((fault) => `${file}: ${fault}`));
    }
    assert.deepEqual([faults, await command("problems"), outside], [[], [], []]);
  };

pageTest(`every v0.9 and 1.0 example ${claim}`, checkAll(officialExamples), PHONE);

const data = process.env.A2UI_OFFICIAL_DATA;
if (data)
  pageTest(
    `every v0.8 example ${claim}`,
    checkAll(() => examplesIn([`${data}/v0_8-examples`], 30)),
    PHONE,
  );
else test(`every v0.8 example ${claim}`, { skip: "A2UI_OFFICIAL_DATA is not set" });
