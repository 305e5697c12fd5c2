// The element's attributes that are also its properties, by the same name.

export const VALUES = ["game", "mode", "players", "seed", "level", "server", "room", "replay"] as const;
export const FLAGS = ["picker", "demo", "muted", "daily", "party", "leaderboard"] as const;
