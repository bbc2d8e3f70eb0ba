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
/** The headless shell opens pages with less work, but only the whole browser can install an app. */
export const LAUNCH = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell" };
export const WHOLE_BROWSER = { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" };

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
  const [origin, guests] = String((await once(server.stdout, "data"))[0]).match(/http:\/\/127\.0\.0\.1:\d+/g);
  return { origin, guests, stop };
}

export async function serve(t, takesGuests = false) {
  const home = temporaryFolder(t);
  const env = { ...process.env, FOGBOUND_HOME: home };
  const start = (port, guestsPort) => {
    const guests = takesGuests ? ["--guests", `127.0.0.1:${guestsPort}`] : [];
    return listen(t, PROGRAM, ["serve", "--port", port, "--no-open", ...guests], env);
  };
  const { origin, guests, stop } = await start("0", "0");
  const run = (...args) => execFileSync(PROGRAM, args, { env, encoding: "utf8", stdio: "pipe" });
  const restart = () => start(new URL(origin).port, guests && new URL(guests).port);
  return { url: origin, guests, restart, base: `${origin}/`, home, stop, run };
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
