// How the element takes its place in a document: its styles, and its height among its siblings.

/** As in host.css. */
const LEAST_HEIGHT = 240;

/** Sheets belong to one document. Being constructed, they are forbidden by no content security policy. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

/** The window that shows an element, which is not this script's if the element has been moved. */
export function windowOf(element: Element): typeof window {
  return element.ownerDocument.defaultView ?? window;
}

/** Styles the element for the document that it is in, and keeps it clear of what follows it. */
export function settleIn(element: HTMLElement, styles: string, signal: AbortSignal): void {
  const { CSSStyleSheet, ResizeObserver, document } = windowOf(element);
  const shared = sheets.get(document) ?? new CSSStyleSheet();
  if (!sheets.has(document)) shared.replaceSync(styles);
  sheets.set(document, shared);
  const own = new CSSStyleSheet();
  (element.shadowRoot as ShadowRoot).adoptedStyleSheets = [shared, own];

  let timer: number | undefined;
  let applied = "";
  const style = (rules: string) => {
    if (rules !== applied) own.replaceSync(`:host { ${rules} }`);
    applied = rules;
  };
  const refit = () => fit(element, style);
  // A change of size within a resize observer's callback is reported to the host as an error.
  const refitSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(refit);
  };
  const [sizes, children] = [new ResizeObserver(refitSoon), new MutationObserver(() => watch())];
  const watch = () => {
    const container = containerOf(element);
    sizes.disconnect();
    for (const box of [element, ...(container ? [container, ...container.children] : [])]) sizes.observe(box);
    if (container) children.observe(container, { childList: true });
  };
  refit();
  watch();
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    sizes.disconnect();
    children.disconnect();
  });
}

/** Undoes the two things that host.css gets wrong. No selector can tell them, so it measures what spills. */
function fit(element: HTMLElement, style: (rules: string) => void): void {
  style("");
  const container = containerOf(element);
  if (!container) return;
  const boxes = [container, containerOf(container) ?? container];

  // Given a height, the aspect ratio asks for a width, and a flex or grid column grows to give it.
  const sideways = () => boxes.reduce((sum, box) => sum + box.scrollWidth - box.clientWidth, 0);
  const tooWide = sideways();
  if (tooWide > 1) style(`aspect-ratio: auto; min-height: ${element.offsetHeight}px`);
  const plain = sideways() < tooWide ? "aspect-ratio: auto" : "";
  style(plain);

  // `height: 100%` ignores siblings, and also applies in a column that a row has only stretched.
  const spill = () => container.scrollHeight - container.clientHeight;
  const [spilt, height, room] = [spill(), element.offsetHeight, container.clientHeight];
  if (spilt <= 1 || height > room) return;
  const heights = boxes.map((box) => box.clientHeight);
  style(`${plain}; min-height: ${room + spilt}px`);
  const hasAHeight = boxes.some((box, index) => box.clientHeight === heights[index]);
  const rest = height - spilt - Number.parseFloat(getComputedStyle(container).paddingBottom);
  style(hasAHeight && rest >= LEAST_HEIGHT ? `aspect-ratio: auto; height: ${rest}px` : "height: auto");
  // Something else was the cause.
  if (spill() >= spilt) style(plain);
}

/** The nearest ancestor that has a box for a height to be a share of. */
function containerOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  if (!parent) return null;
  return /^(inline|contents)$/.test(getComputedStyle(parent).display) ? containerOf(parent) : parent;
}
