// Puts a live table, with its controls, in the place of the one that the page came with.

import { filterBar, metricSwitch } from "./controls.js";
import { saveCsv } from "./csv.js";
import { appendAll, button, element, scroller } from "./dom.js";
import { grouped } from "./format.js";
import { drawTable } from "./table.js";
import { ROW_STEP } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * A table that is too wide for the page's column takes the margin too, and scrolls if it is wider still.
 * @param {HTMLElement} frame
 */
function fitFrame(frame) {
  const tableWidth = frame.firstElementChild?.clientWidth ?? 0;
  frame.classList.toggle("widest", tableWidth > (frame.parentElement?.clientWidth ?? 0));
  frame.classList.toggle("fits", frame.scrollWidth <= frame.clientWidth);
}

/**
 * @param {View} view
 * @param {number} matchCount
 */
function statusText(view, matchCount) {
  const { rowCount, storedCount, plural, runs, baseline } = view.matrix.outline;
  return [
    view.runs.length < runs.length && `Showing ${view.runs.length} of ${runs.length} runs.`,
    view.isFiltered && `Found ${matchCount ? grouped(matchCount) : "none"} of ${grouped(storedCount)} ${plural}.`,
    storedCount < rowCount &&
      `To stay small, this page holds the largest ${grouped(storedCount)} of ${grouped(rowCount)} ${plural}, ` +
      "and counts the rest in “other”. The command “profsheet table --format csv” gives them all.",
    view.baseline !== baseline &&
      `The tables now compare with ${runs[view.baseline].label}; charts, text and CSV keep ${runs[baseline].label}.`,
  ].filter(Boolean).join(" ");
}

/**
 * The line under the table, and a function that brings it up to date.
 * @param {View} view
 * @param {HTMLElement} frame
 * @param {() => void} redraw
 */
function footBar(view, frame, redraw) {
  /** @param {number} limit */
  const show = (limit) => {
    const [top, firstNew] = [scrollY, view.limit];
    view.limit = limit;
    redraw();
    // The reader goes on from the first new row, or stays with the buttons if the rows are fewer.
    scrollTo({ top });
    const row = frame.querySelectorAll("[aria-expanded]")[firstNew];
    if (row instanceof HTMLElement) row.focus();
    else all.scrollIntoView({ block: "nearest" });
  };
  let isShowingAll = false;
  const more = button({}, () => show(view.limit + ROW_STEP), `Show ${ROW_STEP} more`);
  const all = button({}, () => show(isShowingAll ? view.firstLimit : Infinity));
  const status = element("p", { class: "status", role: "status" });
  const save = button({}, () => saveCsv(view.matrix), "Download CSV");
  /** @param {number} matchCount */
  const update = (matchCount) => {
    isShowingAll = view.limit >= matchCount;
    all.textContent = isShowingAll ? "Show fewer" : `Show all ${grouped(matchCount)}`;
    all.hidden = matchCount <= view.firstLimit;
    more.hidden = view.limit + ROW_STEP >= matchCount;
    status.textContent = statusText(view, matchCount);
  };
  return { bar: element("div", { class: "controls after" }, more, all, status, save), update };
}

/**
 * @param {Element} place
 * @param {View} view
 */
export function mountExplorer(place, view) {
  const frame = scroller("frame live", view.matrix.outline.plural);
  const foot = footBar(view, frame, redraw);
  const measure = () => fitFrame(frame);
  function redraw() {
    const focusedKey = frame.querySelector(":focus")?.getAttribute("data-key");
    const matches = view.matches();
    frame.replaceChildren(drawTable(view, matches, redraw));
    measure();
    foot.update(matches.length);
    for (const control of frame.querySelectorAll("button")) {
      if (focusedKey && control.dataset.key === focusedKey) control.focus({ preventScroll: true });
    }
  }
  view.choice.addEventListener("change", redraw);
  addEventListener("resize", measure);
  document.fonts.ready.then(measure);
  place.replaceChildren();
  appendAll(place, [metricSwitch(view, redraw), filterBar(view, redraw), frame, foot.bar]);
  redraw();
}
