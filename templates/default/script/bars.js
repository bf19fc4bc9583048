// Bars beside the numbers of the main metric and of the changes, in tables that have room for them.

import { markColumn } from "./dom.js";

/** @import { Value } from "./data.js" */
/** @import { View } from "./view.js" */

const MOST_BARS = 4;
const MOST_COLUMNS = 8;

/**
 * @param {HTMLTableElement} table
 * @param {View} view
 * @param {Value[][]} lines by row and column
 * @param {HTMLElement[][]} cells the same
 */
export function addBars(table, view, lines, cells) {
  const { metrics, mainMetric } = view.matrix.outline;
  const columns = view.columns();
  const barred = columns.flatMap(({ metric }, index) =>
    (metric.isRelative ? metric.isAdditive : metric === metrics[mainMetric]) ? [index] : [],
  );
  if (barred.length > MOST_BARS || columns.length > MOST_COLUMNS) return;
  table.classList.add("barred");
  table.style.setProperty("--bars", String(barred.length));
  for (const index of barred) {
    // The columns of one metric share their scale.
    const peers = barred.filter((peer) => columns[peer].metric === columns[index].metric);
    const numbers = lines.flatMap((values) => peers.map((peer) => values[peer].number ?? 0));
    const low = numbers.reduce((a, b) => Math.min(a, b), 0);
    const span = numbers.reduce((a, b) => Math.max(a, b), 0) - low || 1;
    lines.forEach((values, line) => {
      const number = values[index].number ?? 0;
      cells[line][index].style.setProperty("--from", ((Math.min(0, number) - low) / span).toFixed(3));
      cells[line][index].style.setProperty("--to", ((Math.max(0, number) - low) / span).toFixed(3));
    });
    markColumn(table, index, "bar");
  }
}
