// Generated from the Rust types. To renew it: INSTA_UPDATE=always cargo test typescript

export type Adjusted = { qualities: Record<string, number>, sums: Sums, action: string,
/**
 * Whether they differ from the present ones. If not, the action would only waste a turn.
 */
is_change: boolean, };
export type Adjustment = { from: number[], quality: string, value: Points,
/**
 * The qualities that the player has just typed. They stay as they are, if the others can make up the sum.
 */
kept: Array<string>,
/**
 * The five that the player has now.
 */
present: number[],
/**
 * What each area favours.
 */
areas: Array<Array<string>>, };
export type Allows = {
/**
 * Hints, overlays, marks and going back.
 */
help: boolean,
/**
 * Handing out the file, which holds the secrets of every seat.
 */
export: boolean,
/**
 * Whether one seat may see what another does. If not, a shared screen is handed over, and no replay is given.
 */
onlookers: boolean, };
export type Announce = "hit-name" | "sunk-outline" | "sunk-name" | "sunk-size" | "sunk" | "none";
export type AssistantAdvice = {
/**
 * See [`AssistantView::version`].
 */
version: string,
/**
 * The odds and the best attack.
 */
advice: PaperAdvice, };
export type AssistantOrder = { "order": "enter", square: Square, answer: string, } | { "order": "erase", square: Square, } | { "order": "erase_all", squares: Array<Square>, } | { "order": "rules", rules: PaperRules, } | { "order": "new" } | { "order": "open", link: string, } | { "order": "undo" };
export type AssistantView = {
/**
 * Differs for every board.
 */
version: string,
/**
 * As they were given.
 */
rules: PaperRules,
/**
 * Others to choose.
 */
offer: RulesOnOffer,
/**
 * The ocean that they make.
 */
level: Ocean,
/**
 * The entries.
 */
view: Chart,
/**
 * What else there is to draw.
 */
extras: Extras | null,
/**
 * The entries in words, oldest first.
 */
log: Array<string>,
/**
 * What can be entered.
 */
choices: Array<Choice>,
/**
 * What to say if none of them suits.
 */
why_no_choice: string,
/**
 * Whether squares are named A1 to J10.
 */
has_letters: boolean,
/**
 * Whether there is an earlier board.
 */
can_undo: boolean,
/**
 * The fragment of a link to this board, unless it is too large for one.
 */
fragment: string | null,
/**
 * Something to tell the player about their last order.
 */
notice: string | null,
/**
 * Why the board is not stored, as a sentence.
 */
trouble: string | null, };
export type Calendar = {
/**
 * The games' titles.
 */
games: Array<string>,
/**
 * Oldest first.
 */
days: Array<CalendarDay>, };
export type CalendarDay = {
/**
 * As 2027-01-31.
 */
date: string,
/**
 * The day of the month.
 */
day: number,
/**
 * For each game, how the first try stands, if there is one.
 */
results: Array<Status | null>, };
export type Chart = { shots: Array<Shot>, stats: GameStats, afloat: Array<Name>, };
export type CheckOutcome = { fault: string, } | { file: string, winnable: Finding, fair: Finding, warnings: Array<string>, extras: Planet.Kind["extras"], };
export type Choice = {
/**
 * Miss, hit or sunk.
 */
outcome: Outcome,
/**
 * What to enter, as in a shots file, such as `sunk Cruiser`.
 */
answer: string,
/**
 * Which ship, for a button, if there is a choice of ships.
 */
label: string,
/**
 * The one square that it is for, unless it suits all.
 */
square: Square | null, };
export type Daily = {
/**
 * Their first try at it.
 */
save: number | null,
/**
 * That try in a few words, such as "won: 41 attacks".
 */
standing: string,
/**
 * The days in a row on which they won it, up to that day or the one before, unless there are none.
 */
streak_words: string | null,
/**
 * A line for friends, once that try has ended. It tells nothing of the level.
 */
result: string | null, };
export type DraftShip = { name: string, size: number,
/**
 * Without one, it is placed at random.
 */
position: ShipPosition | null, };
export type DuelOffer = {
/**
 * What was chosen last time, or else the usual.
 */
setup: DuelSetup,
/**
 * The oceans and the announcements to choose from.
 */
rules: RulesOnOffer,
/**
 * The ocean that is in the browser's editor, if there is a valid one.
 */
edited: PaperRules | null,
/**
 * The kinds of turn.
 */
turns: Array<Rule<Turns>>,
/**
 * The opponents.
 */
opponents: Array<OpponentOnOffer>, };
export type DuelSetup = {
/**
 * The ocean, the fleet and what is announced.
 */
rules: PaperRules,
/**
 * How long a turn is.
 */
turns: Turns,
/**
 * Who plays the other side.
 */
opponent: Opponent,
/**
 * The other player's name, if they are at the same screen.
 */
friend: string, };
export type Extras = {
/**
 * See [`Chart::sure_water`].
 */
water: Array<Square>,
/**
 * What is announced, in words, unless it is the default.
 */
rule: string | null,
/**
 * See [`Announce::names_ships`].
 */
names_ships: boolean, };
export type Finding = { holds: boolean | null, why: string, };
export type FleetChange = "keep" | "shuffle" | { "set": OceanDraft };
export type FleetCheck = {
/**
 * The duel's ships. Each has a position.
 */
fleet: OceanDraft,
/**
 * The places in the fleet of the ships that are in the way.
 */
misplaced: Array<number>,
/**
 * Why it cannot be used yet, as a sentence.
 */
fault: string | null,
/**
 * The action that places it for good.
 */
action: string, };
export type GameReview = { scale: Scale, accuracy: number | null, turning_point: number | null, moves: Array<MoveReview>, ending: string, commentary: Array<string>,
/**
 * Such as "Accuracy 80%".
 */
heading: string,
/**
 * How many moves got each verdict, in words.
 */
tally: string,
/**
 * Those of a game for one.
 */
stars: Stars | null, };
export type GameStats = { attacks: number, hits: number, misses: number, sunk: number, afloat: number, };
export type GameTitle = { summary: string, presets: Array<PresetView>, default_preset: string,
/**
 * The preset to play next, once the viewer is past the lessons.
 */
next_rung: string | null,
/**
 * How the viewer stands with that level.
 */
today: Daily,
/**
 * Its word in commands, IDs and records.
 */
name: string,
/**
 * The name that players see.
 */
title: string,
/**
 * The rules in brief, a paragraph each.
 */
rules: Array<string>,
/**
 * What the things on its board mean.
 */
legend: Array<LegendSymbol>, };
export type GameView = {
/**
 * The game's name in commands.
 */
game: string,
/**
 * The name that players see.
 */
title: string,
/**
 * Whose game it is, in a few words.
 */
label: string,
/**
 * What it takes to win, if the board does not show it.
 */
goal: string | null,
/**
 * A heading for the last move, if it deserves one.
 */
headline: string | null,
/**
 * The level's ID. In a match it comes only with the game's end, as playing it alone would show the fleet.
 */
id: string | null,
/**
 * Whether a screen shows the ID unasked. An ID gives the secrets, so a drawn one waits for the end or for sharing.
 */
shows_id: boolean,
/**
 * Whether a link to its level can be had.
 */
can_share: boolean,
/**
 * The name of the advisor's overlay, if the game has one.
 */
overlay_name: string | null,
/**
 * Whether its squares are named A1 to J10, on the board and in sentences.
 */
has_letters: boolean,
/**
 * Who signs the game.
 */
name: string,
/**
 * Whether the computer plays it.
 */
is_computers: boolean,
/**
 * What to call the player's character, if the game has one.
 */
character: string | null,
/**
 * How to draw that character.
 */
portrait: Likeness | null,
/**
 * Whether the player had help.
 */
assisted: boolean,
/**
 * How many moves stand.
 */
position: number,
/**
 * Whether a move has been undone.
 */
can_redo: boolean, };
export type Goal = { "kind": "preset", game: string, preset: string, } | { "kind": "daily", daily: string, } | { "kind": "puzzles" };
export type Grade = "good" | "doubtful" | "mistake";
export type HeatMap = { exact: boolean, layouts: number,
/**
 * The count of the likeliest square that is still to attack.
 */
top: number | null, cells: Array<Array<number>>, };
export type Hint = {
/**
 * As it is played.
 */
action: string,
/**
 * As a player would say it.
 */
words: string,
/**
 * The reason.
 */
why: string,
/**
 * The cells that it reasons from, each as its row and column.
 */
evidence: Array<[number, number]>, };
export type HintReply = {
/**
 * The save's version.
 */
version: string,
/**
 * `None` after the end.
 */
hint: Hint | null, };
export type Home = {
/**
 * The games, in order.
 */
games: Array<GameTitle>,
/**
 * Who is playing.
 */
profile: Profile,
/**
 * Why games are not being saved, if they are not.
 */
trouble: string | null,
/**
 * The game to continue.
 */
unfinished: Unfinished | null,
/**
 * What to do next, the best first.
 */
leads: Array<Lead>, };
export type Id = string;
export type InvitationView = {
/**
 * `None` if it has been withdrawn, or this app takes no guests.
 */
link: string | null,
/**
 * Whether a new link can be made here.
 */
can_invite: boolean,
/**
 * Whether a device has the seat, and a new link would free it.
 */
can_free_seat: boolean,
/**
 * Whether the guest is known to have come, to this game or the one before, so that they need no link.
 */
is_taken_up: boolean,
/**
 * What to do, in a sentence or two.
 */
words: string,
/**
 * What last served guests. They can play only while it runs.
 */
command: string, };
export type Lead = {
/**
 * What it is, such as "Next lesson".
 */
label: string,
/**
 * Which one, in a few words.
 */
detail: string,
/**
 * What it opens.
 */
goal: Goal, };
export type LegendSymbol = {
/**
 * The word by which an app finds its picture.
 */
name: string,
/**
 * A sentence or two for the player.
 */
meaning: string, };
export type LevelCheck = CheckOutcome;
export type Likeness = string | number;
export type LinkReply = {
/**
 * What follows the page's own address, such as `#/id/planet:hard:42`.
 */
fragment: string, };
export type Listing = {
/**
 * Its number.
 */
save: number,
/**
 * The game's name in commands.
 */
game: string,
/**
 * The preset, unless the level came from a file.
 */
preset: string | null,
/**
 * The level's ID, unless it came from a file or this is a match.
 */
id: string | null,
/**
 * The player, or all those of a match.
 */
name: string,
/**
 * The other player, if it is a game for two.
 */
opponent?: string,
/**
 * `playing`, `won` or `lost`.
 */
status: Status,
/**
 * How many moves stand.
 */
moves: number,
/**
 * Whether there was help.
 */
assisted: boolean,
/**
 * Whether it is a match.
 */
match: boolean,
/**
 * When play began, in seconds since 1970-01-01 00:00 UTC.
 */
started: number,
/**
 * How good the win was.
 */
score: string | null,
/**
 * Whether it was played elsewhere.
 */
imported: boolean,
/**
 * Which of them it is, from 1, if copies of one game were played on in different ways.
 */
continuation?: number, };
export type MatchOffer = { presets: Array<Preset>, rounds: Array<number>, turns: Array<Rule<Turns>>, max_seats: number, };
export type MatchSetup = { preset: string, rounds: number, seats: Array<SeatSetup>, turns: Turns, };
export type MoveReview = {
/**
 * Its grade, unless it counts for nothing.
 */
verdict: Verdict,
/**
 * That in words, such as "a mistake, the turning point".
 */
verdict_words: string,
/**
 * The move that was played.
 */
played_words: string,
/**
 * The better move, if this one was doubtful or a mistake. Such a move can be retried.
 */
better_words: string | null,
/**
 * Its place in the game, counted from 1.
 */
number: number,
/**
 * The action played.
 */
played: string,
/**
 * What it was worth.
 */
value: number,
/**
 * What it gave up against the advisor's choice.
 */
loss: number,
/**
 * What that loss amounts to.
 */
grade: Grade,
/**
 * What it offered or risked.
 */
remark: string,
/**
 * The advisor's choice, if that was worth more.
 */
better: string | null,
/**
 * The reason for `better`.
 */
why: string | null,
/**
 * The cells of the board that `remark` and `why` reason from, each as its row and column.
 */
evidence: Array<[number, number]>,
/**
 * Whether the game could no longer be won. Such a move counts for nothing, whatever its `grade`.
 */
already_lost: boolean,
/**
 * False if the work ran out before there was a verdict. Such a move counts for nothing either.
 */
judged: boolean,
/**
 * Which of [`Advisor::SLIPS`] it was, unless it was good.
 */
slip: string | null, };
export type Name = string;
export type Ocean = { rows: number, cols: number, touching: boolean, announce?: Announce, ships: Array<ShipClass>, };
export type OceanCheck = {
/**
 * Why it cannot be played.
 */
fault: string | null,
/**
 * The places in the fleet of the ships that are in the way.
 */
misplaced: Array<number>,
/**
 * Its ocean file, if it can be played.
 */
file: string | null,
/**
 * The same draft, with a position for every ship.
 */
arranged: OceanDraft | null, };
export type OceanDraft = { rows: number, cols: number, touching: boolean, announce?: Announce, ships: Array<DraftShip>, };
export type Opponent = "local" | "guest" | "remote" | Skill;
export type OpponentOnOffer = {
/**
 * What to send.
 */
value: Opponent,
/**
 * What to show.
 */
label: string,
/**
 * A sentence or two on them.
 */
about: string,
/**
 * Whether this app can start such a duel. If not, `about` says what to do.
 */
is_available: boolean, };
export type Order = { "order": "play", "action": string } | { "order": "undo" } | { "order": "redo" } | { "order": "restart" } | { "order": "assist" } | { "order": "export" } | { "order": "computer" };
export type Orientation = "horizontal" | "vertical";
export type Outbox = {
/**
 * Whether the other player is known to have joined.
 */
has_friend: boolean,
/**
 * The link to send, once the player has moved.
 */
link: OutgoingLink | null,
/**
 * Where the same goes through a relay.
 */
topics: Topics, };
export type Outcome = "miss" | "hit" | "sunk";
export type OutgoingLink = {
/**
 * What follows the page's own address.
 */
fragment: string,
/**
 * Whether it is the invitation, which no relay carries.
 */
is_invitation: boolean,
/**
 * Whether the game waits for it to arrive.
 */
is_due: boolean,
/**
 * What to do with it, in a few words.
 */
label: string,
/**
 * What it is for, in a sentence or two.
 */
words: string, };
export type OverlayReply = {
/**
 * The save's version.
 */
version: string,
/**
 * In the game's own JSON.
 */
overlay: unknown, };
export type PaperAdvice = {
/**
 * Such as "Attack E5".
 */
heading: string,
/**
 * A few sentences.
 */
why: string,
/**
 * The square to attack.
 */
best: Square | null,
/**
 * If the entries cannot all be true, the square of the likeliest slip.
 */
fault: Square | null,
/**
 * Then, every change to one entry that makes them all fit, the likeliest first.
 */
repairs: Array<Repair>,
/**
 * If there is no such change, the fewest squares found whose entries stand in the way.
 */
erasures: Array<Square>,
/**
 * Whether every ship has sunk.
 */
is_won: boolean, heat: HeatMap | null, };
export type PaperRules = { rows: number, cols: number,
/**
 * As it is typed: sizes, such as "5 4 3 3 2", or names and sizes, such as "Carrier 5, Patrol Boat 2".
 */
fleet: string, touching: boolean, announce: Announce, };
export type Period = {
/**
 * When the first began, in seconds since 1970-01-01 00:00 UTC.
 */
started: number,
/**
 * How many there are.
 */
games: number,
/**
 * From 0 to 1.
 */
win_rate: number | null,
/**
 * The share of good moves, from 0 to 1.
 */
accuracy: number | null,
/**
 * Over the wins. It is negative under par.
 */
over_par: number | null, };
export type Player = {
/**
 * What they are known by.
 */
id: Id,
/**
 * Such as "Ann (3 games)". It names one of their saves if that tells two players apart.
 */
label: string,
/**
 * What to ask before joining them with the one who is playing.
 */
join_question: string, };
export type Points = number;
export type Preset = { name: string, summary: string, seeded: boolean, };
export type PresetStatistics = {
/**
 * The game's name in commands.
 */
game: string,
/**
 * The preset.
 */
preset: string,
/**
 * The player.
 */
name: string,
/**
 * The game and the preset in words, with the player unless that is the viewer.
 */
title: string,
/**
 * How many there are.
 */
games: number,
/**
 * How many of them were won.
 */
wins: number,
/**
 * How many had help. All that follows leaves these out.
 */
assisted: number,
/**
 * The three counts in words.
 */
tally: string,
/**
 * The same for runs of games of equal length, oldest first.
 */
periods: Array<Period>,
/**
 * The commonest kinds of doubtful move and mistake, each with its count.
 */
mistakes: Array<[string, number]>,
/**
 * Each figure over the periods, ready to draw.
 */
charts: Array<Trend>,
/**
 * From 0 to 1.
 */
win_rate: number | null,
/**
 * The share of good moves, from 0 to 1.
 */
accuracy: number | null,
/**
 * Over the wins. It is negative under par.
 */
over_par: number | null, };
export type PresetView = {
/**
 * A lesson's title, or else the name.
 */
title: string,
/**
 * The viewer's best win. One without help comes before one with.
 */
best: string | null, name: string, summary: string, seeded: boolean, };
export type Profile = {
/**
 * The name on new games.
 */
name: string,
/**
 * How they have chosen to be drawn.
 */
portrait: Likeness | null,
/**
 * The built-in portraits.
 */
portraits: Array<string>,
/**
 * Whether they have games. Then another name may be their own new one, or somebody else's.
 */
can_keep_games: boolean,
/**
 * The other players who have games here.
 */
others: Array<Player>,
/**
 * Whether to ask before help marks a game as assisted.
 */
asks_before_help: boolean, };
export type ProfileChange = {
/**
 * As it was typed.
 */
name?: string,
/**
 * In place of a name, one of [`Profile::others`].
 */
player?: Id | null,
/**
 * How to be drawn from now on.
 */
portrait?: Likeness | null,
/**
 * Whether the same person goes on playing, with all their games. That renames them, or joins them with `player`.
 */
keep_games: boolean, };
export type PuzzleGrade = {
/**
 * It asks for a new one.
 */
key: string,
/**
 * Such as "Easy".
 */
label: string,
/**
 * How many the player has solved.
 */
solved: number, };
export type PuzzleOffer = {
/**
 * How the player stands, in a sentence or two.
 */
standing: string,
/**
 * Each game's title, and its grades.
 */
games: Array<[string, Array<PuzzleGrade>]>, };
export type PuzzleVerdict = {
/**
 * The verdict in a few words.
 */
heading: string,
/**
 * The proof, or what is wrong.
 */
why: string,
/**
 * Whether `answer` is a right one, which ends the puzzle.
 */
is_right: boolean,
/**
 * The player's answer, or the one that they asked to be shown.
 */
answer: string,
/**
 * The cells that the proof reasons from.
 */
evidence: Array<[number, number]>, };
export type PuzzleView = {
/**
 * What requests and links call it.
 */
key: string,
/**
 * What asks for another like it.
 */
next: string,
/**
 * Its position.
 */
game: GameView,
/**
 * That game's rules.
 */
rulebook: Rulebook,
/**
 * What to find.
 */
task: string,
/**
 * Its grade, and the reasoning that it needs.
 */
grade: string,
/**
 * Its ID, or the game that it is from.
 */
source: string, };
export type Ranking = {
/**
 * The game's name in commands.
 */
game: string,
/**
 * The preset.
 */
preset: string,
/**
 * Whether this is the table of wins with help.
 */
assisted: boolean,
/**
 * The place in that table, from 1. Equals share one.
 */
rank: number,
/**
 * The player.
 */
name: string,
/**
 * The best win.
 */
score: string,
/**
 * Its difference from par, if the table goes by that.
 */
over_par: number | null,
/**
 * What the table shows of it: the score or that difference, and its stars once it has been reviewed.
 */
best: string,
/**
 * How many wins the player has in this table.
 */
wins: number,
/**
 * The number of the best win's save.
 */
save: number, };
export type Rated = {
/**
 * There is none while the save cannot be stored.
 */
save: number | null, rating: Rating,
/**
 * What to show.
 */
stars: Stars | null, };
export type Rating = {
/**
 * The moves that count, and the good ones among them.
 */
counted: number, good: number, over_par: number | null, is_sound: boolean,
/**
 * How many bad moves there were of each kind.
 */
slips: Array<[string, number]>,
/**
 * The numbers of the bad moves that make puzzles, worst first.
 */
puzzles: Array<number>, };
export type Repair = {
/**
 * What to enter for it, such as `miss` or `sunk Cruiser`.
 */
answer: string,
/**
 * The same in words, such as "H10 was a miss".
 */
words: string,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type ReplayChoice = {
/**
 * Its place at the table.
 */
slot: number,
/**
 * Whose it is.
 */
label: string, };
export type ReplayStep = {
/**
 * The game at that point.
 */
game: GameView,
/**
 * What the last move did, in words.
 */
told: string | null,
/**
 * The move that was played from here.
 */
next: string | null,
/**
 * What that move did, in words.
 */
next_told: string | null,
/**
 * How many moves the whole game has.
 */
moves: number,
/**
 * How the whole game stands.
 */
status: Status,
/**
 * Its player and its result, in a few words.
 */
outcome: string,
/**
 * The table's games, this one among them.
 */
choices: Array<ReplayChoice>,
/**
 * The secrets as they were at the end.
 */
secrets: unknown, };
export type Restored = {
/**
 * What was added, in sentences.
 */
notice: string,
/**
 * Whose file it is, if they are new here. They may be the same person as the one who is playing.
 */
newcomer: Player | null, };
export type Retry = {
/**
 * The verdict on it.
 */
review: MoveReview,
/**
 * Whether it is good enough.
 */
is_solved: boolean,
/**
 * What to tell the player first.
 */
heading: string, };
export type Rivalry = {
/**
 * The game's title.
 */
title: string,
/**
 * Who had the first seat in their last game.
 */
name: string,
/**
 * The other player.
 */
opponent: string,
/**
 * The games that `name` won.
 */
wins: number,
/**
 * The games that `name` lost.
 */
losses: number, };
export type Rule<Value> = {
/**
 * What to send.
 */
value: Value,
/**
 * What to show.
 */
label: string, };
export type Rulebook = {
/**
 * Its word in commands, IDs and records.
 */
name: string,
/**
 * The name that players see.
 */
title: string,
/**
 * The rules in brief, a paragraph each.
 */
rules: Array<string>,
/**
 * What the things on its board mean.
 */
legend: Array<LegendSymbol>, };
export type RulesOnOffer = {
/**
 * The built-in oceans.
 */
presets: Array<Rule<PaperRules>>,
/**
 * The kinds of announcement.
 */
announcements: Array<Rule<Announce>>, };
export type SaveView = {
/**
 * What requests call it: its number, a word while it cannot be stored, or a guest's pass. An order can change it.
 */
save: string,
/**
 * Differs for every position in which this seat has had to move.
 */
version: string,
/**
 * The moves of all seats, or the messages of two devices. Where there is no undo, a later view has no fewer.
 */
moves: number,
/**
 * Whose view this is.
 */
seat: number,
/**
 * The player in that seat.
 */
name: string,
/**
 * In a game for two, the other player.
 */
friend: string | null,
/**
 * What the viewer has to do.
 */
stage: Stage,
/**
 * Whether two people with secrets take turns at this screen.
 */
is_shared: boolean,
/**
 * What they may do besides moving.
 */
allows: Allows,
/**
 * The game to draw. There is none at a hand-over.
 */
game: GameView | null,
/**
 * The game of the last move, if that is to be drawn in its place for [`Scene::pause_ms`].
 */
last: GameView | null,
/**
 * Whether to send the order `computer` after that pause.
 */
awaits_computer: boolean,
/**
 * For how long after the turn has changed hands a press of Enter is taken for a late one, and ignored.
 */
guard_ms: number,
/**
 * The last moves in words, oldest first.
 */
log: Array<string>,
/**
 * The cells that the player has marked.
 */
marks: Array<[number, number]>,
/**
 * The games that can be replayed now.
 */
replays: Array<ReplayChoice>,
/**
 * Something to tell the player about their last request.
 */
notice: string | null,
/**
 * Why the last change is not stored, as a sentence.
 */
trouble: string | null,
/**
 * Whether this is the viewer's game of a daily level.
 */
is_daily: boolean,
/**
 * A line for friends, if this was a daily level and has ended.
 */
daily_result: string | null,
/**
 * What to ask before a hint, an overlay, undo, restart or export marks the game as assisted. `None` if it is
 * marked already, or the player wants no asking.
 */
help_warning: string | null,
/**
 * What to ask before a restart, while the game is in progress.
 */
restart_warning: string | null,
/**
 * For the host of a table with a guest.
 */
invitation: InvitationView | null,
/**
 * For a table that two devices play apart.
 */
outbox: Outbox | null,
/**
 * Whether the viewer can stop waiting for someone elsewhere, without resigning.
 */
can_set_aside: boolean,
/**
 * Whether the viewer needs a name for someone elsewhere to see, and can still choose one.
 */
can_choose_name: boolean,
/**
 * For a guest: the token of the rematch, once the host has started one.
 */
rematch_token: string | null,
/**
 * Such as "Battleship match".
 */
title: string,
/**
 * The game to draw.
 */
slot: number,
/**
 * How long the last move stays in view before the next player's.
 */
pause_ms: number,
/**
 * Whether to show the end as a win or as a loss.
 */
status: Status,
/**
 * What to do, or what has just come about, in a few words.
 */
heading: string | null,
/**
 * A sentence that stands out, such as a lesson's aim.
 */
aim: string | null,
/**
 * Why the game can no longer be won, though it goes on.
 */
dead_end: string | null,
/**
 * What has just happened, in sentences.
 */
news: Array<string>,
/**
 * How the players stand, where the board does not show it.
 */
standings: Standings | null,
/**
 * What to ask before this seat resigns.
 */
resignation: string,
/**
 * What can be played next, such as "Rematch", once it has ended.
 */
next: string | null, };
export type SavesPage = {
/**
 * Newest first.
 */
saves: Array<Titled<Listing>>,
/**
 * Whether older ones follow.
 */
more: boolean,
/**
 * Why the list lacks the latest play, if it does.
 */
trouble: string | null, };
export type Scale = {
/**
 * What is measured, such as "hit chance".
 */
unit: string,
/**
 * The least loss of a doubtful move.
 */
doubtful: number,
/**
 * The least loss of a mistake.
 */
mistake: number, };
export type SeatSetup = { name: string, computer: boolean, };
export type ShipClass = { name: Name, size: number, };
export type ShipPosition = { orientation: Orientation, row: number, col: number, };
export type Shot = { result: Outcome,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number,
/**
 * Its name.
 */
ship?: Name,
/**
 * Its size.
 */
size?: number,
/**
 * Its squares, from the top or left end.
 */
squares?: Array<Square>, };
export type Skill = "easy" | "normal" | "hard";
export type Square = {
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Stage = "hand_over" | "moving" | "waiting" | "passing" | "over";
export type Standing = {
/**
 * The player.
 */
name: string,
/**
 * Their place, after the end.
 */
rank: number | null,
/**
 * One for each column.
 */
figures: Array<string>, };
export type Standings = {
/**
 * What the figures are.
 */
columns: Array<string>,
/**
 * In the order of the turns, and after the end the best first.
 */
lines: Array<Standing>, };
export type Stars = {
/**
 * What each is for, and whether it was earned.
 */
each: [[string, boolean], [string, boolean], [string, boolean]],
/**
 * The difference from par, if the game was won.
 */
over_par: number | null,
/**
 * How the game compares with par.
 */
words: string, };
export type Statistics = {
/**
 * The viewer's come first, and of those the one that was played last.
 */
lines: Array<PresetStatistics>,
/**
 * The viewer's daily levels.
 */
calendar: Calendar,
/**
 * How many finished games have not been reviewed. They are missing from accuracy, par and mistakes.
 */
unrated: number, };
export type Status = "playing" | "won" | "lost";
export type Sums = { total: number, by_area: Array<number>, };
export type Titled<Line> = {
/**
 * Its title.
 */
title: string, } & Line;
export type Topics = {
/**
 * Each with the message that the broker is to keep there.
 */
send: Array<[string, string]>,
/**
 * Where the other device's messages come.
 */
listen: Array<string>,
/**
 * Where this device says that its player is there, and where the other does.
 */
presence: [string, string] | null,
/**
 * Where a message shows that the other player has begun a rematch.
 */
rematch: string | null, };
export type Trend = {
/**
 * What it is.
 */
title: string,
/**
 * The figure over all the games, in words.
 */
overall: string,
/**
 * The words for the bottom and for the top. Higher is better.
 */
ends: [string, string],
/**
 * For each period that has the figure: its height from 0 to 1, and the figure in words.
 */
points: Array<[number, string] | null>, };
export type Turns = "single" | "again" | "salvo";
export type Unfinished = {
/**
 * Its [`Listing::title`].
 */
title: string,
/**
 * The same with its moves, and with whose it is unless it is the viewer's.
 */
label: string,
/**
 * Its number.
 */
save: number,
/**
 * The game's name in commands.
 */
game: string,
/**
 * The preset, unless the level came from a file.
 */
preset: string | null,
/**
 * The level's ID, unless it came from a file or this is a match.
 */
id: string | null,
/**
 * The player, or all those of a match.
 */
name: string,
/**
 * The other player, if it is a game for two.
 */
opponent?: string,
/**
 * `playing`, `won` or `lost`.
 */
status: Status,
/**
 * How many moves stand.
 */
moves: number,
/**
 * Whether there was help.
 */
assisted: boolean,
/**
 * Whether it is a match.
 */
match: boolean,
/**
 * When play began, in seconds since 1970-01-01 00:00 UTC.
 */
started: number,
/**
 * How good the win was.
 */
score: string | null,
/**
 * Whether it was played elsewhere.
 */
imported: boolean,
/**
 * Which of them it is, from 1, if copies of one game were played on in different ways.
 */
continuation?: number, };
export type Verdict = "good" | "doubtful" | "mistake" | "lost" | "unjudged";

export namespace Planet {
export type Clue = {
/**
 * How many traps lie on its eight neighbours now.
 */
traps_near: number,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Direction = string;
export type Draft = { mode: Mode, oxygen: number, hp: number, terrain: Array<string>, goblins: Array<Patrol>, traps: Array<Trap>, volcanoes: Array<StoredVolcano>, };
export type Event = { "type": "moved", from: Pos, to: Pos, oxygen: number, } | { "type": "goblin_fought", goblin: number, at: Pos, } | { "type": "trap_sprung", at: Pos, } | { "type": "goblin_moved", goblin: number, from: Pos, to: Pos, } | { "type": "goblin_blocked", goblin: number, at: Pos, by: Obstacle, } | { "type": "goblin_attacked", goblin: number, from: Pos, to: Pos, } | { "type": "goblin_trapped", goblin: number, from: Pos, to: Pos, } | { "type": "eruption", at: Pos, } | { "type": "player_burned", at: Pos, } | { "type": "goblin_burned", at: Pos, };
export type Exit = { action: Direction,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Extras = { exits: Array<Exit>, routes: Array<Array<Pos>>, zones: Array<Zone>, counts: Array<Clue>, sprung_near: number,
/**
 * See [`View::oxygen_needed`].
 */
oxygen_needed: number | null, };
export type Kind = { level: Setting, view: View, event: Event, secrets: Secrets, extras: Extras, overlay: Overlay, };
export type Mode = "basic" | "extension";
export type Obstacle = "edge" | "mountain" | "goblin";
export type Overlay = { safe: Array<Pos>, trapped: Array<Pos>,
/**
 * See [`Survey::caveat`].
 */
caveat?: string, };
export type Patrol = { row: number, col: number, route: string, };
export type Pos = {
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Secrets = {
/**
 * Every trap that the level had, the sprung ones too, row by row.
 */
traps: Array<Trap>, };
export type SeenGoblin = { id: number, row: number, col: number, step: number, next: Direction, };
export type SeenVolcano = { row: number, col: number, frequency: number, countdown: number, };
export type Setting = { rows: number, cols: number, oxygen: number, hp: number, spaceship: Pos, terrain: Array<string>, goblins: Array<Patrol>, volcanoes: Array<Volcano>, };
export type StoredVolcano = { row: number, col: number, frequency: number, };
export type Trap = Pos;
export type View = { round: number, row: number, col: number, oxygen: number, hp: number, traps_near: number, goblins: Array<SeenGoblin>, volcanoes: Array<SeenVolcano>, clues: Array<Clue>, trodden: Array<Pos>, sprung: Array<Trap>, };
export type Volcano = { frequency: number,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Zone = { countdown: number,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
}

export namespace Battleship {
export type Announce = "hit-name" | "sunk-outline" | "sunk-name" | "sunk-size" | "sunk" | "none";
export type Announcement = {
/**
 * A hit or a sinking.
 */
type: Outcome,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number,
/**
 * Its name.
 */
ship?: Name,
/**
 * Its size.
 */
size?: number,
/**
 * Its squares, from the top or left end.
 */
squares?: Array<Square>, };
export type Chart = { shots: Array<Shot>, stats: GameStats, afloat: Array<Name>, };
export type Event = { "type": "miss" } & Square | { "type": "hit" } & Square | { "type": "sunk",
/**
 * The ship.
 */
ship: Name,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, } | Announcement;
export type Extras = {
/**
 * See [`Chart::sure_water`].
 */
water: Array<Square>,
/**
 * What is announced, in words, unless it is the default.
 */
rule: string | null,
/**
 * See [`Announce::names_ships`].
 */
names_ships: boolean, };
export type GameStats = { attacks: number, hits: number, misses: number, sunk: number, afloat: number, };
export type HeatMap = { exact: boolean, layouts: number,
/**
 * The count of the likeliest square that is still to attack.
 */
top: number | null, cells: Array<Array<number>>, };
export type Kind = { level: Ocean, view: Chart, event: Event, secrets: Secrets, extras: Extras | null, overlay: HeatMap, };
export type Name = string;
export type Ocean = { rows: number, cols: number, touching: boolean, announce?: Announce, ships: Array<ShipClass>, };
export type Orientation = "horizontal" | "vertical";
export type Outcome = "miss" | "hit" | "sunk";
export type Secrets = {
/**
 * The fleet in its places.
 */
ships: Array<Ship>, };
export type Ship = { name: Name, size: number, orientation: Orientation, row: number, col: number, };
export type ShipClass = { name: Name, size: number, };
export type Shot = { result: Outcome,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number,
/**
 * Its name.
 */
ship?: Name,
/**
 * Its size.
 */
size?: number,
/**
 * Its squares, from the top or left end.
 */
squares?: Array<Square>, };
export type Square = {
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
}

export namespace Encounter {
export type Area = { name: Name, favours: Favours, doors: Array<Name>, };
export type Character = { name: Name, portrait: Portrait | null, area: Name, qualities: Qualities, };
export type Engagement = {
/**
 * The foreign character's name.
 */
name: Name,
/**
 * Where they met.
 */
area: Name,
/**
 * The qualities that counted.
 */
favours: Favours,
/**
 * Who had the larger sum. `None` is a tie.
 */
winner: Side | null,
/**
 * The player's part in it.
 */
player: Stake,
/**
 * The foreign character's part in it.
 */
foreign: Stake, };
export type Event = { "type": "moved", from: Name, to: Name, } | { "type": "foreign_moved", name: Name, from: Name, to: Name, hunting: boolean, } | { "type": "foreign_stayed", name: Name, area: Name, before: Qualities, after: Qualities, } | { "type": "reallocated", before: Qualities, after: Qualities, } | { "type": "reallocation_cancelled", wanted: Qualities, } | { "type": "engagement" } & Engagement | { "type": "landed", from: Name, to: Name, } | { "type": "foreign_defeated", name: Name, } | { "type": "player_defeated", by: Name, } | { "type": "out_of_turns" };
export type Extras = { floor_plan: Array<[number, number]>, order: [Quality, Quality, Quality, Quality, Quality], player: Sums, foreign: Sums, };
export type Favours = Array<"concentration" | "stamina" | "intelligence" | "patience" | "strength">;
export type Kind = { level: Scenario, view: View, event: Event, secrets: Secrets, extras: Extras, overlay: null, };
export type Name = string;
export type Points = number;
export type Portrait = "knight" | "ranger" | "witch" | "scholar" | "rogue" | "goblin";
export type Qualities = Record<Quality, Points>;
export type Quality = "concentration" | "stamina" | "intelligence" | "patience" | "strength";
export type Scenario = { turns: number, defeat_at: Points, hunts: boolean, player: Character, foreign: Character, areas: Array<Area>, };
export type Secrets = {
/**
 * The seed of all the game's chance. It is a string in JSON.
 */
seed: string, };
export type Side = "player" | "foreign";
export type Stake = {
/**
 * The sum of the favoured qualities beforehand, which is what was compared.
 */
sum: Points,
/**
 * The qualities beforehand.
 */
before: Qualities,
/**
 * The qualities afterwards.
 */
after: Qualities, };
export type Standing = { area: Name, qualities: Qualities, };
export type Sums = { total: number, by_area: Array<number>, };
export type View = { turn: number, player: Standing, foreign: Standing, };
}

export namespace Duel {
export type Announce = "hit-name" | "sunk-outline" | "sunk-name" | "sunk-size" | "sunk" | "none";
export type Announcement = {
/**
 * A hit or a sinking.
 */
type: Outcome,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number,
/**
 * Its name.
 */
ship?: Name,
/**
 * Its size.
 */
size?: number,
/**
 * Its squares, from the top or left end.
 */
squares?: Array<Square>, };
export type Chart = { shots: Array<Shot>, stats: GameStats, afloat: Array<Name>, };
export type DuelExtras = {
/**
 * What else there is to draw on the other side's ocean.
 */
theirs: Extras | null,
/**
 * The attacks on the side's own.
 */
incoming: Chart,
/**
 * The squares of the side's last turn, and of the other side's.
 */
latest: [Array<Square>, Array<Square>],
/**
 * The side knows this, whatever the other is told.
 */
own_afloat: number, };
export type Event = { "type": "miss" } & Square | { "type": "hit" } & Square | { "type": "sunk",
/**
 * The ship.
 */
ship: Name,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, } | Announcement;
export type Extras = {
/**
 * See [`Chart::sure_water`].
 */
water: Array<Square>,
/**
 * What is announced, in words, unless it is the default.
 */
rule: string | null,
/**
 * See [`Announce::names_ships`].
 */
names_ships: boolean, };
export type GameStats = { attacks: number, hits: number, misses: number, sunk: number, afloat: number, };
export type Kind = { level: Setting, view: Chart & { fleet: Array<Ship>, pending: Array<Square>, attacks_left: number }, event: Event, secrets: Secrets, extras: DuelExtras, overlay: null, };
export type Name = string;
export type Orientation = "horizontal" | "vertical";
export type Outcome = "miss" | "hit" | "sunk";
export type Secrets = {
/**
 * The fleet in its places.
 */
ships: Array<Ship>, };
export type Setting = { turns: Turns, rows: number, cols: number, touching: boolean, announce?: Announce, ships: Array<ShipClass>, };
export type Ship = { name: Name, size: number, orientation: Orientation, row: number, col: number, };
export type ShipClass = { name: Name, size: number, };
export type Shot = { result: Outcome,
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number,
/**
 * Its name.
 */
ship?: Name,
/**
 * Its size.
 */
size?: number,
/**
 * Its squares, from the top or left end.
 */
squares?: Array<Square>, };
export type Square = {
/**
 * Rows down from the top.
 */
row: number,
/**
 * Columns in from the left.
 */
col: number, };
export type Turns = "single" | "again" | "salvo";
}
