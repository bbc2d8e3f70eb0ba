// Stepping through a finished duel, with the verdict on one side's attacks and on its fleet.
import { get } from "../api.js";
import { squareOf } from "../games/battleship.js";
import { note } from "../screens/note.js";
import { verdictNote } from "../screens/review.js";
import { announce } from "../shell.js";
import { createFrame } from "./frame.js";
import { createOceans } from "./oceans.js";

/** @import { Command, DuelReview, DuelStep, MoveReview, Side } from "#types" */
/** @import { Connection } from "./connection.js" */
/** @import { Stage } from "./frame.js" */

/**
 * @param {Connection} duel
 * @param {Side} side
 * @param {AbortSignal} signal
 * @param {() => unknown} leave
 * @returns {Promise<Stage>}
 */
export async function reviewing(duel, side, signal, leave) {
  /** @type {(number: number) => Promise<DuelStep>} */
  const fetchStep = (number) => get(`${duel.path()}/steps/${number}?side=${side}`, signal);
  let step = await fetchStep(0);
  const ending = await fetchStep(step.attacks);
  let wanted = 0;
  /** @type {DuelReview | undefined} */
  let graded;
  /** @type {MoveReview | undefined} */
  let ownVerdict;
  let judging = new AbortController();
  const verdict = () =>
    graded?.moves.find(({ number, judged }) => number === step.number && judged) ??
    (ownVerdict?.number === step.number ? ownVerdict : undefined);

  /** @param {number} number */
  async function goTo(number) {
    wanted = Math.max(0, Math.min(number, step.attacks));
    const next = await fetchStep(wanted);
    if (next.number !== wanted) return;
    step = next;
    announce(step.told);
    show(true);
    judge();
  }

  /** The attack on show does not wait for the whole review, nor share its limit of work. */
  async function judge() {
    judging.abort();
    judging = new AbortController();
    if (!step.number || step.is_incoming || verdict()) return;
    ownVerdict = await get(
      `${duel.path()}/review/${step.number}?side=${side}`,
      AbortSignal.any([signal, judging.signal]),
    );
    show();
  }

  const nextSlip = () => graded?.moves.find(({ number, better_words }) => number > wanted && better_words);
  const [isAtStart, isAtEnd] = [() => wanted === 0, () => wanted === step.attacks];
  /** @type {Command[]} */
  const commands = [
    { label: "Summary", icon: "first", key: "Home", place: "main", isEnabled: () => !isAtStart(), act: () => goTo(0) },
    {
      label: "Back",
      icon: "back",
      key: "ArrowLeft",
      place: "main",
      repeats: true,
      isEnabled: () => !isAtStart(),
      act: () => goTo(wanted - 1),
    },
    {
      label: "Next",
      icon: "on",
      key: "ArrowRight",
      place: "main",
      repeats: true,
      isEnabled: () => !isAtEnd(),
      act: () => goTo(wanted + 1),
    },
    {
      label: "Next slip",
      icon: "hint",
      key: "n",
      place: "main",
      repeats: true,
      isEnabled: () => Boolean(nextSlip()),
      act: () => goTo(nextSlip()?.number ?? 0),
    },
    { label: "Last attack", icon: "last", key: "End", place: "menu", act: () => goTo(step.attacks) },
    { label: "Done", icon: "check", key: "Escape", place: "main", act: leave },
  ];
  const oceans = createOceans(
    () => {},
    () => frame.refresh(),
  );
  const frame = createFrame(duel, { ...oceans, keys: [], press: () => false }, commands, signal);

  /** @param {boolean} isNewStep Then the ocean that it is about becomes the large one. */
  function show(isNewStep = false) {
    const move = verdict();
    const better = move?.better_words && move.better ? squareOf(move.better) : null;
    oceans.show(
      (step.number ? step : ending).board,
      { isOnOwn: step.is_incoming, played: step.square, better },
      isNewStep ? step.is_incoming || !step.number : undefined,
    );
    frame.show(move ? verdictNote(move, step.told) : note("plain", remark()), step.log);
  }

  function remark() {
    if (step.number) return { heading: `Attack ${step.number} of ${step.attacks}`, text: [step.told] };
    if (!graded) return { heading: "Reviewing…", text: [step.told] };
    return { heading: `${graded.heading}: ${graded.tally}`, text: [graded.hiding.join(" ")] };
  }

  get(`${duel.path()}/review?side=${side}`, signal).then((answer) => {
    graded = answer;
    show();
  });
  show(true);
  return { element: frame.element, show: () => show() };
}
