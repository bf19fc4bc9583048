// An opened row: its full name, all its metrics, and lists such as its source ranges.

import { appendAll, element, scroller } from "./dom.js";
import { valueCell } from "./format.js";

/** @import { Detail, Row } from "./data.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {Row} row
 */
function figuresTable({ matrix, baseline, runs }, row) {
  const metrics = matrix.outline.metrics
    .filter((metric) => metric.isShown)
    .filter((metric) => matrix.values(row, metric, baseline).some(({ number, text }) => (number ?? text) !== null));
  const layers = metrics.map((metric) => matrix.values(row, metric, baseline));
  const headings = metrics.map(({ title, help, isText }) =>
    element("th", { title: help, class: isText ? "text" : null }, title),
  );
  const lines = runs.map((run) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, matrix.outline.runs[run].name),
      ...metrics.map((metric, index) =>
        metric.isRelative && run === baseline ? element("td") : valueCell(layers[index][run], metric),
      ),
    ),
  );
  const head = element("thead", {}, element("tr", {}, element("th", {}, "Run"), ...headings));
  return element("table", { class: "overview" }, head, element("tbody", {}, ...lines));
}

/** @param {string} text */
function aside(text) {
  return element("span", { class: "muted" }, ` ${text}`);
}

/** @param {Detail} detail */
function detailList({ title, isCode, lines }) {
  const items = lines.map(({ text, note }) =>
    element("li", {}, element(isCode ? "code" : "span", {}, text), note && aside(note)),
  );
  return element("div", {}, element("p", { class: "list-title" }, title), appendAll(element("ul"), items));
}

/**
 * @param {View} view
 * @param {Row} row
 * @param {number} span the table's columns
 */
export function detailRow(view, row, span) {
  const name = element(view.matrix.outline.labelsAreCode ? "code" : "strong", {}, row.name);
  const panel = element(
    "div",
    {},
    element("p", { class: "name" }, name, row.group && aside(`in ${row.group}`)),
    scroller("figures", "All metrics", figuresTable(view, row)),
    row.details.length > 0 && scroller("lists", "Details", ...row.details.map(detailList)),
  );
  return element("tr", { class: "detail" }, element("td", { colspan: span }, panel));
}
