import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** Asserts that `read` comes to give `expected`. */
export async function eventually(read, expected) {
  const deadline = Date.now() + 15_000;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await sleep(25);
  assert.deepEqual(await read(), expected);
}
