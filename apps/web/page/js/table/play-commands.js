// What can be done at a table, besides moving.
import { post } from "../api.js";
import { confirmHelp, confirmThen, openDialog } from "../dialog.js";
import { html } from "../dom.js";
import { findModule } from "../games/index.js";
import { isGuest } from "../guest.js";
import { titleOf } from "../screens/help.js";
import { lessonButtons, presetButtons } from "../screens/presets.js";
import { confirmExport, exportSave } from "../screens/share.js";
import { navigate, start } from "../shell.js";
import { notifyCommand } from "./attention.js";
import { askName, showInvitation, showSeatLink } from "./invitation.js";
import { linkCommands } from "./outbox.js";

/** @import { Command, ReplayChoice, Table } from "#types" */
/** @import { PlayState } from "./play-state.js" */

/** @param {Table} table */
async function offerNewGame({ game, standings }) {
  const setup = standings ? "#/match" : (await findModule(String(game?.game)))?.setup;
  if (setup) return navigate(setup);
  const title = await titleOf(String(game?.game));
  openDialog(
    "New game",
    html("div", "row tools", presetButtons(title)),
    html("div", "lessons slot", lessonButtons(title)),
    html("p", "faint", "This game stays among your saves."),
  );
}

/**
 * @param {string} save
 * @param {ReplayChoice} choice
 */
export const reviewAddress = (save, { slot }) => `#/save/${save}/review/${slot}`;

/**
 * @param {string} save
 * @param {ReplayChoice[]} choices
 */
export function chooseReview(save, choices) {
  if (choices.length === 1) return navigate(reviewAddress(save, choices[0]));
  const links = choices.map((choice) =>
    html("a", { class: "button", href: reviewAddress(save, choice) }, choice.label),
  );
  openDialog("Whose game?", html("div", "menu", links));
}

/** @param {PlayState} state */
export function goOn({ table }) {
  const view = table.view();
  if (isGuest) return navigate(`#/join/${view.rematch_token}`);
  return view.next ? start(`${table.path()}/next`, {}) : offerNewGame(view);
}

/** @param {PlayState} state */
export function confirmResigning({ table: { view, order, inTurn } }) {
  const resign = () => inTurn(() => order({ order: "play", action: "resign" }));
  confirmThen("Resign?", html("p", {}, view().resignation), "Resign", resign);
}

/** @param {PlayState} state */
function confirmSettingAside({ table }) {
  const words =
    "Nobody wins or loses. It leaves the home screen and stays among your saves, where you can go on with it.";
  confirmThen("Set this game aside?", html("p", {}, words), "Set it aside", async () => {
    await post(`${table.path()}/aside`, {});
    navigate("#/", "The game is set aside. It is among your saves.");
  });
}

/**
 * Hints, overlays and going back.
 * @param {PlayState} state
 * @returns {Command[]}
 */
function helpCommands(state) {
  const { view, order, inTurn } = state.table;
  const overlayName = view().game?.overlay_name;
  const hasMoved = () => view().moves > 0;

  /**
   * Does something that counts as help: at once, or in a later turn if the player must be asked first.
   * @param {string} verb
   * @param {() => unknown} work
   * @param {string | null} [other] Another warning.
   */
  function withHelp(verb, work, other) {
    const help = view().help_warning;
    return help || other ? confirmHelp(verb, { help, other }, () => inTurn(work)) : work();
  }
  const hint = () => withHelp("Show a hint", state.giveHint);
  const undo = () => withHelp("Undo", () => order({ order: "undo" }));
  const restart = () => withHelp("Restart", () => order({ order: "restart" }), view().restart_warning);
  return [
    { label: "Hint", icon: "hint", key: "i", place: "main", isEnabled: state.isLive, act: hint },
    { label: "Play the hint", icon: "play", key: "y", isShown: state.isLive, act: state.followHint },
    {
      label: overlayName ?? "",
      icon: "eye",
      key: "o",
      place: "main",
      isShown: () => Boolean(overlayName),
      isEnabled: state.isLive,
      isPressed: () => state.wantsOverlay,
      act: () => withHelp(`Show the ${overlayName?.toLowerCase()}`, state.toggleOverlay),
    },
    { label: "Undo", icon: "undo", key: "u", place: "main", repeats: true, isEnabled: hasMoved, act: undo },
    {
      label: "Redo",
      icon: "redo",
      key: "r",
      place: "menu",
      isEnabled: () => Boolean(view().game?.can_redo),
      act: () => order({ order: "redo" }),
    },
    { label: "Restart", icon: "restart", key: "b", place: "menu", isEnabled: hasMoved, act: restart },
  ];
}

/**
 * Passing the turn on, and players elsewhere.
 * @param {PlayState} state
 * @returns {Command[]}
 */
function seatCommands(state) {
  const { table } = state;
  const { view } = table;
  return [
    // A click on the board does not do this: one that came a moment late would be a move.
    {
      label: "Go on",
      icon: "on",
      key: "Enter",
      place: "main",
      repeats: true,
      isShown: () => Boolean(view().standings),
      isEnabled: state.isPaused,
      // The computer's move must not wait in line behind this command.
      act: () => void state.endPause(),
    },
    {
      label: "Pass the screen",
      icon: "on",
      key: "p",
      place: "main",
      isPrimary: true,
      isShown: () => view().is_shared && Boolean(view().game?.position || view().stage === "passing"),
      isEnabled: () => view().stage === "passing",
      act: () => table.showAs(),
    },
    {
      label: "Invite",
      icon: "link",
      key: "i",
      place: "bar",
      isShown: () => Boolean(view().invitation),
      act: () => showInvitation(table),
    },
    {
      label: "Your name",
      icon: "label",
      place: "menu",
      isShown: () => view().can_choose_name,
      act: () => askName(table),
    },
    { label: "Another device", icon: "link", place: "menu", isShown: () => isGuest, act: () => showSeatLink(table) },
    ...(view().outbox ? linkCommands(state) : []),
    notifyCommand(() => state.line.isConnected !== undefined),
    {
      label: "Set aside",
      icon: "wait",
      place: "menu",
      isShown: () => view().can_set_aside,
      act: () => confirmSettingAside(state),
    },
  ];
}

/**
 * @param {PlayState} state
 * @returns {Command[]}
 */
export function playCommands(state) {
  const { view, inTurn, catchUp } = state.table;
  const isOver = () => view().stage === "over";
  const exportIt = () => inTurn(() => exportSave(view().save).then(catchUp));
  return [
    ...(view().allows.help ? helpCommands(state) : seatCommands(state)),
    {
      label: "Resign",
      icon: "close",
      key: "x",
      place: "menu",
      isShown: () => view().outbox?.has_friend ?? true,
      isEnabled: () => state.isLive() || !view().allows.onlookers,
      act: () => confirmResigning(state),
    },
    {
      label: "Go on to the next game",
      icon: "on",
      key: "g",
      isShown: () => isOver() && (!isGuest || Boolean(view().rematch_token)),
      act: () => goOn(state),
    },
    {
      label: "New game",
      icon: "plus",
      key: "n",
      place: "menu",
      isShown: () => !isGuest,
      act: () => offerNewGame(view()),
    },
    {
      label: "Replay",
      icon: "chart",
      key: "v",
      place: "menu",
      isShown: () => view().replays.length > 0,
      act: () => chooseReview(view().save, view().replays),
    },
    {
      label: "Export",
      icon: "down",
      place: "menu",
      isShown: () => view().allows.export,
      act: () => confirmExport(isOver() ? null : view().help_warning, exportIt),
    },
  ];
}
