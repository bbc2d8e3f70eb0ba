// Puts the page, the workers and the compiled engine together as static files: node assemble.mjs ENGINE.wasm DIR [RELAY]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createEngine } from "../apps/wasm/js/engine.js";

/** @typedef {Map<string, Buffer | string>} Files */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'";
const NIGHT = "#13132b";
const VERSION_FOLDER = /^v-[0-9a-f]{12}$/;

/**
 * @param {string} folder
 * @param {string} prefix
 * @returns {[string, Buffer][]}
 */
function filesIn(folder, prefix) {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => statSync(join(ROOT, folder, name)).isFile() && !/^package\.json$|\.d\.ts$/.test(name))
    .map((name) => [prefix + name, readFileSync(join(ROOT, folder, name))]);
}

/** @param {Buffer<ArrayBuffer>} wasm */
function firstHome(wasm) {
  const answer = createEngine(new WebAssembly.Module(wasm)).request({ method: "GET", path: "/home", is_json: false });
  const { games, leads } = JSON.parse(new TextDecoder().decode(answer.body));
  // The daily level is left out, as it would make each day's build a new version.
  return JSON.stringify({ games, leads }, (key, value) => (key === "today" ? undefined : value));
}

/** @param {URL | undefined} relay */
function notices(relay) {
  const words = ["tools/notices.py", "apps/wasm/Cargo.toml", "--target", "wasm32-unknown-unknown"];
  if (relay) words.push("--npm", "apps/web");
  return execFileSync("python3", words, { cwd: ROOT });
}

/** @param {string} version */
function manifest(version) {
  const icons = [192, 512].map((side) => ({
    src: `${version}/icons/${side}.png`,
    sizes: `${side}x${side}`,
    purpose: "any maskable",
  }));
  const colours = { background_color: NIGHT, theme_color: NIGHT };
  return JSON.stringify({
    name: "Fogbound",
    start_url: ".",
    display: "standalone",
    categories: ["games"],
    ...colours,
    icons,
  });
}

/**
 * @param {string} page The server's index.html.
 * @param {string} version
 * @param {URL | undefined} relay
 */
function index(page, version, relay) {
  const policy = relay ? `${POLICY}; connect-src 'self' ${relay.origin}` : POLICY;
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="/static/icons/192.png">',
    "<title>",
  ];
  return page.replace("<title>", head.join("\n    ")).replaceAll("/static/", `${version}/`);
}

/**
 * @param {Buffer<ArrayBuffer>} wasm
 * @param {URL | undefined} relay
 * @returns {Files}
 */
function siteOf(wasm, relay) {
  /** @type {Files} The site's transport.js comes later than the page's, and so takes its place. */
  const assets = new Map([
    ...filesIn("apps/web/page", ""),
    ...filesIn("apps/wasm/js", "js/"),
    ...filesIn("site/icons", "icons/"),
  ]);
  assets.set("LICENSE.txt", readFileSync(join(ROOT, "LICENSE")));
  assets.set("LICENSE-dependencies.txt", notices(relay));
  assets.set("js/engine.wasm", wasm).set("js/home.json", firstHome(wasm));
  if (relay) {
    assets.set("js/relay-address.js", `export const RELAY = ${JSON.stringify(relay.href)};\n`);
    assets.set("js/mqtt.js", readFileSync(join(ROOT, "apps/web/node_modules/mqtt/dist/mqtt.esm.js")));
  } else {
    assets.delete("js/relay.js");
  }
  const worker = readFileSync(join(ROOT, "site/service-worker.js"));
  const assembler = readFileSync(fileURLToPath(import.meta.url));
  const hash = createHash("sha256").update(worker).update(assembler);
  for (const [name, content] of assets) hash.update(name).update(content);
  const version = `v-${hash.digest("hex").slice(0, 12)}`;

  const page = index(String(assets.get("index.html")), version, relay);
  assets.delete("index.html");
  /** @type {Files} */
  const files = new Map([...assets].map(([name, content]) => [`${version}/${name}`, content]));
  files.set("manifest.json", manifest(version));
  const checksums = Object.fromEntries(
    [...files].map(([name, content]) => [name, `sha256-${createHash("sha256").update(content).digest("base64")}`]),
  );
  return files
    .set("index.html", page)
    .set("service-worker.js", `const BUILD = ${JSON.stringify({ version, checksums })};\n${worker}`);
}

/** @param {string} typed */
function relayAddress(typed) {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  // Its origin goes into the content policy, which has no way to quote one.
  if (url && /^wss?:\/\/[a-z0-9.-]+(:\d+)?$/.test(url.origin) && !url.hash) return url;
  console.error("The relay must be an MQTT broker's WebSocket address, such as wss://example.org/mqtt.");
  process.exit(2);
}

const [engine, folder, relay] = process.argv.slice(2);
const files = siteOf(readFileSync(engine), relay ? relayAddress(relay) : undefined);
const found = existsSync(folder) ? readdirSync(folder) : [];
const earlier = found.filter((name) => VERSION_FOLDER.test(name));
if (!earlier.length && found.some((name) => files.has(name))) {
  console.error(`${folder} holds another site, which this would overwrite. Name a new folder.`);
  process.exit(2);
}
for (const name of earlier) rmSync(join(folder, name), { recursive: true });
for (const [name, content] of files) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}
console.log(`Wrote the site to ${folder}. Serve that folder with any file server.`);
