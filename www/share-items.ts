// The Share dialog's own controls. A touch screen has a share sheet; anything else copies or saves.

import { generate } from "lean-qr/nano";
import type { bindings } from "./core/core.js";
import { download, el } from "./dom";

type Link = Extract<bindings.Item, { kind: "link" }>;

/** `text` is asked for at each press, since a name may be typed just before it. */
export function linkButton({ label, copied }: Link, text: () => string): HTMLElement {
  const button = el("button", { ariaLive: "polite" }, label);
  const field = el("textarea", { readOnly: true, hidden: true, ariaLabel: label });
  button.onblur = () => button.replaceChildren(label);
  button.onclick = async () => {
    if (await sendToSheet({ text: text() })) return;
    try {
      await navigator.clipboard.writeText(text());
      button.replaceChildren(copied);
    } catch {
      // Insecure pages, most frames, and a press on a deck may not write to the clipboard.
      Object.assign(field, { value: text(), hidden: false }).select();
    }
  };
  return el("div", { className: "file" }, button, field);
}

export function qrCode(label: string, link: string): HTMLElement {
  const canvas = el("canvas", { role: "img", ariaLabel: label });
  generate(link).toCanvas(canvas, { on: [7, 6, 15], off: [255, 255, 255] });
  return el("div", { className: "code" }, canvas);
}

export function filmPreview(label: string, name: string, film: Blob | undefined): HTMLElement {
  if (!film) return el("div");
  const [type = ""] = film.type.split(";");
  const file = new File([film], `jogcade-${name}.${type.split("/")[1]}`, { type });
  const onclick = async () => (await sendToSheet({ files: [file] })) || download(file.name, file, type);
  const button = el("button", { onclick }, label);
  // A picture needs no address, which the host's policy might forbid.
  const still = el("canvas", { ariaHidden: "true", hidden: true });
  if (type.startsWith("image/")) {
    void createImageBitmap(film).then((card) => {
      Object.assign(still, { width: card.width, height: card.height, hidden: false });
      still.getContext("2d")?.drawImage(card, 0, 0);
    });
  }
  button.append(` (${file.name}, ${(film.size / 1e6).toFixed(1)} MB)`);
  return el("div", { className: "film" }, still, button);
}

/** False if there is no sheet for this. One that the player dismisses has done its job. */
async function sendToSheet(data: ShareData): Promise<boolean> {
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.(data)) return false;
  return navigator.share(data).then(
    () => true,
    (error: DOMException) => error.name === "AbortError",
  );
}
