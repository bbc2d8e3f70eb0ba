// Serves the real program, or the built site, on this machine alone.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
export const PROGRAM = process.env.FOGBOUND ?? fromHere("../../../target/debug/fogbound");
export const SITE = process.env.FOGBOUND_SITE ?? fromHere("../../../target/site");
export const LAUNCH = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" };

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "fogbound-"));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/** Starts a server, and waits until it prints its address. */
async function listen(t, program, args, env) {
  const server = spawn(program, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const stop = () => server.kill("SIGKILL") && exited;
  t.after(stop);
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(String((await once(server.stdout, "data"))[0]));
  return { origin, stop };
}

export async function serve(t) {
  const home = temporaryFolder(t);
  const env = { ...process.env, FOGBOUND_HOME: home };
  const { origin, stop } = await listen(t, PROGRAM, ["serve", "--port", "0", "--no-open"], env);
  const run = (...args) => execFileSync(PROGRAM, args, { env, encoding: "utf8", stdio: "pipe" });
  const restart = () => listen(t, PROGRAM, ["serve", "--port", new URL(origin).port, "--no-open"], env);
  return { url: origin, restart, base: `${origin}/`, home, stop, run };
}

/** A copy of the site, in a subfolder of a plain file server. */
export async function serveSite(t) {
  const root = temporaryFolder(t);
  const folder = join(root, "games/fogbound");
  cpSync(SITE, folder, { recursive: true });
  const { origin, stop } = await listen(t, "python3", [
    "-u",
    "-m",
    "http.server",
    "0",
    "--bind",
    "127.0.0.1",
    "--directory",
    root,
  ]);
  return { base: `${origin}/games/fogbound/`, folder, stop };
}
