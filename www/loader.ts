// Fetches and compiles the wasm, once for each address, and explains why it could not.
// These few messages cannot come from the core's own table, since the core is what is missing.

import bind, { type Core } from "./core/core.js";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Written so that a host's bundler sees the file, and carries it along. Our own must leave it as it is. */
export function wasmBesideModule(): string {
  return new URL(/* @vite-ignore */ "./jogcade.wasm", import.meta.url).href;
}

/** A new instance of the core, with a memory of its own. */
export async function instantiate(url: string): Promise<new (canvas: HTMLCanvasElement, touchScreen: boolean) => Core> {
  const module = compiled.get(url) ?? compile(url);
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  return (await bind(await module)).Core;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw `HTTP ${response.status}`;
    // Streaming insists on this type, which some hosts do not send.
    const headers = { "content-type": "application/wasm" };
    const typed = response.headers.get("content-type") === headers["content-type"];
    return await WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
  } catch (cause) {
    if (/unsafe-eval|CSP|Content Security/i.test(String(cause))) throw new Failure("wasm-blocked", "");
    throw new Failure("wasm-load", `${new URL(url, document.baseURI)} (${cause})`);
  }
}

const MESSAGES = {
  "wasm-load": [
    "Could not load {}. Serve jogcade.wasm beside jogcade.js, with CORS if it is on another origin, or set wasm-url.",
    "{} を読み込めません。jogcade.wasm を jogcade.js と同じ場所に置く(別オリジンならCORSを許可する)か、wasm-url を指定してください。",
  ],
  "wasm-blocked": [
    "This page's content security policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src.",
    "このページのコンテンツセキュリティポリシーがWebAssemblyを禁止しています。script-src に 'wasm-unsafe-eval' を追加してください。",
  ],
  crash: [
    "The game stopped on a fault. Restart it to play on. ({})",
    "不具合でゲームが止まりました。再起動してください。({})",
  ],
} as const;

/** Why there is no core. */
export class Failure {
  constructor(
    readonly code: keyof typeof MESSAGES,
    readonly message: string,
  ) {}

  /** Any thrown value, as a code and a message in the element's language. */
  static from(error: unknown, element: Element): Failure {
    const { code, message } = error instanceof Failure ? error : new Failure("crash", String(error));
    return new Failure(
      code,
      MESSAGES[code][isJapanese(element) ? 1 : 0].replace("{}", () => message),
    );
  }

  static restartLabel(element: Element): string {
    return isJapanese(element) ? "再起動" : "Restart";
  }
}

/** The page's language and then the browser's, best first. */
export function languages(element: Element): string[] {
  return [element.closest("[lang]")?.getAttribute("lang") ?? "", document.documentElement.lang, ...navigator.languages];
}

function isJapanese(element: Element): boolean {
  return /^ja/i.test(languages(element).find((tag) => /^(en|ja)\b/i.test(tag)) ?? "");
}
