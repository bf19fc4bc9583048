// Saves a matrix as the tidy CSV that `profsheet table --format csv` prints.

import { element } from "./dom.js";

/** @import { Matrix } from "./data.js" */

/**
 * Text that a spreadsheet would run gets an apostrophe in front.
 * @param {string | number | null} value
 */
function csvField(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^'*[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[,;"\t\r\n]|^ | $/.test(value) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Every row and run that the page holds, whatever the reader has chosen to see.
 * @param {Matrix} matrix
 */
export function saveCsv(matrix) {
  const { key, groupKey, plural, runs, metrics, baseline } = matrix.outline;
  /** @type {(fields: (string | number | null)[]) => string} */
  const record = (fields) => `${fields.map(csvField).join(",")}\n`;
  const recordsByRun = runs.map(() => "");
  for (const row of matrix.rows) {
    const names = groupKey ? [row.name, row.group] : [row.name];
    const layers = metrics.map((metric) => matrix.values(row, metric, baseline));
    runs.forEach(({ name }, run) => {
      if (!row.isInRun[run]) return;
      recordsByRun[run] += record([name, ...names, ...layers.map((layer) => layer[run].number ?? layer[run].text)]);
    });
  }
  const header = record(["run", key, ...(groupKey ? [groupKey] : []), ...metrics.map((metric) => metric.key)]);
  const href = URL.createObjectURL(new Blob([header, ...recordsByRun], { type: "text/csv" }));
  element("a", { href, download: `${plural}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
