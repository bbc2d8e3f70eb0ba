/** The server's answers, and what the screens and the boards ask of each other. */

export type Cell = { row: number; col: number };
export type Status = "playing" | "won" | "lost";
export type Score = { summary: string };
/** A built-in portrait's name, "none", an uploaded picture's number, or no choice yet. */
export type Portrait = string | number | null;
export type Profile = { name: string; portrait: Portrait; portraits: string[] };
export type Preset = { name: string; summary: string; seeded: boolean };
export type Title = {
  name: string;
  title: string;
  summary: string;
  presets: Preset[];
  default_preset: string;
  daily: string;
};
export type Listing = {
  save: number;
  title: string;
  name: string;
  status: Status;
  moves: number;
  assisted: boolean;
  started: number;
  score: string | null;
};
export type Ranking = {
  title: string;
  game: string;
  preset: string;
  rank: number;
  name: string;
  score: string;
  wins: number;
  save: number;
};
export type Home = {
  games: Title[];
  profile: Profile;
  match: { rounds: number[]; max_seats: number };
  trouble: string | null;
  unfinished: Listing | null;
};

/** The types that differ from game to game. */
export type Kind = {
  level: unknown;
  view: unknown;
  event: unknown;
  secrets: unknown;
  extras: unknown;
  overlay: unknown;
};

export type Game<K extends Kind = Kind> = {
  game: string;
  title: string;
  aim: string;
  is_lesson: boolean;
  next_lesson: Preset | null;
  id: string | null;
  preset: string | null;
  name: string;
  portrait: Portrait;
  assisted: boolean;
  position: number;
  moves: number;
  status: Status;
  score?: Score | null;
  level: K["level"];
  view: K["view"];
  events: K["event"][];
  secrets?: K["secrets"];
  extras: K["extras"];
};

export type Match = {
  preset: string;
  rounds: number;
  awaits_computer: boolean;
  needs_people: boolean;
  verdict: string | null;
  games: { round: number; name: string; moves: number }[];
  standings: { name: string; computer: boolean; rank: number; attacks: number; afloat: number; resigned: boolean }[];
  last: { slot: number; game: Game } | null;
};

export type Table = {
  save: string;
  version: string;
  trouble: string | null;
  marks: [number, number][];
  log: string[];
  slot: number;
  game: Game;
  match: Match | null;
};
export type Hint = { action: string; why: string };
export type Position = {
  game: Game;
  told: string | null;
  moves: number;
  status: Status;
  score: Score | null;
  secrets: unknown;
};
export type ReviewedMove = {
  number: number;
  played: string;
  value: number;
  loss: number;
  grade: "good" | "doubtful" | "mistake";
  remark: string;
  better: string | null;
  why: string | null;
};
export type Review = {
  scale: { unit: string; mistake: number };
  accuracy: number | null;
  turning_point: number | null;
  moves: ReviewedMove[];
};

/** What a board is to show. */
export type Scene<K extends Kind = Kind> = {
  game: Game<K>;
  /** Whether it takes moves. */
  isLive: boolean;
  /** Whether the game's events have only just happened, and should be animated. */
  isNew: boolean;
  secrets?: K["secrets"];
  overlay?: K["overlay"];
  hint?: string;
  marks?: [number, number][];
};

/** What a board can ask for. */
export type Controls = {
  /** A click is dropped while a move is under way, as it may be half of a double click. A key waits its turn. */
  play(action: string, by: "click" | "key"): void;
  mark(cell: Cell, marked: boolean): void;
  /** The address of the save in the API. */
  path(): string;
};

export type Board<K extends Kind = Kind> = {
  stage: HTMLElement;
  status: HTMLElement;
  show(scene: Scene<K>): void;
  /** Tells whether the key was for the board. */
  press(key: string): boolean;
};

export type GameModule<K extends Kind = Kind> = {
  createBoard(controls: Controls): Board<K>;
  inWords(action: string): string;
  /** The name of the advisor's overlay, if there is one. */
  overlay?: string;
  rules: string[];
  legend: [sprite: string, meaning: string][];
  keys: string;
};

/** What a screen is given. `signal` is aborted when it is left. */
export type Visit = { parts: string[]; signal: AbortSignal };
export type Screen = { title: string; content: HTMLElement };

export type Patrol = Cell & { route: string };
export type Volcano = Cell & { frequency: number };
export type Planet = {
  level: { rows: number; cols: number; oxygen: number; hp: number; spaceship: Cell; terrain: string[] };
  view: Cell & {
    round: number;
    oxygen: number;
    hp: number;
    traps_near: number;
    goblins: (Cell & { next: string })[];
    volcanoes: (Cell & { countdown: number })[];
    clues: (Cell & { traps_near: number })[];
    trodden: Cell[];
    sprung: Cell[];
  };
  event: { type: string; from?: Cell; to?: Cell; at?: Cell };
  secrets: { traps: Cell[] };
  extras: { exits: (Cell & { action: string })[]; routes: Cell[][]; zones: (Cell & { countdown: number })[] };
  overlay: { safe: Cell[]; trapped: Cell[] };
};
export type Draft = {
  mode: string;
  oxygen: number;
  hp: number;
  terrain: string[];
  goblins: Patrol[];
  traps: Cell[];
  volcanoes: Volcano[];
};
export type Finding = { holds: boolean | null; why: string };
export type Report = {
  fault?: string;
  file: string;
  winnable: Finding;
  fair: Finding;
  warnings: string[];
  extras: Planet["extras"];
};

export type Ship = Cell & { name: string; size: number; orientation: string };
export type Battleship = {
  level: { rows: number; cols: number; touching: boolean; ships: { name: string; size: number }[] };
  view: {
    shots: (Cell & { result: string; ship?: string })[];
    stats: Record<"attacks" | "hits" | "misses" | "sunk" | "afloat", number>;
    afloat: string[];
  };
  event: Cell & { type: string; ship?: string };
  secrets: { ships: Ship[] };
  extras: null;
  overlay: { exact: boolean; layouts: number; top: number; cells: number[][] };
};

export type Qualities = Record<string, number>;
export type Sums = { total: number; by_area: number[] };
export type Side = "player" | "foreign";
export type Engagement = { type: string; name: string; area: string; favours: string[]; winner: Side | null } & Record<
  Side,
  { sum: number; before: Qualities; after: Qualities }
>;
export type Adjusted = { qualities: Qualities; sums: Sums; action: string };
export type Encounter = {
  level: {
    turns: number;
    defeat_at: number;
    hunts: boolean;
    areas: { name: string; favours: string[]; doors: string[] }[];
  } & Record<Side, { name: string; portrait?: string | null }>;
  view: { turn: number } & Record<Side, { area: string; qualities: Qualities }>;
  event: { type: string };
  secrets: { seed: string };
  extras: { floor_plan: [number, number][]; order: string[] } & Record<Side, Sums>;
  overlay: null;
};
