// The page's source against MDN's record of what each browser has. No test can run the oldest ones that we serve.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari_ios: 16.4, chrome: 111, firefox: 121 };

function sourceOf(ending, ...folders) {
  const files = folders.flatMap((folder) => {
    const root = new URL(folder, import.meta.url);
    return readdirSync(root, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => new URL(name, root));
  });
  return files.map((file) => readFileSync(file, "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "")).join("\n");
}

function isTooNew({ __compat: compat }) {
  const isIn = (oldest, { version_added: version, prefix, alternative_name: otherName, flags }) =>
    !prefix && !otherName && !flags && Number.parseFloat(String(version).replace("≤", "")) <= oldest;
  const lacksIt = ([browser, oldest]) => ![compat.support[browser]].flat().some((support) => isIn(oldest, support));
  return Boolean(compat) && Object.entries(OLDEST).some(lacksIt);
}

const partsOf = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const matches = (source, pattern) => new Set([...source.matchAll(pattern)].map(([, name]) => name));

function tooNewInScripts(source) {
  const [called, named] = [matches(source, /\.(\w+)\(/g), matches(source, /\b([A-Z]\w+(\.\w+)?)[(.]/g)];
  const own = matches(source, /(?:function |^ +)(\w+)[(:,]/gm);
  const classes = Object.entries({ ...api, ...javascript.builtins });
  const members = classes.flatMap(([owner, feature]) =>
    partsOf(feature).map(([name, part]) => ({ owner, name: name.replace(/_static$/, ""), isNew: isTooNew(part) })),
  );
  // The class of a method's owner is not known here, so any old method of that name lets it pass.
  const old = new Set(members.filter(({ isNew }) => !isNew).map(({ name }) => name));
  const found = members.filter(
    ({ owner, name, isNew }) =>
      isNew && (named.has(`${owner}.${name}`) || (called.has(name) && !old.has(name) && !own.has(name))),
  );
  const newClasses = classes.filter(([name, feature]) => isTooNew(feature) && source.includes(`new ${name}(`));
  return [...new Set([...found.map(({ name }) => name), ...newClasses.map(([name]) => name)])].sort();
}

function tooNewInStyles(source) {
  const found = new Set();
  for (const [, name, value] of source.matchAll(/^ +([a-z-]+):\s([^;{]*);/gm)) {
    const property = css.properties[name] ?? {};
    if (isTooNew(property)) found.add(name);
    for (const word of value.split(/[\s,]+/)) {
      if (!isTooNew(property) && isTooNew(property[word] ?? {})) found.add(`${name}: ${word}`);
    }
    if (/\bsafe /.test(value)) found.add("safe");
    for (const call of matches(value, /([a-z-]+)\(/g)) {
      if (isTooNew(css.types[call] ?? css.types.color[call] ?? {})) found.add(call);
    }
  }
  for (const name of matches(source, /\S::?([a-z-]+)/g)) if (isTooNew(css.selectors[name] ?? {})) found.add(name);
  for (const name of matches(source, /@([a-z-]+)/g)) if (isTooNew(css["at-rules"][name] ?? {})) found.add(name);
  return [...found].sort();
}

test("the search finds what an old browser lacks", () => {
  assert.deepEqual(tooNewInScripts("AbortSignal.any([]); Promise.withResolvers(); a.isSubsetOf(b); a.map(b)"), [
    "any",
    "isSubsetOf",
    "withResolvers",
  ]);
  assert.deepEqual(tooNewInStyles("p {\n  --a: light-dark(#000, #fff);\n  text-wrap: balance;\n  color: red;\n}"), [
    "light-dark",
    "text-wrap",
  ]);
});

test("the scripts use nothing that those browsers lack, unless they ask first", () => {
  // Where copying fails, a link is shown to be copied by hand. Only Safari's installed app pastes.
  const found = tooNewInScripts(sourceOf(".js", "../page/js/", "../../wasm/js/"));
  assert.deepEqual(found, ["ClipboardItem", "readText", "vibrate"]);
});

test("the styles use nothing that those browsers lack, unless they can do without it", () => {
  const source = sourceOf(".css", "../page/css/");
  const isHarmless = (name) =>
    /^(cursor: |-.*-(thumb|spin-button|touch-callout)$|forced-color-adjust$|overflow-anchor$|scrollbar-width$)/.test(
      name,
    );
  assert.deepEqual(
    tooNewInStyles(source).filter((name) => !isHarmless(name)),
    ["user-select"],
  );
  assert.doesNotMatch(source, /(?<!-webkit-user-select: \w+;\n) {2}user-select/);
});
