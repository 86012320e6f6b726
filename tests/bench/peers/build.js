import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { SITES } from "../../support/chromium.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const PEERS = {
  react: "@a2ui/react",
  lit: "@a2ui/lit",
  core: "@a2ui/web_core",
  direct: "web_core, direct",
};

/** Makes a production bundle. Markdown is off, which is each peer's faster setting, but can be weighed in. */
export async function bundle(name, { withMarkdown = false } = {}) {
  const site = join(SITES, withMarkdown ? `${name}-markdown` : name);
  // These two have their own copy of the core, older than the one whose examples we test.
  const ownCore = here(`../../node_modules/${PEERS[name]}/node_modules/@a2ui/web_core/src/v0_9`);
  const library = here("../../node_modules/@a2ui/react/node_modules/@a2ui/markdown-it/src/markdown.js");
  const markdown = withMarkdown ? `export { renderMarkdown } from ${JSON.stringify(library)};` : "";
  await build({
    stdin: { contents: `import "./${name}.js"; ${markdown}`, resolveDir: here(".") },
    outfile: join(site, "start.js"),
    bundle: true,
    minify: true,
    format: "esm",
    define: { "process.env.NODE_ENV": '"production"' },
    alias: ["react", "lit"].includes(name) ? { "@a2ui/web_core/v0_9": ownCore } : {},
  });
  await copyFile(here("../../../assets/index.html"), join(site, "index.html"));
  return site;
}
