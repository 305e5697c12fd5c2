// Builds DOM without parsing any markup, so that text always stays text.

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A line drawing on a 24 x 24 grid. */
export function icon(pathData: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", pathData);
  svg.append(path);
  return svg;
}

/** Offers text as a file to save. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
