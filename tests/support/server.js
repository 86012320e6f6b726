import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** Starts one of our servers, whose first line of output ends with its address. */
export async function startServer(name, options, env) {
  const child = spawn(fileURLToPath(new URL(`../../target/debug/${name}`, import.meta.url)), options, {
    env,
  });
  const [line] = await once(createInterface(child.stdout), "line");
  return { origin: line.split(" ").at(-1), close: () => child.kill() };
}
