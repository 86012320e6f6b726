import { bind, button, call, column, component, text } from "./messages.js";

export const UNSAFE_ADDRESSES = [
  "javascript:alert(1)",
  "JaVaScRiPt:alert(1)",
  " \u0001javascript:alert(1)",
  "java\tscript:alert(1)",
  "java\nscript:alert(1)",
  "\u00a0\ufeffjavascript:alert(1)",
  "javascript://127.0.0.1/%0aalert(1)",
  "&#106;avascript:alert(1)",
  "javascript&colon;alert(1)",
  "%6aavascript:alert(1)",
  "ｊavascript:alert(1)",
  "vbscript:a",
  "data:text/html,<script>alert(1)</script>",
  "blob:http://127.0.0.1/a",
  "view-source:http://127.0.0.1/",
  "file:///a",
  "FILE://a/b",
  "C:\\a.exe",
  "\\\\a\\b",
  "//127.0.0.1/a",
  "/a",
  "../a",
  "a.html",
  "?a",
  "#a",
  "http:a",
  "http:/a",
  "https:\\\\a",
  "--help",
];

/** Components that use each address, written and bound at `/unsafe`, as a link, as media and in `openUrl`. */
export function showingAddresses(addresses) {
  const links = addresses.map((address) => `[label](<${address}>) [label](${address}) <${address}>`);
  const url = bind(".");
  return [
    column("root", ["links", "rows"]),
    text("links", links.join("\n\n")),
    column("rows", { componentId: "row", path: "/unsafe" }),
    column("row", ["Image", "Video", "AudioPlayer", "Open"]),
    ["Image", "Video", "AudioPlayer"].map((type) => component(type, type, { url })),
    button("Open", { functionCall: call("openUrl", { url }) }),
  ];
}
