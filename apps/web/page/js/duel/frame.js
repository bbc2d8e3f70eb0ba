// What every stage of a duel with a board shares: its menu, its log and its warnings.
import { confirmThen } from "../dialog.js";
import { html } from "../dom.js";
import { labelsCommand } from "../games/battleship-chart.js";
import { isGuest } from "../guest.js";
import { createBoardScreen } from "../screens/board-screen.js";
import { createLog } from "../screens/note.js";
import { confirmDuelExport } from "../screens/seat.js";
import { navigate } from "../shell.js";
import { askName, showInvitation } from "./invitation.js";

/** @import { Board, Command } from "#types" */
/** @import { Connection } from "./connection.js" */

/**
 * A stage of the duel on the screen.
 * @typedef {{ element: HTMLElement, show(): unknown }} Stage
 */

/** @param {Connection} duel */
function menuCommands(duel) {
  const { view } = duel;
  const resign = () =>
    confirmThen(`${view().name}, resign the duel?`, html("p", {}, "It counts as a loss."), "Resign", () =>
      duel.order({ order: "resign" }),
    );
  /** @type {Command[]} */
  const commands = [
    {
      label: "Invite",
      icon: "link",
      key: "i",
      place: "bar",
      isShown: () => Boolean(view().invitation),
      act: () => showInvitation(duel),
    },
    {
      label: "Your name",
      icon: "label",
      place: "menu",
      isShown: () => view().can_choose_name,
      act: () => askName(duel),
    },
    { label: "Resign", icon: "close", key: "x", place: "menu", isShown: () => view().stage !== "over", act: resign },
    { label: "New duel", icon: "plus", place: "menu", isShown: () => !isGuest, act: () => navigate("#/duel") },
    {
      label: "Export",
      icon: "down",
      place: "menu",
      isShown: () => view().can_export,
      act: () => confirmDuelExport(view()),
    },
    // It draws the screen afresh, which would lose a fleet that is being placed.
    {
      ...labelsCommand(() => Boolean(view().board?.has_letters)),
      isShown: () => !isGuest && view().stage !== "placing",
    },
  ];
  return commands;
}

/**
 * @param {Connection} duel
 * @param {Omit<Board, "show">} board
 * @param {Command[]} commands
 * @param {AbortSignal} signal
 */
export function createFrame(duel, board, commands, signal) {
  const [log, offline] = [
    createLog(),
    html("p", { class: "trouble", role: "alert" }, "The connection is lost. Trying again; no move is lost."),
  ];
  const { title, rules } = duel.view();
  const screen = createBoardScreen(
    {
      game: { game: "battleship" },
      rulebook: { name: "battleship", title, rules, legend: [] },
      guide: rules,
      board,
      commands: [...commands, ...menuCommands(duel)],
      details: { title: "Log", element: log.element },
    },
    signal,
  );
  return {
    ...screen,
    /**
     * @param {HTMLElement} note
     * @param {string[]} lines Those of the log.
     */
    show(note, lines = duel.view().log) {
      const view = duel.view();
      log.show({ log: lines, trouble: view.trouble });
      screen.show({
        title: view.title,
        subtitle: view.subtitle,
        notes: [!duel.isConnected() && offline, log.trouble, note],
      });
    },
  };
}
