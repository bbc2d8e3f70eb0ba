// A duel from the first attack to its ending.
import { Refusal } from "../api.js";
import { button, icon } from "../dom.js";
import { byCell, keyOf } from "../grid.js";
import { isGuest } from "../guest.js";
import { note } from "../screens/note.js";
import { navigate, start } from "../shell.js";
import { createFrame } from "./frame.js";
import { showInvitation } from "./invitation.js";
import { createOceans } from "./oceans.js";

/** @import { Cell, Command, DuelBoard, Side } from "#types" */
/** @import { Connection } from "./connection.js" */
/** @import { Stage } from "./frame.js" */

const RETRY_MS = 2000;

/**
 * @param {Connection} duel
 * @param {AbortSignal} signal
 * @param {(side: Side) => unknown} review
 * @returns {Stage}
 */
export function firing(duel, signal, review) {
  const { view } = duel;
  const board = () => /** @type {DuelBoard} */ (view().board);
  /** @type {Cell[]} The squares chosen for a salvo. */
  let aimed = [];
  let [version, pause] = [view().version, 0];

  /** @param {Cell} cell */
  function pick(cell) {
    const { attacks, attacks_left: allowed } = board();
    if (!allowed || byCell(attacks.shots).has(keyOf(cell))) return;
    if (allowed === 1) return duel.order({ order: "attack", squares: [cell] });
    const others = aimed.filter((own) => keyOf(own) !== keyOf(cell));
    // One square too many takes the place of the first.
    aimed = others.length < aimed.length ? others : [...aimed, cell].slice(-allowed);
    show();
  }

  /** @param {number} milliseconds */
  function playComputerIn(milliseconds) {
    const play = () =>
      duel.order({ order: "computer" }).catch((error) => {
        if (error instanceof Refusal && error.status === 0) playComputerIn(RETRY_MS);
        throw error;
      });
    clearTimeout(pause);
    pause = setTimeout(() => signal.aborted || play(), milliseconds);
  }

  const rematch = () => (isGuest ? navigate(`#/join/${view().rematch_token}`) : start(`${duel.path()}/rematch`, {}));
  const canRematch = () => view().stage === "over" && (!isGuest || Boolean(view().rematch_token));
  /** @type {Command[]} */
  const commands = [
    {
      label: "Fire the salvo",
      icon: "play",
      key: "f",
      place: "main",
      isPrimary: true,
      isShown: () => view().turns === "salvo" && view().stage !== "over" && view().stage !== "passing",
      isEnabled: () => aimed.length > 0 && aimed.length === board().attacks_left,
      act: () => duel.order({ order: "attack", squares: aimed }),
    },
    {
      label: "Pass the screen",
      icon: "on",
      key: "p",
      place: "main",
      isPrimary: true,
      isShown: () =>
        view().opponent === "local" &&
        (view().turns === "salvo" ? view().stage === "passing" : view().stage !== "over"),
      isEnabled: () => view().stage === "passing",
      act: () => duel.showAs(),
    },
    {
      label: "Review",
      icon: "chart",
      key: "v",
      isShown: () => view().stage === "over",
      act: () => review(view().side),
    },
    { label: "Rematch", icon: "on", key: "g", isShown: canRematch, act: rematch },
  ];
  const oceans = createOceans(pick, () => frame.refresh());
  /** @type {[string, string][]} */
  const keys = [
    ["Arrows, HJKL", "Aim"],
    ["Enter, Space", "Attack, or choose a square of a salvo"],
  ];
  const frame = createFrame(duel, { ...oceans, keys }, commands, signal);

  function endingButtons() {
    const { side, name, opponent } = view();
    const isShared = opponent === "local";
    return [
      canRematch() && button(isGuest ? "Join the rematch" : "Rematch", rematch, { class: "primary" }),
      button([icon("chart"), isShared ? `Review: ${name}` : "Review"], () => review(side)),
      isShared &&
        button([icon("chart"), `Review: ${board().opponent_name}`], () => review(side === "one" ? "two" : "one")),
    ];
  }

  function show() {
    const { stage, status, heading, news, invitation, computer_pause_ms: pauseMs } = view();
    if (version !== view().version || stage !== "firing") aimed = [];
    version = view().version;
    oceans.show(board(), { isLive: stage === "firing", aimed });
    frame.element.classList.toggle("waiting", stage === "waiting");
    if (pauseMs !== null) playComputerIn(pauseMs);

    const tone = { playing: stage === "firing" ? "hint" : "plain", won: "good", lost: "bad" }[status];
    const needsLink = invitation && !invitation.is_taken_up;
    const buttons =
      stage === "over"
        ? endingButtons()
        : [needsLink && button([icon("link"), "Show the link"], () => showInvitation(duel))];
    const progress = aimed.length > 0 && ` (${aimed.length} chosen)`;
    const patience =
      isGuest && stage === "over" && !canRematch() && "If your friend starts a rematch, it is offered here.";
    frame.show(note(tone, { heading: heading + (progress || ""), text: [...news, patience], buttons }));
  }

  return { element: frame.element, show };
}
