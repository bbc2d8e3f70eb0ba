// Chooses the screen for the address, and the theme.
import { post, Refusal } from "./api.js";
import { button, fill, html } from "./dom.js";
import { editor } from "./editor/screen.js";
import { home } from "./screens/home.js";
import { matchSetup } from "./screens/match-setup.js";
import { play } from "./screens/play.js";
import { review } from "./screens/review.js";
import { saves } from "./screens/saves.js";
import { scores } from "./screens/scores.js";
import { alertPlayer, navigate, part } from "./shell.js";

/** @import { Screen, Table, Visit } from "#types" */

/** @type {[RegExp, (visit: Visit) => Promise<Screen>][]} */
const ROUTES = [
  [/^\/$/, home],
  [/^\/saves$/, saves],
  [/^\/scores$/, scores],
  [/^\/match$/, matchSetup],
  [/^\/editor$/, editor],
  [/^\/id\/([^/]+)$/, followId],
  [/^\/save\/([\w-]+)$/, play],
  [/^\/save\/([\w-]+)\/review\/(\d+)$/, review],
];

/** @param {Visit} visit */
async function followId({ parts, signal }) {
  /** @type {Table} */
  const table = await post("/saves", { id: decodeURIComponent(parts[0]) }, signal);
  history.replaceState(null, "", `/save/${table.save}`);
  return play({ parts: [table.save], signal });
}

/**
 * @param {string} message
 * @returns {Screen}
 */
function failure(message) {
  const ways = [html("a", { class: "button primary", href: "/" }, "Go home"), button("Try again", showScreen)];
  const title = "That did not open";
  return {
    title,
    content: html("div", "card stack narrow", html("h1", {}, title), html("p", {}, message), html("div", "row", ways)),
  };
}

let visiting = new AbortController();

async function showScreen() {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  const route = ROUTES.find(([pattern]) => pattern.test(location.pathname));
  const parts = route?.[0].exec(location.pathname)?.slice(1) ?? [];
  const screen =
    (await route?.[1]({ parts, signal }).catch((error) => failure(error.message))) ?? failure("There is no such page.");
  if (signal.aborted) return;
  document.title = screen.title === "Fogbound" ? screen.title : `${screen.title} · Fogbound`;
  alertPlayer();
  fill(part("main"), screen.content);
  scrollTo(0, 0);
  part("main").focus({ preventScroll: true });
}

addEventListener("popstate", showScreen);

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(String(link.getAttribute("href")));
});

// Every refusal that no screen has a better place for ends up here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) alertPlayer(event.reason.message);
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});

const { dataset } = document.documentElement;
dataset.theme = localStorage.theme ?? "";
part("#theme").addEventListener("click", () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = localStorage.theme = isDark ? "light" : "dark";
});

showScreen();
