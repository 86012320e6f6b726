/** Takes JSONL, as our page does. */
export function feedTo(processMessages) {
  const parse = (lines) =>
    lines
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  globalThis.app = { feed: (lines) => processMessages(parse(lines)) };
}
