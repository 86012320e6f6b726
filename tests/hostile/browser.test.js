// The hostile cases in Chromium. A debug build has larger stack frames, and Dioxus's own assertions.

import assert from "node:assert/strict";
import { siteTest } from "../browser/fixture.js";
import { column, components, field, text } from "../support/messages.js";
import { hostileCases, showCase } from "./page.js";

for (const site of ["harness", "harness-debug"]) {
  // The cases in 1.0 repeat others, and unoptimised wasm is slow.
  const cases = (await hostileCases()).filter(({ name }) => site === "harness" || !name.endsWith("in 1.0"));
  siteTest(
    site,
    `${site}: each hostile case is refused or finishes, and the rest keeps working`,
    async ({ page, command }) => {
      let earlier = 0;
      for (const { name, cause, survivor, file } of cases) {
        const { shows } = await page.evaluate(showCase, { file, survivor });
        const problems = (await command("problems")).slice(earlier).map(({ message }) => message);
        earlier += problems.length;
        assert.ok(
          cause ? problems.some((problem) => problem.includes(cause)) : !problems.length,
          `${name}: ${problems[0]}`,
        );
        assert.ok(shows, name);
        await command("reset");
      }
    },
  );

  siteTest(
    site,
    `${site}: an id that is listed twice shows twice, and survives a reorder`,
    async ({ page, show, send }) => {
      await show([column("root", ["a", "b", "a", "b"]), text("a", "A"), field("b", "/b")]);
      await send(components([column("root", ["b", "b", "a", "a"])]));
      assert.equal(await page.locator("#main").textContent(), "bbAA");
    },
  );
}
