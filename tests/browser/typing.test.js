import assert from "node:assert/strict";
import { eventually } from "../support/eventually.js";
import { bind, check, column, components, create, field, jsonl, set, text } from "../support/messages.js";
import { LONG_TEXT } from "../support/texts.js";
import { pageTest } from "./fixture.js";

const matching = (id, pattern) =>
  field(id, `/${id}`, { checks: [check("regex", { value: bind(`/${id}`), pattern }, `Bad ${id}`)] });

pageTest("200 characters typed with no pause all arrive, in order", async ({ page, show, data }) => {
  await show([field("root", "/text")]);
  await page.getByRole("textbox").pressSequentially(LONG_TEXT);
  assert.deepEqual(
    [await page.getByRole("textbox").inputValue(), await data()],
    [LONG_TEXT, { text: LONG_TEXT }],
  );
});

pageTest("an edit survives the rest of the reply that its field came in", async ({ page, command, data }) => {
  const parts = [column("root", ["name", "later"]), field("name", "/name"), text("later", "The end")];
  const reply = jsonl([create(), set("/name", "A"), components(parts), set("/other", 1)]);
  const cut = reply.indexOf('{"id":"later"');
  await command("grow", reply.slice(0, cut));
  await page.getByLabel("name").press("End");
  for (const [index, letter] of [..."da Byron"].entries()) {
    await page.keyboard.type(letter);
    await command("grow", reply.slice(0, cut + index * 20));
  }
  await command("grow", reply);
  await page.getByText("The end").waitFor();
  assert.deepEqual(
    [await page.getByLabel("name").inputValue(), await data(), await command("problems")],
    ["Ada Byron", { name: "Ada Byron", other: 1 }, []],
  );
});

pageTest("costly and invalid patterns leave their fields working", async ({ page, show, command, data }) => {
  const letters = `${"a".repeat(40)}!`;
  await show([
    column("root", ["nested", "invalid", "huge"]),
    matching("nested", "^(a+)+$"),
    matching("invalid", "([a-z]"),
    matching("huge", "(a?){4000}b"),
  ]);
  for (const id of ["nested", "invalid"]) await page.getByLabel(id).pressSequentially(letters);
  await page.getByLabel("huge").fill("a".repeat(5000));
  await page.getByLabel("huge").press("a");
  await page.getByLabel("huge").blur();
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), ["Bad nested"]);
  assert.deepEqual(await data(), { nested: letters, invalid: letters, huge: "a".repeat(5001) });
  assert.equal((await page.getByLabel("huge").inputValue()).length, 5001);
  assert.deepEqual(
    (await command("problems")).map(({ code }) => code),
    ["UNSUPPORTED", "LIMIT_EXCEEDED"],
  );
});

pageTest("a password rule with lookaheads means what it means to the browser", async ({ page, show }) => {
  const rule = String.raw`^(?=.*\d)(?=.*[A-Z]).{8,}$`;
  await show([{ ...matching("root", rule), variant: "obscured" }]);
  for (const typed of ["password", "Passw0rd", "Pass0rd", "A1😀😀😀", "PASSWORD٣"]) {
    await page.getByLabel("root").fill(typed);
    await eventually(() => page.getByRole("alert").count(), new RegExp(rule).test(typed) ? 0 : 1);
  }
});

pageTest(
  "emoji and CJK fed a byte at a time never show JSON or half a character",
  async ({ page, command }) => {
    const reply = `你好 😀\n${jsonl([create(), components([text("root", "寿司 🍣 ok")])])}さようなら`;
    const seen = await page.evaluate(
      async (bytes) => {
        const seen = new Set();
        for (const byte of bytes) {
          app.command("bytes", `[${byte}]`);
          await scheduler.yield();
          seen.add(document.getElementById("main").textContent);
        }
        return [...seen];
      },
      [...Buffer.from(reply)],
    );
    assert.deepEqual(
      seen.filter((shown) => /[{}"\ufffd]/.test(shown)),
      [],
    );
    await command("reset");
    await command("feed", reply);
    assert.deepEqual(
      [seen.at(-1), await page.locator("#main").textContent()],
      Array(2).fill("你好 😀寿司 🍣 okさようなら"),
    );
  },
);
