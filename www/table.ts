// The table of a ranking.

import type { bindings } from "./core/core.js";
import { el } from "./dom";

export function table(label: string, columns: string[], rows: bindings.Row[], lang: string): HTMLElement {
  const head = el("tr", {}, ...columns.map((column) => el("th", { scope: "col" }, column)));
  const body = rows.map(({ cells, date, mark, latest }) => {
    const day = new Date(date * 1000).toLocaleDateString(lang, { dateStyle: "short" });
    const row = el("tr", { ariaCurrent: latest ? "true" : null }, ...[...cells, day].map((cell) => el("td", {}, cell)));
    if (mark) row.cells[2]?.prepend(el("span", { role: "img", ariaLabel: mark, title: mark }, "↺ "));
    return row;
  });
  const whole = el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
  return el("div", { className: "table", tabIndex: 0, role: "group", ariaLabel: label }, whole);
}
