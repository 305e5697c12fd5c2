// Never run: these are the uses that the types must allow, and the mistakes that they must catch.

import type { JogArcade, State } from "jogcade";

export function bricksLeft(state: State): number {
  // @ts-expect-error Only breakout has bricks.
  state.bricks;
  return state.game === "breakout" ? state.bricks.length : 0;
}

export function listen(arcade: JogArcade): void {
  arcade.addEventListener("error", ({ detail }) => detail.code.length);
  arcade.addEventListener("click", ({ clientX }) => clientX);
  // @ts-expect-error There is no such game.
  arcade.game = "pong";
}

export const listening = <jog-arcade onscore={({ detail }) => detail.score} />;
export const right = <jog-arcade demo players={2} wasm-url="/a.wasm" ref={(arcade) => arcade?.pause()} />;
// @ts-expect-error Two is the most.
export const wrong = <jog-arcade players={3} />;
