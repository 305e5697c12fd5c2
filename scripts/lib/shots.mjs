// What happens in the README's films. These run in the page, beside the tests' `rig`, so each
// stands alone. A shot yields once before every tick, saying whether the camera is rolling.

/** @typedef {Generator<boolean, void>} Shot */

/** The game's own bot plays. @param {number} from seconds @param {number} seconds @returns {Shot} */
export function* botPlays(from, seconds) {
  for (let tick = 0; tick < 60 * (from + seconds); tick++) yield tick >= 60 * from;
}

/** In breakout, the wheel misses a ball, spins back and saves it. @param {number} from seconds @returns {Shot} */
export function* secondTry(from) {
  const ball = () => arcade.state().balls[0];
  const player = () => arcade.state().players[0];
  const falling = () => ball().vy > 0 && ball().y > 0.3 * arcade.state().field.height;
  /** Follows the ball, this far behind it. */
  const chase = (/** @type {number} */ lag) => {
    if (ball()) rig.jog(0, Math.round((ball().x - Math.sign(ball().vx) * lag - player().x) * 0.08));
  };
  /** Films for a time. @param {number} ticks @param {() => void} [eachTick] */
  function* film(ticks, eachTick) {
    for (let tick = 0; tick < ticks; tick++) {
      eachTick?.();
      yield true;
    }
  }

  rig.play();
  rig.pad(0, 1);
  while (arcade.state().tick < 60 * from || falling()) {
    chase(0);
    yield false;
  }
  while (!falling()) {
    chase(0);
    yield false;
  }

  const { lives } = player();
  while (player().lives === lives) yield* film(1, () => chase(130));
  yield* film(40);
  rig.cue(0, true);
  yield* film(20);
  if (arcade.state().status !== "rewinding") throw new Error("CUE did not take hold of time");
  yield* film(70, () => rig.jog(0, -3));
  yield* film(20);
  rig.cue(0, false);
  yield* film(150, () => chase(0));
  if (player().lives !== lives) throw new Error("The ball was not saved");
}
