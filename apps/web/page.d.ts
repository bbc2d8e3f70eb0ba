/** What the screens and the boards ask of each other. The server's replies are generated, in `types.d.ts`. */
import type { GameView, Home, MatchView, ReplayStep, SaveView, Score, Status } from "./types.d.ts";

export type * from "./types.d.ts";

export type Cell = { row: number; col: number };

/** The types that differ from game to game. Each game's namespace has its own `Kind`. */
export type Kind = Record<"level" | "view" | "event" | "secrets" | "extras" | "overlay", unknown>;

/** A game with the fields of its position. */
export type Game<K extends Kind = Kind> = GameView & {
  status: Status;
  score?: Score | null;
  level: K["level"];
  view: K["view"];
  legal: string[];
  events: K["event"][];
  secrets?: K["secrets"];
  extras: K["extras"];
};

/** A reply in which each `GameView` is a whole `Game`, as it is in the JSON. */
type WithPositions<T> = T extends GameView ? Game : { [Field in keyof T]: WithPositions<T[Field]> };
export type Table = WithPositions<SaveView>;
export type Match = WithPositions<MatchView>;
export type Position = WithPositions<ReplayStep>;

/** What a board is to show. */
export type BoardState<K extends Kind = Kind> = {
  game: Game<K>;
  /** Whether it takes moves. */
  isLive: boolean;
  /** Whether the game's events have only just happened, and should be animated. */
  isNew: boolean;
  secrets?: K["secrets"];
  overlay?: K["overlay"];
  hint?: string;
  marks?: SaveView["marks"];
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
  show(state: BoardState<K>): void;
  /** Tells whether the key was for the board. */
  press(key: string): boolean;
};

/** The default export of `page/js/games/NAME.js`, where NAME is the game's name in commands. */
export type GameModule<K extends Kind = Kind> = {
  createBoard(controls: Controls): Board<K>;
  /** The board's own keys and gestures, for the help. */
  keys: string;
  /** The picture on the game's card, which is cropped to 20:11. Without one, the card shows the title's initial in fog. */
  cover?(): Element;
  /** More buttons for that card. */
  links?: { label: string; href: string }[];
  /** The picture for a line of the legend, if it is not the sprite of that name in `art/sprites.svg`. */
  symbol?(name: string): Element;
};

/** The one part of the page that differs between the server and the site. */
export type Transport = {
  /** `path` is a route without its `/api`. It throws only if there is no answer at all. */
  request(method: string, path: string, body?: Blob, signal?: AbortSignal): Promise<Response>;
  /** Where an image can load an uploaded portrait from. */
  pictureAddress(number: number): Promise<string>;
  /** A new player's home screen, to show until the first request is answered. It may never come. */
  earlyHome(): Promise<Home>;
  whereSavesAre(): Promise<string>;
};

/** What a screen is given. `signal` is aborted when it is left. */
export type Visit = { parts: string[]; signal: AbortSignal };
export type Screen = { title: string; content: HTMLElement };
