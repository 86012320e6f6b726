import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { openWindow } from "./window.js";

test("in the gallery, a chart follows the pointer and keys, and a table sorts", {
  timeout: 120_000,
}, async (t) => {
  const window = await openWindow(t, "gallery");
  const tooltip = () => window.property(".a2ui-tooltip > strong", "textContent");
  await window.click(".a2ui-spark [role=slider]");
  await eventually(async () => ["3", "4"].includes(await tooltip()), true);
  await window.press("End");
  await eventually(tooltip, "6");

  await window.evaluate(`document.querySelector(".a2ui-table").scrollIntoView()`);
  await window.click(".a2ui-table th > button");
  await eventually(() => window.property(".a2ui-table td", "textContent"), "Day pack");
});
