import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCES = fileURLToPath(new URL("../node_modules/@a2ui/web_core/src/", import.meta.url));

/** The path and text of each file in the folders, of which there must be `count`. */
export async function examplesIn(folders, count) {
  const listings = folders.map(async (folder) => (await readdir(folder)).map((name) => join(folder, name)));
  const files = (await Promise.all(listings)).flat();
  assert.equal(files.length, count);
  return Promise.all(files.map(async (file) => [file, await readFile(file, "utf8")]));
}

/** The official examples of v0.9 and 1.0. */
export const officialExamples = () =>
  examplesIn(
    ["v0_9", "v1_0"].map((version) => join(SOURCES, version, "schemas/catalogs/basic/examples")),
    44 + 43,
  );
