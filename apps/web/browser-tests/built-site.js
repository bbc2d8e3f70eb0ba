// The built site's files, and its engine without a browser.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../wasm/js/engine.js";

export const siteFiles = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

export const enginePath = (folder) => siteFiles(folder).find((path) => path.endsWith(".wasm"));

/** Gives a function that asks a route, and runs the job if that is the answer. */
export function engineOf(folder) {
  const engine = createEngine(new WebAssembly.Module(readFileSync(enginePath(folder))));
  return (method, path, body) => {
    const answer = engine.request({ method, path, is_json: true }, body && Buffer.from(JSON.stringify(body)));
    return JSON.parse(Buffer.from((answer.status === 202 ? engine.runJob(answer.body) : answer).body));
  };
}
