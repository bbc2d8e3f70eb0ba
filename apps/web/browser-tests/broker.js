// Runs the manual's Mosquitto set-up on this machine alone, and a site that names it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { enginePath } from "./built-site.js";
import { fromHere, SITE, serveSite, temporaryFolder } from "./servers.js";

const MOSQUITTO = process.env.MOSQUITTO ?? "/usr/sbin/mosquitto";

export async function startBroker(t) {
  const [folder, port] = [temporaryFolder(t), await findFreePort("127.0.0.1")];
  const settings = readFileSync(fromHere("../../../site/mosquitto.conf"), "utf8");
  // Under root, it would change to a user who cannot read the folder.
  const own = `user ${userInfo().username}\n${settings.replace("listener 9001", `listener ${port}`)}`;
  writeFileSync(join(folder, "mosquitto.conf"), own);
  copyFileSync(fromHere("../../../site/mosquitto.acl"), join(folder, "mosquitto.acl"));
  let stop;

  /** It is killed before it has saved, so each start is with nothing. */
  async function start() {
    const broker = spawn(MOSQUITTO, ["-c", "mosquitto.conf"], { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(broker, "exit");
    stop = () => broker.kill("SIGKILL") && exited;
    let log = "";
    await new Promise((resolve, reject) => {
      broker.stderr.on("data", (line) => {
        log += line;
        if (/version \S+ running/.test(line)) resolve();
      });
      exited.then(() => reject(new Error(log)), reject);
    });
  }
  await start();
  t.after(() => stop());
  return { address: `ws://127.0.0.1:${port}/`, start, stop: () => stop() };
}

export async function serveRelayedSite(t) {
  const [broker, site] = [await startBroker(t), await serveSite(t)];
  execFileSync("node", [fromHere("../../../site/assemble.mjs"), enginePath(SITE), site.folder, broker.address]);
  return { ...site, broker };
}
