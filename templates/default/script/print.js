// Paper cannot scroll, so a wide table is printed in parts, each with the names.

/** Beside the names. */
const PAPER_COLUMNS = 11;

/**
 * A copy with the first column and those from `first` to before `end`.
 * @param {HTMLTableElement} table
 * @param {number} first
 * @param {number} end
 */
function tablePart(table, first, end) {
  const part = /** @type {HTMLTableElement} */ (table.cloneNode(true));
  part.classList.remove("wide");
  for (const row of [...part.rows]) {
    if (row.classList.contains("detail") && first > 1) row.remove();
    let column = 1;
    for (const cell of [...row.cells].slice(1)) {
      const overlap = Math.min(end, column + cell.colSpan) - Math.max(first, column);
      column += cell.colSpan;
      if (overlap > 0) cell.colSpan = overlap;
      else cell.remove();
    }
  }
  return part;
}

/** @param {HTMLTableElement} table */
function splitTable(table) {
  const count = [...table.rows[0].cells].reduce((sum, cell) => sum + cell.colSpan, -1);
  // Text needs more room than numbers do.
  const room = table.querySelector("td.text") ? PAPER_COLUMNS / 2 : PAPER_COLUMNS;
  const partCount = Math.ceil(count / room);
  if (partCount < 2) return;
  const size = Math.ceil(count / partCount);
  const parts = Array.from({ length: Math.ceil(count / size) }, (_, index) =>
    tablePart(table, 1 + index * size, 1 + (index + 1) * size),
  );
  const frame = table.parentElement;
  frame?.replaceChildren(...parts);
  addEventListener("afterprint", () => frame?.replaceChildren(table), { once: true });
}

export function splitTablesForPrint() {
  addEventListener("beforeprint", () => {
    for (const table of document.querySelectorAll(".frame > table")) {
      if (table instanceof HTMLTableElement) splitTable(table);
    }
  });
}
