// Choosing a duel's opponent, ocean and turns.
import { get } from "../api.js";
import { exchange } from "../carried.js";
import { button, field, fill, html } from "../dom.js";
import { faultLine, select, submitting } from "../form.js";
import { start } from "../shell.js";
import { transport } from "../transport.js";
import { createRulesForm } from "./assistant-rules.js";
import { profileButton } from "./profile.js";

/** @import { Screen, Visit } from "#types" */

/**
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function duelSetup({ parts: [fromEditor], signal }) {
  await exchange("ocean-draft");
  const [offer, { profile }] = await Promise.all([get("/duels", signal), get("/home", signal)]);
  const { setup, edited } = offer;
  const radios = offer.opponents.map(({ value }) =>
    html("input", { type: "radio", name: "opponent", checked: value === setup.opponent, change: show }),
  );
  const choices = offer.opponents.map(({ label, about, is_available: isAvailable }, index) =>
    html(
      "label",
      "choice opponent",
      radios[index],
      html(
        "span",
        {},
        html("b", {}, label),
        html("span", "faint", isAvailable ? about : "Not from here. Choose this to see how."),
      ),
    ),
  );
  const opponent = () => offer.opponents[radios.findIndex(({ checked }) => checked)];
  const friend = html("input", { value: setup.friend, placeholder: "Friend", autocomplete: "off" });
  const turns = select(offer.turns, { change: show });
  turns.value = setup.turns;
  const ocean = createRulesForm(setup.rules, offer.rules, show);
  const editedButton = edited && button("Use the editor's ocean", () => ocean.take(edited));
  const [summary, howToHost] = [html("summary"), html("p")];
  const friendField = field("Your friend's name", friend);
  const useSalvos = () => {
    turns.value = "salvo";
    turns.focus();
    show();
  };
  const advice = html(
    "div",
    "row salvo-advice",
    html("p", "faint grow", "Each turn is a link to send. Salvos need far fewer."),
    button("Use salvos", useSalvos),
  );
  const fault = faultLine();
  const settings = html(
    "div",
    "stack",
    friendField,
    html("details", {}, summary, html("div", "stack", editedButton, ocean.fields)),
    field("Turns", turns),
    advice,
    html("div", "stack foot", fault, html("button", "primary", "Start the duel")),
  );
  const otherWays = html(
    "div",
    "stack",
    howToHost,
    html("p", {}, "Or place a fleet now, and send your friend a link to it. They sink it when they like."),
    html("a", { class: "button primary", href: "#/editor/ocean" }, "Make a link to a fleet"),
  );

  function show() {
    const [{ value, about, is_available: isAvailable }, { rows, cols, fleet }] = [opponent(), ocean.rules()];
    [settings.hidden, otherWays.hidden, friendField.hidden] = [!isAvailable, isAvailable, value !== "local"];
    advice.hidden = value !== "remote" || Boolean(transport.followRelay) || turns.value === "salvo";
    fill(howToHost, about);
    fill(summary, html("b", {}, `Ocean: ${rows || "?"}×${cols || "?"}`), html("span", "faint", ` ${fleet}`));
  }
  show();
  if (fromEditor && edited) ocean.take(edited);

  const submit = submitting(fault, async () => {
    const chosen = {
      rules: ocean.rules(),
      turns: offer.turns[turns.selectedIndex].value,
      opponent: opponent().value,
      friend: friend.value,
    };
    await start("/duels", chosen);
  });
  /** @param {Event} event A field that is folded away cannot say what is wrong with it. */
  const unfold = (event) => /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", "");
  const content = html(
    "form",
    { class: "card stack narrow", submit },
    html("div", "row spread", html("h1", {}, "Duel"), profileButton(profile)),
    html("p", "faint unless-short", "Each side places a fleet. The first to sink the other's wins."),
    html("fieldset", "stack opponents", html("legend", "unseen", "Your opponent"), choices),
    settings,
    otherWays,
  );
  content.addEventListener("invalid", unfold, { capture: true });
  return { title: "A duel", content };
}
