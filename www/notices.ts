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

interface Details extends EventDetails {
  advice: string;
  announce: string;
  toolbar: Toolbar;
  saveSettings: string;
}

export type Notice = { [Kind in keyof Details]: { kind: Kind; detail: Details[Kind] } }[keyof Details];
