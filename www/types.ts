// The public types. Lengths are field units with y down, and points are centres.

export type GameId = keyof Modes;

/** Each game's modes. The first is the default. */
export interface Modes {
  racket: "arcade" | "classic" | "versus";
  breakout: "campaign" | "classic" | "remix";
  waves: "arcade" | "classic" | "tour";
  blocks: "marathon" | "sprint" | "ultra" | "versus" | "dig";
  snake: "battle" | "royale" | "online";
  scratch: "normal" | "easy" | "hard";
}

export type ModeId = Modes[GameId];

/** A count-in is `playing`; watching on after death is `over`. */
export type Status = "loading" | "picker" | "ready" | "playing" | "paused" | "rewinding" | "over" | "error";

/** Who is playing: a person, a bot in a demo, or a replay. */
export type Driver = "player" | "demo" | "replay";

export interface Point {
  x: number;
  y: number;
}

/** Measured from its top left corner. */
export interface Rectangle extends Point {
  w: number;
  h: number;
}

/** Its velocity is in units a second. */
export interface Ball extends Point {
  vx: number;
  vy: number;
  r: number;
}

export interface Player {
  score: number;
  /** Counting the one in play. */
  lives: number;
}

export interface PaddlePlayer extends Player, Point {
  width: number;
}

export interface BlocksPlayer extends Player {
  /** The 20 visible rows, top first: locked cells only, with `.` for an empty one. */
  board: string[];
  /** Its cells are columns and rows of `board`; a row above it is negative. */
  piece: { kind: string; cells: Point[] };
  hold: string | null;
  next: string[];
  lines: number;
}

export interface SnakePlayer extends Player, Point {
  /** In radians, clockwise from the right. */
  heading: number;
  length: number;
}

export interface ScratchPlayer extends Player {
  combo: number;
  /** Of the notes so far, from 0 to 1. */
  accuracy: number;
}

export interface Note {
  kind: "catch" | "hit" | "hold" | "scratch" | "spin" | "cut";
  /** In seconds of the track. */
  at: number;
}

interface GameState<Game extends GameId, P extends Player> {
  game: Game;
  mode: Modes[Game];
  status: Exclude<Status, "loading" | "error">;
  driver: Driver;
  /** The ids of what is on offer while the player has a choice to make; otherwise empty. */
  offers: string[];
  /** Ticks played, at 60 a second. */
  tick: number;
  /** A digest of the game's state alone, comparable within one release. Null online. */
  hash: string | null;
  field: { width: number; height: number };
  /** One for each player, and one for a bot that fills an empty side. */
  players: P[];
}

/** There is no game to describe: the core is loading, or something is wrong. */
export interface NoGameState {
  game: null;
  mode: null;
  status: "loading" | "error";
  driver: null;
  offers: [];
  tick: 0;
  hash: null;
  field: { width: 0; height: 0 };
  players: [];
}

/** A plain snapshot, told apart by `game`. In the picker it describes the front sleeve's demo. */
export type State =
  | NoGameState
  | (GameState<"racket", PaddlePlayer> & { balls: Ball[] })
  | (GameState<"breakout", PaddlePlayer> & { balls: Ball[]; bricks: Rectangle[]; wall: number })
  | (GameState<"waves", Player & Point> & { enemies: Rectangle[]; wave: number })
  | (GameState<"blocks", BlocksPlayer> & {})
  | (GameState<"snake", SnakePlayer> & { radius: number; alive: number })
  | (GameState<"scratch", ScratchPlayer> & { time: number; notes: Note[] });

/** What `loadTrack` found. Times are in seconds. */
export interface TrackInfo {
  /** The file's name, less its extension. */
  name: string;
  seconds: number;
  bpm: number;
  firstBeat: number;
}

/** The `detail` of each event. None of them bubbles. */
export interface EventDetails {
  status: { status: Status };
  /** `player` is an index into `state().players`. */
  score: { player: number; score: number; driver: Driver };
  /** Once a run. `replay` is the run as URL-safe text; it is null online, and past two hours. */
  gameover: { game: GameId; mode: ModeId; players: Player[]; ticks: number; driver: Driver; replay: string | null };
  /** The message names the cure. */
  error: { code: string; message: string };
}

export type JogArcadeEventMap = Omit<HTMLElementEventMap, keyof EventDetails> & {
  [Name in keyof EventDetails]: CustomEvent<EventDetails[Name]>;
};
