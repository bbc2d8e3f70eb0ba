// Chooses the screen for the address, and the theme.
import { post, Refusal } from "./api.js";
import { exchangeAll, store } from "./carried.js";
import { button, fill, html, loadSymbols, part } from "./dom.js";
import { isGuest } from "./guest.js";
import { alertPlayer } from "./messages.js";
import { tellOfVersion } from "./new-version.js";
import { recall, remember } from "./remembered.js";
import { home } from "./screens/home.js";
import { ignoreSecondClick, navigate, visitedLink } from "./shell.js";
import { transport } from "./transport.js";

/** @import { Screen, Visit } from "#types" */

/** @param {Visit} visit */
const play = async (visit) => (await import("./table/play.js")).play(visit);

/** @typedef {[RegExp, (visit: Visit) => Promise<Screen>]} Route */

/** @type {Route} */
const REVIEW_ROUTE = [
  /^\/save\/([\w-]+)\/review\/(\d+)(?:\/(\d+))?$/,
  async (visit) => (await import("./table/review.js")).review(visit),
];

/** @type {Route[]} A screen loads when it is visited, so that the first does not wait for the others. */
const OWN_ROUTES = [
  [/^\/$/, home],
  [/^\/saves$/, async (visit) => (await import("./screens/saves.js")).saves(visit)],
  [/^\/scores$/, async (visit) => (await import("./screens/scores.js")).scores(visit)],
  [/^\/statistics$/, async (visit) => (await import("./screens/statistics.js")).statistics(visit)],
  [/^\/puzzles$/, async (visit) => (await import("./screens/puzzles.js")).puzzles(visit)],
  [/^\/puzzle\/([\w:%-]+)/, async (visit) => (await import("./screens/puzzles.js")).puzzle(visit)],
  [/^\/match$/, async (visit) => (await import("./screens/match-setup.js")).matchSetup(visit)],
  [/^\/duel(\/edited)?$/, async (visit) => (await import("./screens/duel-setup.js")).duelSetup(visit)],
  [/^\/assistant(\/.*)?$/, async (visit) => (await import("./screens/assistant.js")).assistant(visit)],
  [/^\/editor$/, async (visit) => (await import("./editor/map.js")).mapEditor(visit)],
  [/^\/editor\/ocean$/, async (visit) => (await import("./editor/ocean.js")).oceanEditor(visit)],
  [/^\/(?:id|level|invite|turn)\//, followLink],
  [/^\/save\/([\w-]+)$/, play],
  REVIEW_ROUTE,
];

/** @type {Route[]} Mail and chat programs may take a sentence's full stop for a part of the link. */
const GUEST_ROUTES = [REVIEW_ROUTE, [/^\/(?:join|save)\/(\w+)(?:-(\w+))?/, join]];
const ROUTES = isGuest ? GUEST_ROUTES : OWN_ROUTES;
const NO_PAGE = isGuest ? "Open the whole link that your friend sent you." : "There is no such page.";

/** @param {Visit} visit */
async function followLink({ signal }) {
  const table = await post("/saves", { link: visitedLink() }, signal);
  history.replaceState({ notice: table.notice }, "", `#/save/${table.save}`);
  return play({ parts: [table.save], signal });
}

/** @param {Visit} visit */
async function join({ parts: [token, holder], signal }) {
  const { takeSeat, takenCard } = await import("./guest-seat.js");
  const pass = await takeSeat(token, holder);
  return play({ parts: [pass], signal }).catch((error) => {
    if (!error.isForbidden) throw error;
    return takenCard(token, error.message);
  });
}

/**
 * @param {string} title
 * @param {string} message
 * @param {HTMLElement | false} otherWay What to offer besides going home.
 * @returns {Screen}
 */
function deadEnd(title, message, otherWay) {
  const ways = [!isGuest && html("a", { class: "button primary", href: "#/" }, "Go home"), otherWay];
  return {
    title,
    content: html("div", "card stack narrow", html("h1", {}, title), html("p", {}, message), html("div", "row", ways)),
  };
}

const savesLink = () => !isGuest && html("a", { class: "button", href: "#/saves" }, "Saved games");

/** @param {Error} error */
function failure(error) {
  // A browser remembers that a script failed to load until the page is reloaded.
  const tryAgain = () => location.reload();
  const isMissing = error instanceof Refusal && error.isMissing;
  const advice =
    isMissing && error.save && !isGuest ? " If a friend sent this address, ask them to choose Share instead." : "";
  return deadEnd("That did not open", error.message + advice, isMissing ? savesLink() : button("Try again", tryAgain));
}

const address = () => location.hash.slice(1).replace(/\/+$/, "") || "/";
let visiting = new AbortController();

/** @param {Screen} screen */
function display({ title, content }) {
  document.title = title === "Fogbound" ? title : `${title} · Fogbound`;
  fill(part("main"), content);
  // A notice is told once, and not again on a reload or on coming back.
  alertPlayer(history.state?.notice ?? undefined);
  history.replaceState(null, "");
  part("main").ariaBusy = "false";
  scrollTo(0, 0);
  part("main").focus({ preventScroll: true });
  ignoreSecondClick();
}

async function showScreen() {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  part("main").ariaBusy = "true";
  fill(part("#news"));
  const route = ROUTES.find(([pattern]) => pattern.test(address()));
  const parts = route?.[0].exec(address())?.slice(1) ?? [];
  const screen = (await route?.[1]({ parts, signal }).catch(failure)) ?? failure(new Error(NO_PAGE));
  if (!signal.aborted) display(screen);
}

/** @param {Refusal} refusal */
function showRefusal({ message, isMissing, isForbidden, save }) {
  // The seat has gone to another device.
  if (isGuest && isForbidden) return showScreen();
  const isOnShow = isGuest || (save && `${address()}/`.startsWith(`/save/${save}/`));
  if (!isMissing || !isOnShow) return alertPlayer(message);
  // Leaving the screen stops its keys, its timers and its requests.
  visiting.abort();
  if (isGuest) return display(deadEnd("This link no longer works", message, false));
  const cause = `Save ${save} was deleted in another window or in a terminal, so it cannot go on.`;
  display(deadEnd("This game has been deleted", cause, savesLink()));
}

addEventListener("popstate", showScreen);

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='#/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(String(link.getAttribute("href")));
});

// Every refusal that no screen has a better place for ends up here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) showRefusal(event.reason);
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});

const { dataset } = document.documentElement;
dataset.theme = recall("theme") ?? "";
part("#theme").addEventListener("click", () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  remember("theme", dataset.theme);
  store("theme");
});

if (isGuest) part(".brand").removeAttribute("href");
loadSymbols("icons.svg");
loadSymbols("sprites.svg");
showScreen().then(exchangeAll);
transport.watchOffline?.(tellOfVersion);
