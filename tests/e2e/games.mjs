// Every game, with the modes that it has without a server. The first is its default.

export const MODES = {
  breakout: ["campaign", "classic"],
  waves: ["arcade", "classic"],
  blocks: ["marathon", "sprint", "ultra", "versus"],
  snake: ["battle", "royale"],
  racket: ["arcade", "classic", "versus"],
};
