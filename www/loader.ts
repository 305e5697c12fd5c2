// Fetches and compiles the wasm, once for each address, and explains why it could not.
// These few messages cannot come from the core's own table, since the core is what is missing.

import bind, { BUILD, type Core } from "./core/core.js";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Written so that a host's bundler sees the file, and carries it along. Our own must leave it as it is. */
function wasmBesideModule(): string {
  return new URL(/* @vite-ignore */ "./jogcade.wasm", import.meta.url).href;
}

/** Whether the browser has the newest things that the element needs. */
export function isBrowserRecent(): boolean {
  return (
    "adoptedStyleSheets" in ShadowRoot.prototype &&
    "OffscreenCanvas" in globalThis &&
    "roundRect" in CanvasRenderingContext2D.prototype &&
    CSS.supports("container-type: size")
  );
}

/** A new instance of the core, with a memory of its own. */
export async function instantiate(
  wasmUrl: string | null,
): Promise<new (canvas: HTMLCanvasElement, touchScreen: boolean) => Core> {
  const url = resolve(wasmUrl);
  const module = compiled.get(url) ?? compileThisBuild(url);
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  return (await bind(await module)).Core;
}

function resolve(wasmUrl: string | null): string {
  try {
    if (wasmUrl === null) return wasmBesideModule();
    if (wasmUrl.trim()) return new URL(wasmUrl, document.baseURI).href;
  } catch {
    // It is reported below.
  }
  throw new Failure("wasm-load", wasmUrl === null ? "jogcade.wasm" : `wasm-url="${wasmUrl}"`);
}

/** The script and the wasm are cached apart, and either may be left over from an earlier release. */
async function compileThisBuild(url: string): Promise<WebAssembly.Module> {
  for (const cache of ["default", "reload"] as const) {
    const module = await compile(url, cache);
    const [build] = WebAssembly.Module.customSections(module, "jogcade-build");
    if (new TextDecoder().decode(build) === BUILD) return module;
  }
  // An element cannot be defined twice, so the fresh script takes a reload of the page.
  await fetch(import.meta.url, { cache: "reload" })
    .then((response) => response.blob())
    .catch(() => {});
  throw new Failure("outdated", url);
}

async function compile(url: string, cache: RequestCache): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok) throw `HTTP ${response.status}`;
    // Streaming insists on this type, which some hosts do not send.
    const headers = { "content-type": "application/wasm" };
    const typed = response.headers.get("content-type") === headers["content-type"];
    return await WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
  } catch (cause) {
    if (/unsafe-eval|CSP|Content Security/i.test(String(cause))) throw new Failure("wasm-blocked", "");
    throw new Failure("wasm-load", `${url} (${cause})`);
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
  outdated: [
    "The game has been updated. Reload the page. If this stays, {} and jogcade.js are of different releases.",
    "ゲームが更新されました。ページを再読み込みしてください。直らない場合は、{} と jogcade.js の版が異なります。",
  ],
  "old-browser": [
    "This browser is too old for Jogcade. It needs Safari 16.4, Firefox 112, Chrome 105 or later.",
    "このブラウザは古いため遊べません。Safari 16.4、Firefox 112、Chrome 105 以降が必要です。",
  ],
  crash: [
    "The game stopped on a fault. Restart it to play on. ({})",
    "不具合でゲームが止まりました。再起動してください。({})",
  ],
} as const;

/** Why there is no core. */
export class Failure {
  constructor(
    private readonly cause: keyof typeof MESSAGES,
    private readonly detail = "",
  ) {}

  static from(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure("crash", String(error));
  }

  /** Only a reload of the page can help. */
  get outdated(): boolean {
    return this.cause === "outdated";
  }

  /** Its `error` event's code. */
  get code(): string {
    return this.cause === "outdated" || this.cause === "old-browser" ? "wasm-load" : this.cause;
  }

  /** The message, and the label of the button under it, in the element's language. */
  wordsFor(element: Element): { message: string; button: string } {
    const index = isJapanese(element) ? 1 : 0;
    const buttons = this.outdated ? (["Reload", "再読み込み"] as const) : (["Restart", "再起動"] as const);
    return { message: MESSAGES[this.cause][index].replace("{}", () => this.detail), button: buttons[index] };
  }
}

/** The page's language and then the browser's, best first. */
export function languages(element: Element): string[] {
  const nearest = element.closest("[lang]")?.getAttribute("lang") ?? "";
  return [nearest, element.ownerDocument.documentElement.lang, ...navigator.languages];
}

function isJapanese(element: Element): boolean {
  return /^ja/i.test(languages(element).find((tag) => /^(en|ja)\b/i.test(tag)) ?? "");
}
