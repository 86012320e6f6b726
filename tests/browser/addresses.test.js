import assert from "node:assert/strict";
import { showingAddresses, UNSAFE_ADDRESSES } from "../support/addresses.js";
import { eventually } from "../support/eventually.js";
import { button, call, column, component, field, text } from "../support/messages.js";
import { pageTest } from "./fixture.js";

const open = (url) => ({ functionCall: call("openUrl", { url }) });

pageTest("safe links open once, in a new tab, and others do nothing", async ({ page, show, outside }) => {
  const links = text("links", "[site](https://example.com/a) [script](javascript:alert(1)) [local](/a)");
  await show([
    column("root", ["links", "Safe", "Unsafe"]),
    links,
    button("Safe", open("https://example.com/b")),
    button("Unsafe", open("file:///a")),
  ]);
  const home = page.url();
  assert.deepEqual([await page.getByRole("link").count(), outside], [1, []]);
  await page.getByRole("button", { name: "Unsafe" }).click();
  await page.getByRole("link").click();
  await eventually(() => outside, ["https://example.com/a"]);
  await page.getByRole("button", { name: "Safe", exact: true }).click();
  await eventually(() => outside, ["https://example.com/a", "https://example.com/b"]);
  await eventually(() => page.context().pages().length, 3);
  assert.equal(page.url(), home);
});

pageTest("media makes no request until its own address is clicked", async ({ page, show, outside }) => {
  const leaky = call("formatString", { value: `https://pics.example/\${/secret}\${/password}` });
  await show([
    column("root", ["secret", "password", "picture", "clip", "sound", "trusted"]),
    field("secret", "/secret"),
    field("password", "/password", { variant: "obscured" }),
    component("picture", "Image", { url: leaky, description: "A cat" }),
    component("clip", "Video", { url: "https://clips.example/a.mp4" }),
    component("sound", "AudioPlayer", { url: "https://sounds.example/a.mp3" }),
    component("trusted", "Image", { url: "https://trusted.example/logo.png" }),
  ]);
  await eventually(() => outside, ["https://trusted.example/logo.png"]);
  await page.getByLabel("password").pressSequentially("hunter2");
  await page.getByLabel("secret").pressSequentially("ab");
  await page.getByRole("button", { name: /A cat pics\.\s?example/ }).click();
  await eventually(() => outside.slice(1), ["https://pics.example/ab"]);
  await page.getByLabel("secret").pressSequentially("cd");
  await page.getByRole("button", { name: /Video clips\.\s?example/ }).click();
  await eventually(
    () => [...new Set(outside.slice(1))],
    ["https://pics.example/ab", "https://clips.example/a.mp4"],
  );
});

pageTest(
  "no spelling of a script, file or relative address reaches the page",
  async ({ page, show, command, outside }) => {
    await show(showingAddresses(UNSAFE_ADDRESSES), { unsafe: UNSAFE_ADDRESSES });
    await page.getByText("label").first().waitFor();
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    await page.getByRole("button").evaluateAll((buttons) => buttons.map((button) => button.click()));
    await eventually(
      async () => (await command("problems")).some(({ code }) => code === "EXECUTION_ERROR"),
      true,
    );
    const carriers = await page.locator("#main :is([href], [src], [poster], .a2ui-media-request)").count();
    assert.deepEqual([carriers, requests, outside, page.context().pages().length], [0, [], [], 1]);
  },
);

pageTest("typing makes no request, and reaches no log or problem", async ({ page, show, command }) => {
  const [requests, logged] = [[], []];
  page.context().on("request", (request) => requests.push(request.url()));
  page.on("console", (entry) => logged.push(entry.text()));
  const address = (start) => call("formatString", { value: `${start}\${/password}\${/plain}` });
  await show([
    column("root", ["password", "plain", "remote", "refused", "markdown", "format", "Open"]),
    field("password", "/password", { variant: "obscured" }),
    field("plain", "/plain"),
    component("remote", "Image", { url: address("https://pics.example/") }),
    component("refused", "Image", { url: address("ftp://pics.example/") }),
    text(
      "markdown",
      call("formatString", { value: `![a](https://pics.example/\${/plain}) [b](\${/plain})` }),
    ),
    text("format", call("formatString", { value: { path: "/plain" } })),
    button("Open", open({ path: "/plain" })),
  ]);
  await page.getByLabel("password").pressSequentially("hunter2");
  await page.getByLabel("plain").pressSequentially(`\${hunter3(`);
  await page.getByRole("button", { name: "Open" }).click();
  const problems = await command("problems");
  assert.equal(problems.length, 4);
  assert.doesNotMatch(JSON.stringify([problems, logged]), /hunter/);
  assert.deepEqual(requests, []);
});
