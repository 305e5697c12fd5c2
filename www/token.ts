// Who a player is, to a server.

const TOKEN = "jogcade-token";
const TOKEN_VERSION = 1;

const tokens = new Map<string, string>();

/**
 * The secret that owns this browser's totals on one server. Each server gets its own, so none can
 * pose as the player on another. Where it cannot be stored, it lasts as long as the page.
 */
export function tokenFor(origin: string): string {
  const key = `${TOKEN}:${origin}`;
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const fresh = tokens.get(key) ?? digits.join("");
  tokens.set(key, fresh);
  try {
    const stored = localStorage.getItem(key);
    if (stored === null)
      localStorage.setItem(key, JSON.stringify({ format: TOKEN, version: TOKEN_VERSION, token: fresh }));
    const { version, token } = JSON.parse(stored ?? "{}");
    if (version === TOKEN_VERSION && /^[\da-f]{32}$/.test(token)) return token;
  } catch {
    // What is damaged or newer is left as it is.
  }
  return fresh;
}
