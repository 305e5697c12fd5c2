// What the standalone page may ask of the element, and a host may not count on.

import type { bindings } from "./core/core.js";

export const RECONNECT_MIDI: unique symbol = Symbol.for("jogcade.reconnectMidi");
export const CHOSEN: unique symbol = Symbol.for("jogcade.chosen");

export type Chosen = bindings.Chosen;
