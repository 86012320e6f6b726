import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, SITES } from "../support/chromium.js";
import { eventually } from "../support/eventually.js";
import { startServer } from "../support/server.js";

const chromium = await launch();
const server = await startServer("serve", [], { DIOXUS_PUBLIC_PATH: `${SITES}/server` });
after(() => chromium.close());
after(server.close);

const FORM = {
  name: 'Zoë "Z" <b>',
  notes: "\nTwo lines & </textarea>\n<i>more</i>",
  room: ["terrace"],
  plan: "Pro",
  news: true,
  guests: 4,
  day: "2027-03-05",
};
const DELAY = 200;

/** A test on a blank page, which fails if the page throws or logs an error. */
function serverTest(name, body, options) {
  test(name, async (t) => {
    const { page, outside, errors, close } = await chromium.blank(options);
    t.after(close);
    page.on(
      "console",
      (entry) => entry.type() === "error" && !/ERR_FAILED/.test(entry.text()) && errors.push(entry.text()),
    );
    await body(page, outside);
    assert.deepEqual(errors, []);
  });
}

const live = (page) => page.locator("[data-live=true]").waitFor();
const sent = async (page) => JSON.parse((await page.locator("#sent").textContent()) || "null");

/** Each field is found by its label, so this also shows that labels lead to their inputs. */
async function assertPrefilledAndStyled(page) {
  const value = (label) => page.getByLabel(label).inputValue();
  const values = await Promise.all(["Name", "Notes", "Wishes", "Plan", "Guests", "Day"].map(value));
  assert.deepEqual(values, [FORM.name, FORM.notes, "", "Pro", "4", FORM.day]);
  const checked = await Promise.all(
    ["Hall", "Terrace", "News"].map((label) => page.getByLabel(label).isChecked()),
  );
  assert.deepEqual(checked, [false, true, true]);
  assert.deepEqual(await page.getByRole("listitem").allTextContents(), ["Soup", "Tart"]);
  // The second rule has quotes and a `>` in its selector, which escaping would break.
  const style = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);
  await eventually(() => style(page.locator(".a2ui-card"), "borderTopWidth"), "1px");
  assert.equal(await style(page.getByRole("tablist"), "display"), "flex");
}

async function assertWorks(page) {
  await page.getByLabel("Name").fill("");
  await page.getByText("Who?").waitFor();
  const described = await page.getByLabel("Name").getAttribute("aria-describedby");
  assert.equal(await page.locator(`[id="${described}"]`).textContent(), "Who?");
  await page.getByLabel("Name").fill("Ines");
  await page.getByLabel("Name").press("Enter");
  await eventually(() => sent(page), { entered: "Ines" });

  await page.getByLabel("Wishes").fill("A window");
  await page.locator(".a2ui-text", { hasText: "A window" }).waitFor();
  await page.getByRole("combobox", { name: "City" }).click();
  await page.getByRole("option", { name: "Nara" }).click({ delay: 100 });
  await eventually(() => page.getByRole("combobox", { name: "City" }).inputValue(), "Nara");
  await page.getByLabel("Hall").click();
  await page.getByRole("tab", { name: "Dishes" }).press("ArrowRight");
  await page.getByRole("tabpanel", { name: "Chart" }).getByText("Orders").first().waitFor();
  await page.getByRole("button", { name: "Terms" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Send" }).click();
  await eventually(() => sent(page), { form: { ...FORM, name: "Ines", room: ["hall"] } });
}

serverTest(
  "dioxus-ssr gives a styled page with every value, and needs no script",
  async (page) => {
    await page.goto(`${server.origin}/static`);
    await assertPrefilledAndStyled(page);
  },
  { javaScriptEnabled: false },
);

serverTest(
  "fullstack shows the values before hydration, keeps every element, and then works",
  async (page) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
    await page.goto(server.origin, { waitUntil: "domcontentloaded" });
    await assertPrefilledAndStyled(page);
    const elements = await page.evaluateHandle(() => [...document.querySelectorAll(".a2ui-surface *")]);
    const text = await page.locator("main").textContent();

    release();
    await live(page);
    await assertPrefilledAndStyled(page);
    assert.ok(
      await elements.evaluate((all) => all.length > 50 && all.every((element) => element.isConnected)),
    );
    assert.equal(await page.locator("main").textContent(), text);
    const styles = await page.locator("style").allTextContents();
    assert.equal(styles.filter((style) => style.includes("@layer a2ui")).length, 1);
    await assertWorks(page);
  },
);

/** Opens the LiveView page with each message held up on its way, in both directions. */
async function openSlowly(page) {
  await page.routeWebSocket("**/socket", (browser) => {
    const host = browser.connectToServer();
    browser.onMessage((message) => setTimeout(() => host.send(message), DELAY));
    host.onMessage((message) => setTimeout(() => browser.send(message), DELAY));
  });
  await page.goto(`${server.origin}/live`);
  await live(page);
}

serverTest("LiveView shows the values and works", async (page) => {
  await openSlowly(page);
  await assertPrefilledAndStyled(page);
  await assertWorks(page);
});

serverTest("LiveView keeps every one of 200 quickly typed characters", async (page) => {
  const typed = Array.from({ length: 50 }, (_, index) => `${index}`.padStart(4, "x")).join("");
  await openSlowly(page);
  for (const label of ["Name", "Notes"]) {
    await page.getByLabel(label).clear();
    await page.getByLabel(label).pressSequentially(typed, { delay: 5 });
  }
  await page.getByRole("button", { name: "Send" }).click();
  await eventually(() => sent(page), { form: { ...FORM, name: typed, notes: typed } });
  for (const label of ["Name", "Notes"]) assert.equal(await page.getByLabel(label).inputValue(), typed);
});

serverTest("LiveView opens each link once, in another tab of the user's browser", async (page, outside) => {
  await openSlowly(page);
  await page.getByRole("button", { name: "Map" }).click();
  await eventually(() => outside, ["https://example.com/map"]);
  await page.getByRole("button", { name: "Terms" }).click();
  await page.getByRole("link", { name: "the rules" }).click();
  await eventually(() => outside, ["https://example.com/map", "https://example.com/rules"]);
  await eventually(() => [new URL(page.url()).pathname, page.context().pages().length], ["/live", 3]);
});
