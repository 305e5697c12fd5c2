// The package's entry point. Importing it registers <jog-arcade>; without a DOM it does nothing.

import { JogArcade } from "./element";

export type * from "./types";
export type { JogArcade };

declare global {
  interface HTMLElementTagNameMap {
    "jog-arcade": JogArcade;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("jog-arcade")) {
  customElements.define("jog-arcade", JogArcade);
}
