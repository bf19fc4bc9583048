// Draws a view of a matrix as a table.

import { addBars } from "./bars.js";
import { detailRow } from "./detail.js";
import { appendAll, button, element, markColumn, wrappingName } from "./dom.js";
import { grouped, valueCell } from "./format.js";

/** @import { Row, Value } from "./data.js" */
/** @import { TableColumn, View } from "./view.js" */

/**
 * Else its heading names the metric: with one run, and for the changes between just two.
 * @param {View} view
 * @param {TableColumn} column
 */
function namesRun(view, { metric }) {
  return view.matrix.outline.runs.length > (metric.isRelative ? 2 : 1);
}

/**
 * A row of headings, each over the neighbouring columns that share it; null if all are empty.
 * @param {string[]} titles by column
 */
function bandRow(titles) {
  const starts = titles.flatMap((title, index) => (title === titles[index - 1] ? [] : [index]));
  const cells = starts.map((start, index) => {
    const colspan = (starts[index + 1] ?? titles.length) - start;
    const title = titles[start];
    return title ? element("th", { colspan }, element("span", {}, title)) : element("td", { colspan });
  });
  return titles.some(Boolean) ? element("tr", { class: "bands" }, element("td"), ...cells) : null;
}

/**
 * @param {View} view
 * @param {TableColumn | null} column null for the names
 * @param {() => void} redraw
 */
function headingCell(view, column, redraw) {
  const { runs, heading } = view.matrix.outline;
  const run = column && namesRun(view, column) ? runs[column.run] : null;
  const control = button(
    { "data-key": column ? `${column.metric.key} ${column.run}` : "name" },
    () => {
      view.cycleOrder(column);
      redraw();
    },
    wrappingName(run ? run.label.slice(run.family.length) : (column?.metric.title ?? heading)),
    run && column?.run === view.baseline && element("small", {}, "baseline"),
  );
  const attributes = {
    class: column?.metric.isText ? "text" : null,
    title: run ? run.name : (column?.metric.help ?? null),
    "aria-sort": !view.isSortedBy(column) ? null : view.order?.isDescending ? "descending" : "ascending",
  };
  return element("th", attributes, control);
}

/**
 * @param {View} view
 * @param {TableColumn[]} columns
 * @param {() => void} redraw
 */
function tableHead(view, columns, redraw) {
  const { runs } = view.matrix.outline;
  const against = runs.length > 1 ? `against ${runs[view.baseline].label}` : "";
  const metricBands = bandRow(columns.map((column) => (namesRun(view, column) ? column.metric.title : against)));
  if (view.metrics.length === 1) metricBands?.classList.add("only-metric");
  return element(
    "thead",
    {},
    metricBands,
    bandRow(columns.map((column) => (namesRun(view, column) ? runs[column.run].family.slice(0, -1) : ""))),
    appendAll(element("tr"), [null, ...columns].map((column) => headingCell(view, column, redraw))),
  );
}

/**
 * @param {View} view
 * @param {Row} row
 * @param {HTMLElement[]} cells
 */
function itemRows(view, row, cells) {
  const toggle = () => {
    const isOpening = !view.opened.delete(row);
    if (isOpening) view.opened.add(row);
    control.setAttribute("aria-expanded", String(isOpening));
    if (isOpening) line.after(detailRow(view, row, cells.length + 1));
    else line.nextElementSibling?.remove();
  };
  const control = button(
    { "aria-expanded": String(view.opened.has(row)), title: row.name === row.label ? null : row.name },
    toggle,
    wrappingName(row.label, view.matrix.outline.labelsAreCode ? "code" : "span"),
    view.matrix.outline.showsGroups && element("small", {}, row.group),
  );
  const line = element("tr", {}, element("th", { scope: "row" }, control), ...cells);
  return [line, view.opened.has(row) && detailRow(view, row, cells.length + 1)];
}

/**
 * Whatever is not in sight is counted in "other", so the rows always add up to the total.
 * @param {View} view
 * @param {TableColumn[]} columns
 * @param {Row[]} rows those in sight
 * @param {Row[]} matches
 */
function tableFoot(view, columns, rows, matches) {
  const { matrix } = view;
  const { rowCount, shownCount, key, plural } = matrix.outline;
  /** @type {(kind: string, label: string, values: Value[]) => HTMLElement} */
  const sumRow = (kind, label, values) => {
    const cells = columns.map(({ metric }, index) =>
      metric.isAdditive ? valueCell(values[index], metric) : element("td"),
    );
    return element("tr", { class: kind }, element("th", { scope: "row" }, label), ...cells);
  };
  const first = new Set(matrix.rows.slice(0, shownCount));
  const inSight = new Set(rows);
  const others = view.sum(
    columns,
    [...first].filter((row) => !inSight.has(row)),
    rows.filter((row) => !first.has(row)),
    view.values(matrix.other, columns),
  );
  const otherCount = rowCount - rows.length;
  const hasSums = columns.some(({ metric }) => metric.isAdditive);
  return element(
    "tfoot",
    {},
    otherCount > 0 && sumRow("other", `${grouped(otherCount)} other ${otherCount > 1 ? plural : key}`, others),
    hasSums && sumRow("total", "Total", view.values(matrix.total, columns)),
    hasSums && view.isFiltered && matches.length > 1 &&
      sumRow("other found", `of which the ${grouped(matches.length)} found`, view.sum(columns, matches)),
  );
}

/**
 * @param {View} view
 * @param {Row[]} matches
 * @param {() => void} redraw
 */
export function drawTable(view, matches, redraw) {
  const columns = view.columns();
  const rows = matches.slice(0, view.limit);
  const lines = rows.map((row) => view.values(row, columns));
  const cells = lines.map((values) => values.map((value, index) => valueCell(value, columns[index].metric)));
  const isOverview = view.metrics.length > 1 && view.matrix.outline.runs.length <= 2;
  const table = element(
    "table",
    { class: isOverview ? "items overview" : "items", style: `--columns: ${columns.length}` },
    tableHead(view, columns, redraw),
    appendAll(element("tbody"), rows.flatMap((row, line) => itemRows(view, row, cells[line]))),
    tableFoot(view, columns, rows, matches),
  );
  columns.forEach(({ metric }, index) => {
    const isNextMetric = index > 0 && metric !== columns[index - 1].metric;
    if (isNextMetric && view.runs.length > 2) markColumn(table, index, "next-metric");
  });
  addBars(table, view, lines, cells);
  return table;
}
