// Headless Chromium, and a loopback server for the sites that `cargo xtask` builds.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const SITES = fileURLToPath(new URL("../../target/web", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function launch(headers = {}, flags = []) {
  const server = createServer(async (request, response) => {
    const path = join(SITES, new URL(request.url, "http://localhost").pathname);
    const body = await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "text/plain",
      ...headers,
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...flags],
  });

  return {
    version: browser.version(),

    /** Opens a site, by its name or its address, in a new window or `beside` a page. */
    async open(site, options, beside) {
      const tab = await (beside ? newTab(beside.context()) : this.blank(options));
      await tab.page.goto(URL.canParse(site) ? site : `${origin}/${site}/index.html`, { timeout: 30_000 });
      await tab.page.waitForFunction(() => globalThis.app, null, { timeout: 30_000 });
      return tab;
    },

    /** A new page. Requests that would leave loopback are blocked, and listed in `outside`. */
    async blank(options) {
      const context = await browser.newContext(options);
      const outside = [];
      await context.route(
        (url) => url.hostname !== "127.0.0.1",
        (route) => {
          outside.push(route.request().url());
          return route.abort();
        },
      );
      return { ...(await newTab(context)), outside, close: () => context.close() };
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}

async function newTab(context) {
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (entry) => /Content.Security.Policy/.test(entry.text()) && errors.push(entry.text()));
  page.setDefaultTimeout(10_000);
  return { page, errors };
}
