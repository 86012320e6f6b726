// Prints seeded random patterns, each with what JavaScript's `RegExp` makes of it and of some texts.

import { generator, times } from "../support/random.js";

const { below, pick } = generator(Number(process.argv[2]));
const LETTERS = [..."aab1A_-. \n\t{}],é😀\u00a0\u2028\b", "\\"];
const SINGLES = [
  ..."aab1A_- é😀.]},",
  ...String.raw`\d \D \w \W \s \S \. \- \n \t \x61 \u0062 \xg \cJ \0 \\ \e \/`.split(" "),
];
const MEMBERS = [...SINGLES, ...String.raw`a-z 0-9 z-a \d-a a-\w --a \b \B ^ [ \ud83d`.split(" ")];
const COUNTS = "* + ? *? +? {2} {1,} {0,2} {1,3}? {3,1} {,2} { **".split(" ");
const GROUPS = "( ( (?: (?= (?! (?<= (?<!".split(" ");

function atom(depth) {
  const kind = below(depth > 2 ? 7 : 10);
  if (kind < 4) return pick(SINGLES);
  if (kind < 5) return pick(["^", "$", "\\b", "\\B"]);
  if (kind < 7) return `[${pick(["", "^"])}${times(below(4), () => pick(MEMBERS)).join("")}]`;
  return `${pick(GROUPS)}${choice(depth + 1)}${below(40) ? ")" : ""}`;
}
const sequence = (depth) => times(below(4), () => atom(depth) + (below(3) ? "" : pick(COUNTS))).join("");
const choice = (depth) => times(below(5) ? 1 : 2, () => sequence(depth)).join("|");

const written = [
  String.raw`^(?=.*\d)(?=.*[A-Z]).{8,}$`,
  String.raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@$!%*?&])[A-Za-z\d@$!%*?&]{8,}$`,
  String.raw`^(?!.*\s)(?!\d+$).{3,20}$`,
  String.raw`^[^\s@]+@[^\s@]+\.[^\s@]+$`,
  String.raw`^\+?[\d\s\-()]{7,}$`,
  String.raw`^(?<zip>\d{5})(-\d{4})?$`,
  String.raw`^[\s\S]{1,5000}$`,
];
const typed = [
  "",
  "Passw0rd!",
  "password",
  "PASSW0RD",
  "Pa5",
  "a b",
  "12345",
  "12345-6789",
  "a@example.com",
  "+1 (555) 010-0000",
  "١٢٣٤٥",
];

function judged(pattern, texts) {
  try {
    const regex = new RegExp(pattern);
    return { pattern, texts, matches: texts.map((text) => regex.test(text)) };
  } catch {
    return { pattern, texts, matches: null };
  }
}

const text = () => times(below(7), () => pick(LETTERS)).join("");
const random = times(5000, () => judged(below(2) ? choice(0) : `^(?:${choice(0)})$`, times(12, text)));
console.log(JSON.stringify([...written.map((pattern) => judged(pattern, typed)), ...random]));
