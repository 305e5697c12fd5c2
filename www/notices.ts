// What the core tells the shell. These mirror src/cabinet/notice.rs.

import type { EventDetails } from "./types";

export interface Toolbar {
  lang: string;
  label: string;
  accent: string;
  main: string;
  connect: string;
  sound: string;
  rankings: string;
  settings: string;
  fullscreen: string;
  muted: boolean;
  inPlay: boolean;
  keepAwake: boolean;
}

export interface Row {
  cells: string[];
  /** Seconds since 1970. */
  date: number;
  mark: string | null;
  latest: boolean;
}

/** One line of a dialog. These mirror src/cabinet/panels/form.rs. */
export type Item = { label: string } & (
  | { kind: "heading" | "button"; value: null }
  | { kind: "paragraph" | "log"; value: string }
  | { kind: "select"; value: number; options: string[] }
  | { kind: "table"; value: Row[]; options: string[] }
  /** `options` is the longest text allowed. */
  | { kind: "input"; value: string; options: number }
  /** `options` is the prompt while it waits for a key. */
  | { kind: "key"; value: string; options: string }
  /** `value` is the largest file allowed, in bytes. */
  | { kind: "file"; value: number }
);

export interface Form {
  title: string;
  close: string;
  outcome: string | null;
  items: Item[];
}

export interface Gesture {
  kind: "move" | "use";
  by: number;
}

/** A socket to open after `delay` milliseconds, and its first message. */
export interface Opening {
  delay: number;
  hello: { resume: boolean };
}

export interface Details extends EventDetails {
  advice: string;
  /** Play has begun with sound still locked. The detail says so. */
  wantsSound: string;
  announce: string;
  toolbar: Toolbar;
  dialog: Form | null;
  gesture: Gesture;
  saveSettings: object;
  syncScores: null;
  socket: Opening | null;
  send: number[] | object;
  fetchRankings: null;
  download: { name: string; contents: object };
  copy: string;
}

export type Notice<Kind extends keyof Details = keyof Details> = { kind: Kind; detail: Details[Kind] };
