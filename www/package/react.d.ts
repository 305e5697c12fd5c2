// The types of "jogcade/react": <jog-arcade> in the JSX of React 19.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { EventDetails, JogArcade } from "./jogcade.js";

export type * from "./jogcade.js";

type Settable =
  | "game"
  | "mode"
  | "players"
  | "seed"
  | "level"
  | "picker"
  | "demo"
  | "muted"
  | "server"
  | "room"
  | "replay"
  | "daily"
  | "party"
  | "leaderboard";

/** React listens for a custom element's event through `on` and its exact name, as in `onscore`. */
type Listeners = { [Name in keyof EventDetails as `on${Name}`]?: (event: CustomEvent<EventDetails[Name]>) => void };

type Props = DetailedHTMLProps<HTMLAttributes<JogArcade>, JogArcade> &
  Partial<Pick<JogArcade, Settable>> &
  Listeners & { "wasm-url"?: string };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "jog-arcade": Props;
    }
  }
}
