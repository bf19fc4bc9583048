// What the reader has chosen to see of a matrix, and the rows and columns that follow from it.

import { NO_VALUE } from "./data.js";

/** @import { Matrix, Metric, Row, Value } from "./data.js" */
/** @typedef {{ metric: Metric, run: number }} TableColumn */

/** A search shows at least this many rows, and "show more" adds as many. */
export const ROW_STEP = 50;

/** The baseline and the runs in sight. All tables of the same runs share them. */
export class RunChoice extends EventTarget {
  /** @param {Matrix} matrix */
  constructor(matrix) {
    super();
    this.firstMatrix = matrix;
    this.baseline = matrix.outline.baseline;
    this.isShown = matrix.outline.runs.map(() => true);
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export class View {
  /**
   * @param {Matrix} matrix
   * @param {RunChoice} choice
   */
  constructor(matrix, choice) {
    this.matrix = matrix;
    this.choice = choice;
    this.metrics = matrix.outline.metrics.filter((metric) => metric.isFirst);
    this.search = "";
    /** @type {string | null} */
    this.group = null;
    /** @type {{ column: TableColumn | null, isDescending: boolean } | null} with no column, by name */
    this.order = null;
    this.limit = matrix.outline.shownCount;
    /** @type {Set<Row>} */
    this.opened = new Set();
  }

  get baseline() {
    return this.matrix.outline.hasAnyBaseline ? this.choice.baseline : this.matrix.outline.baseline;
  }

  get runs() {
    return this.choice.isShown.flatMap((isShown, run) => (isShown ? [run] : []));
  }

  get isFiltered() {
    return this.search.trim() !== "" || this.group !== null;
  }

  /** How many rows show before the reader asks for more. */
  get firstLimit() {
    return Math.max(this.matrix.outline.shownCount, this.isFiltered ? ROW_STEP : 0);
  }

  /** @returns {TableColumn[]} */
  columns() {
    const { runs, baseline } = this;
    return this.metrics.flatMap((metric) =>
      runs.filter((run) => !metric.isRelative || run !== baseline).map((run) => ({ metric, run })),
    );
  }

  /**
   * @param {{ offsets: Uint32Array }} row
   * @param {TableColumn[]} columns
   */
  values(row, columns) {
    /** @type {Value[]} */
    let layer = [];
    return columns.map(({ metric, run }, index) => {
      if (metric !== columns[index - 1]?.metric) layer = this.matrix.values(row, metric, this.baseline);
      return layer[run];
    });
  }

  /**
   * Adds rows to a sum, and takes others from it.
   * @param {TableColumn[]} columns
   * @param {Row[]} added
   * @param {Row[]} taken
   * @param {Value[]} start
   */
  sum(columns, added, taken = [], start = columns.map(() => NO_VALUE)) {
    const sums = [...start];
    [...added, ...taken].forEach((row, place) => {
      this.values(row, columns).forEach(({ number }, index) => {
        if (number === null) return;
        sums[index] = { ...NO_VALUE, number: (sums[index].number ?? 0) + (place < added.length ? number : -number) };
      });
    });
    return sums;
  }

  /** The rows that pass the filters, in the chosen order. Each word of the search must be in a row. */
  matches() {
    const words = this.search.toLowerCase().split(/\s+/).filter(Boolean);
    // What a run has lost since the baseline is still worth a row.
    const runs = this.metrics.some((metric) => metric.isRelative) ? [...this.runs, this.baseline] : this.runs;
    const rows = this.matrix.rows.filter((row) => {
      if (this.group !== null && row.group !== this.group) return false;
      const text = words.length ? `${row.label} ${row.name} ${row.group ?? ""}`.toLowerCase() : "";
      return words.every((word) => text.includes(word)) && runs.some((run) => row.isInRun[run]);
    });
    return this.order ? this.sorted(rows, this.order.column, this.order.isDescending) : rows;
  }

  /**
   * Rows with no value come last either way.
   * @param {Row[]} rows
   * @param {TableColumn | null} column
   * @param {boolean} isDescending
   */
  sorted(rows, column, isDescending) {
    const collator = new Intl.Collator("en", { numeric: true });
    const keyed = rows.map((row) => {
      const value = column && this.values(row, [column])[0];
      return { row, key: value ? (value.number ?? value.text) : row.label };
    });
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);
      return isDescending ? -order : order;
    });
    return keyed.map(({ row }) => row);
  }

  /** @param {TableColumn | null} column */
  isSortedBy(column) {
    const sorted = this.order?.column;
    return this.order !== null && sorted?.metric === column?.metric && sorted?.run === column?.run;
  }

  /**
   * Goes from the usual direction to the other, and then back to the report's own order.
   * @param {TableColumn | null} column
   */
  cycleOrder(column) {
    const isDescending = column !== null && !column.metric.isText;
    if (!this.isSortedBy(column)) this.order = { column, isDescending };
    else this.order = this.order?.isDescending === isDescending ? { column, isDescending: !isDescending } : null;
  }
}
