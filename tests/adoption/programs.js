import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { WINDOW_ENV } from "../support/x11.js";

/** Starts a program, which ends with the test along with all that it started. */
export function start(t, program, options, env) {
  const child = spawn(program, options, {
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...WINDOW_ENV, ...env },
  });
  const exited = once(child, "exit");
  t.after(() => child.exitCode === null && process.kill(-child.pid) && exited);
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  return {
    output: () => output,
    /** Waits for `words` in its output, and fails if it ends first. */
    async prints(words) {
      const ended = exited.then(() => Promise.reject(new Error(`${program} ended: ${output}`)));
      while (!output.includes(words)) await Promise.race([once(child.stdout, "data"), ended]);
      ended.catch(() => {});
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Builds the chat for release, and gives the folder that it is in. */
export function dxBuild(platform) {
  execFileSync("dx", ["build", "--package", "chat", `--${platform}`, "--release"], { stdio: "inherit" });
  return `${process.env.CARGO_TARGET_DIR ?? "target"}/dx/chat/release`;
}

/** Serves the chat, and gives its address once it is built. */
export async function dxServe(t, platform, env) {
  const port = await freePort();
  const quietly = ["--port", port, "--open", false, "--interactive", false].map(String);
  const dx = start(t, "dx", ["serve", "--package", "chat", `--${platform}`, ...quietly], env);
  await Promise.race([dx.prints("Build completed"), dx.prints("Build failed")]);
  return `http://127.0.0.1:${port}/`;
}
