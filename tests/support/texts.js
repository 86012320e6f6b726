export const LONG_TEXT = "the quick brown fox 0123456789 jumps over a dog. ".repeat(5).slice(0, 200);
