/** What the screens and the boards ask of each other. The server's replies are generated, in `types.d.ts`. */
import type * as Replies from "./types.d.ts";
import type { GameView, Hint, Home, ReplayStep, SaveView, Status } from "./types.d.ts";

export type * from "./types.d.ts";

export type Cell = { row: number; col: number };

/** The types that differ from game to game. Each game's namespace has its own `Kind`. */
export type Kind = Record<"level" | "view" | "event" | "secrets" | "extras" | "overlay", unknown>;

/** A game with the fields of its position. */
export type Game<K extends Kind = Kind> = GameView & {
  status: Status;
  /** A win has one. */
  score?: object | null;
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

/** A save's key need not be a number. It is typed as one, so that it cannot be taken for a longer path. */
export type SavePath = `/saves/${number}`;
export type GamePath = `${SavePath}/games/${number}`;
type Level = { id: string } | { link: string } | { daily: string } | { game: string; preset?: string };

/** Each route that answers in JSON: its method, its path, its body and its reply. */
type Route =
  | ["GET", "/home", never, Home]
  | ["GET", "/scores", never, Replies.Titled<Replies.Ranking>[]]
  | ["GET", "/statistics", never, Replies.Statistics]
  | ["GET", `/ratings?for_scores=${boolean}` | `${SavePath}/rating`, never, Replies.Rated[]]
  | ["PUT", "/ratings", Replies.Rated[], null]
  | ["GET", "/puzzles", never, Replies.PuzzleOffer]
  | ["GET", `/puzzles/${string}`, never, WithPositions<Replies.PuzzleView>]
  | ["POST", `/puzzles/${string}`, string | null, Replies.PuzzleVerdict]
  | ["GET", "/rivalries", never, Replies.Rivalry[]]
  | ["GET", `/saves?offset=${number}`, never, Replies.SavesPage]
  | ["POST", "/saves", Level, Table]
  | ["POST", "/files" | "/imports", Blob, Table | Replies.Restored]
  | ["POST", `/files/${string}`, Blob, Table]
  | ["POST", `/links/${string}`, Blob, Replies.LinkReply]
  | ["PUT", "/profile", Replies.ProfileChange, Replies.Profile]
  | ["PUT", "/preferences", { asks_before_help: boolean } | { letters: boolean }, null]
  | ["GET", `/settings/${string}`, never, string | null]
  | ["PUT", `/settings/${string}`, string, null]
  | ["POST", "/portraits", Blob, number]
  | ["GET", SavePath | `${SavePath}?seat=${number}`, never, Table]
  | ["GET", `${SavePath}/rules`, never, Replies.Rulebook]
  | ["POST", `${SavePath}/orders`, Replies.Order & { version: string }, Table]
  | ["POST", `${SavePath}/next`, object, Table]
  | ["POST", `${SavePath}/name`, string, Table]
  | ["POST", `${SavePath}/invitation`, boolean, Table]
  | ["POST", `${SavePath}/letters` | `${SavePath}/device`, string, Table]
  | ["POST", `${SavePath}/aside`, object, null]
  | ["PUT", `${SavePath}/qr`, string, string[]]
  | ["GET", `${SavePath}/changes?${string}`, never, { mark: string; is_friend_here: boolean; view: Table }]
  | ["PUT", `${SavePath}/marks`, Cell & { marked: boolean }, SaveView["marks"]]
  | ["GET", `${SavePath}/hint`, never, Replies.HintReply]
  | ["GET", `${SavePath}/overlay`, never, Replies.OverlayReply]
  | ["GET", `${GamePath}/link?with_score=${boolean}`, never, Replies.LinkReply]
  | ["GET", `${GamePath}/review`, never, Replies.GameReview]
  | ["GET", `${GamePath}/positions/${number}`, never, WithPositions<ReplayStep>]
  | ["PUT", `${GamePath}/positions/${number}/retry`, string, Replies.Retry]
  | ["POST", "/adjustment", Replies.Adjustment, Replies.Adjusted]
  | ["PUT", `${SavePath}/fleet?seat=${number}`, Replies.FleetChange, Replies.FleetCheck]
  | ["PUT", `${SavePath}/fleet/file?seat=${number}`, Blob, Replies.FleetCheck]
  | ["GET", "/matches", never, Replies.MatchOffer]
  | ["POST", "/matches", Replies.MatchSetup, Table]
  | ["GET", "/duels", never, Replies.DuelOffer]
  | ["POST", "/duels", Replies.DuelSetup, Table]
  | ["GET", "/assistant", never, Replies.AssistantView]
  | ["POST", "/assistant/orders", Replies.AssistantOrder, Replies.AssistantView]
  | ["GET", "/assistant/advice", never, Replies.AssistantAdvice]
  | ["POST", "/editor/open", Blob, object]
  | ["POST", "/editor/check", object, Replies.LevelCheck]
  | ["POST", "/editor/ocean/open", Blob, Replies.OceanDraft]
  | ["POST", "/editor/ocean/check", Replies.OceanDraft, Replies.OceanCheck];

type PathOf<Method> = Extract<Route, [Method, ...unknown[]]>[1];
type Found<Method, Path, Each = Route> = Each extends [Method, infer Pattern, infer Body, infer Reply]
  ? Path extends Pattern
    ? { body: Body; reply: Reply }
    : never
  : never;
type Ask<Method> = <Path extends PathOf<Method>>(
  path: Path,
  body: Found<Method, Path>["body"],
  signal?: AbortSignal,
) => Promise<Found<Method, Path>["reply"]>;

/** A request's path names the types of its body and its reply. */
export type Api = {
  get<Path extends PathOf<"GET">>(path: Path, signal?: AbortSignal): Promise<Found<"GET", Path>["reply"]>;
  post: Ask<"POST">;
  put: Ask<"PUT">;
};
export type Start = <Path extends PathOf<"POST">>(path: Path, body: Found<"POST", Path>["body"]) => Promise<void>;

/** What a board is to show. */
export type BoardState<K extends Kind = Kind> = {
  game: Game<K>;
  /** Whether it takes moves. */
  isLive: boolean;
  /** Whether a move is only being tried, in a review. */
  isRetry?: boolean;
  /** Whether it takes a puzzle's answer, which need not be a move. */
  isPuzzle?: boolean;
  /** Whether it stands beside the summary at the start of a review. */
  isSummary?: boolean;
  /** Whether the game's events have only just happened, and should be animated. */
  isNew: boolean;
  secrets?: K["secrets"];
  overlay?: K["overlay"];
  /** The advisor's action: a hint, or a review's better move. */
  hint?: string | null;
  /** The action under review. */
  played?: string | null;
  /** The cells that a reason speaks of. */
  evidence?: Hint["evidence"];
  marks?: SaveView["marks"];
};

/** What a board can ask for. */
export type Controls = {
  /** Moves wait their turn. `choose` is asked when the earlier ones are done, and may find nothing to play. */
  play(choose: () => string | undefined | Promise<string | undefined>): void;
  /** Only a game that is being played has marks. */
  mark?(cell: Cell, marked: boolean): void;
  /** Says that a command has become enabled, disabled or pressed. */
  refresh(): void;
  /** The save's address in the API, and the viewer's seat. Only a game that is being played has them. */
  seat?(): [SavePath, number];
  /** It is aborted when the board is left. */
  signal: AbortSignal;
};

/** Something to do. Its button, its key and its line in Help are all made from this. */
export type Command = {
  label: string;
  icon: string;
  /** A lower-case letter, or a name from `KeyboardEvent.key`. */
  key?: string;
  /** A command without a place has only its key, and any button that its screen makes for it. Only a screen reader finds `reader`. */
  place?: "bar" | "main" | "menu" | "reader";
  act(): unknown;
  isShown?(): boolean;
  isEnabled?(): boolean;
  isPressed?(): boolean;
  /** Whether it is what the player is expected to do next. */
  isPrimary?: boolean;
  /** Whether a double click does it twice. */
  repeats?: boolean;
  /** Whether it makes or prepares a move, and so is left out of a review. */
  isMove?: boolean;
};

/** Keys, and what they do. */
export type KeyHelp = [keys: string, does: string];

export type Board<K extends Kind = Kind> = {
  /** The board itself. It fills the room that it is given. */
  stage: HTMLElement;
  /** A line or two of what it takes to choose a move. */
  status: HTMLElement;
  /** That line in words, for a screen reader that asks. */
  summary?(): string;
  /** What a sighted player learns from the last move, besides its line in the log. */
  aftermath?(): string;
  /** Buttons that make moves. */
  pad?: HTMLElement;
  /** A sentence about what is drawn, shown while there is no hint. */
  caption?: HTMLElement;
  /** What a small screen keeps in its menu. */
  details?: HTMLElement;
  commands?: Command[];
  /** The keys that `press` and the board's elements take. */
  keys: KeyHelp[];
  show(state: BoardState<K>): void;
  /** Tells whether the key was for the board. */
  press(key: string): boolean;
};

/** The default export of `page/js/games/NAME.js`, where NAME is the game's name in commands. */
export type GameModule<K extends Kind = Kind> = {
  createBoard(controls: Controls): Board<K>;
  /** The picture on the game's card, which is cropped to 20:11. Without one, the card shows the title's initial in fog. */
  cover?(): Element;
  /** More buttons for that card. */
  links?: { label: string; href: string }[];
  /** A way to play that the home screen offers at its top. */
  featured?: { label: string; detail: string; href: string };
  /** Where a new game is chosen, if that takes more than a preset. */
  setup?: string;
  /** The picture for a line of the legend, if it is not the sprite of that name in `art/sprites.svg`. */
  symbol?(name: string): Element;
};

/** The one part of the page that differs between the server and the site. */
export type Transport = {
  /** `path` is a route without its `/api`. It throws only if there is no answer at all. */
  request(method: string, path: string, body?: Blob, signal?: AbortSignal): Promise<Response>;
  /** Only a server has guests. */
  isServer?: boolean;
  /** Gives what to call when the topics have changed. Only a site that was built with a relay has this. */
  followRelay?(table: Relayed): () => void;
  /** Where an image can load an uploaded portrait from. */
  pictureAddress(number: number): Promise<string>;
  /** A new player's home screen, to show until the first request is answered. It may never come. */
  earlyHome(): Promise<Home>;
  whereSavesAre(): string;
  /** Whether the browser has not promised to keep the saves. Only the site has this. */
  mayLoseSaves?(): boolean;
  /** Reports what becomes of the files that are kept for use offline. Only the site has this. */
  watchOffline?(report: (news: OfflineNews) => void): void;
};

/** How things stand with the way to a player elsewhere. What is not known is left out. */
export type Line = {
  isConnected?: boolean;
  isFriendHere?: boolean;
  hasRematch?: boolean;
  /** Why what they have sent does not fit. */
  fault?: string;
};

/** A table, as a relay needs it. */
export type Relayed = {
  topics(): Replies.Topics;
  receive(link: string): unknown;
  catchUp(): Promise<unknown>;
  report(news: Line): void;
  signal: AbortSignal;
};

export type OfflineNews = "new-version" | "new-version-not-kept" | "not-kept";
export type InstallPrompt = Event & { prompt(): Promise<unknown> };

/** What a screen is given. `signal` is aborted when it is left. */
export type Visit = { parts: string[]; signal: AbortSignal };
export type Screen = { title: string; content: HTMLElement };
