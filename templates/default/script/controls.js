// The controls above a table: metric, search, module, runs and baseline.

import { appendAll, button, element, menu } from "./dom.js";
import { grouped } from "./format.js";

/** @import { View } from "./view.js" */

/** A table of this many rows needs no search. */
const FEW_ROWS = 12;

/**
 * @param {View} view
 * @param {() => void} redraw
 */
export function metricSwitch(view, redraw) {
  const shown = view.matrix.outline.metrics.filter((metric) => metric.isShown);
  const hasRuns = view.matrix.outline.runs.length > 1;
  const choices = hasRuns ? shown.map((metric) => ({ title: metric.title, help: metric.help, metrics: [metric] })) : [];
  if (view.metrics.length < shown.length && (view.metrics.length > 1 || !hasRuns)) {
    choices.unshift({ title: "Overview", help: null, metrics: view.metrics });
  }
  if (shown.length > 1) choices.push({ title: "All metrics", help: null, metrics: shown });
  const buttons = choices.map(({ title, help, metrics }) => {
    const isChosen = metrics.length === view.metrics.length && metrics[0] === view.metrics[0];
    const control = button({ "aria-pressed": String(isChosen), title: help }, () => {
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === control));
      view.metrics = metrics;
      // The order follows to the same run's column, so that an arrow always shows what it is.
      const column = view.order?.column;
      if (column && !metrics.includes(column.metric)) column.metric = metrics[0];
      redraw();
    }, title);
    return control;
  });
  const attributes = { class: "controls metrics", role: "group", "aria-label": "Metric" };
  return choices.length > 1 && element("div", attributes, ...buttons);
}

/**
 * @param {View} view
 * @param {() => void} refilter
 */
function searchField(view, refilter) {
  const { storedCount, plural } = view.matrix.outline;
  const label = `Search ${grouped(storedCount)} ${plural}`;
  const field = element("input", { type: "search", placeholder: label, "aria-label": label, spellcheck: "false" });
  field.addEventListener("input", () => {
    view.search = field.value;
    refilter();
  });
  return field;
}

/**
 * The groups are in the order of their heaviest rows.
 * @param {View} view
 * @param {() => void} refilter
 */
function groupFilter(view, refilter) {
  const { groupKey } = view.matrix.outline;
  const groups = [...new Set(view.matrix.rows.flatMap((row) => row.group || []))];
  return groups.length > 1 && menu(`Filter by ${groupKey}`, [`All ${groupKey}s`, ...groups], (index) => {
    view.group = groups[index - 1] ?? null;
    refilter();
  });
}

/** @param {View} view */
function runPicker(view) {
  const { choice, matrix: { outline: { runs } } } = view;
  const summary = element("summary");
  const boxes = ["All runs", ...runs.map((run) => run.name)].map((name, index) => {
    const box = element("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      if (index) choice.isShown[index - 1] = box.checked;
      else choice.isShown.fill(box.checked);
      choice.announce();
    });
    return { box, label: element("label", { class: index ? null : "strong" }, box, name) };
  });
  const update = () => {
    const count = view.runs.length;
    summary.textContent = count === runs.length ? "All runs" : `${count} of ${runs.length} runs`;
    boxes.forEach(({ box }, index) => (box.checked = index ? choice.isShown[index - 1] : count === runs.length));
  };
  choice.addEventListener("change", update);
  update();
  const list = appendAll(element("div"), boxes.map(({ label }) => label));
  const picker = element("details", { class: "picker" }, summary, list);
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => (picker.open &&= event.composedPath().includes(picker)));
  }
  picker.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    picker.open = false;
    summary.focus();
  });
  return picker;
}

/** @param {View} view */
function baselineMenu({ choice, matrix }) {
  const control = menu("Baseline", matrix.outline.runs.map((run) => run.label), (index) => {
    choice.baseline = index;
    choice.announce();
  });
  control.selectedIndex = choice.baseline;
  choice.addEventListener("change", () => (control.selectedIndex = choice.baseline));
  return element("label", { class: "baseline" }, element("span", { class: "muted" }, "Baseline"), control);
}

/**
 * @param {View} view
 * @param {() => void} redraw
 */
export function filterBar(view, redraw) {
  const { runs, hasAnyBaseline, storedCount } = view.matrix.outline;
  const refilter = () => {
    view.limit = view.firstLimit;
    redraw();
  };
  // The choice of runs holds for all tables, so the small ones that follow the first can do without.
  if (storedCount <= FEW_ROWS && view.choice.firstMatrix !== view.matrix) return null;
  const controls = [
    searchField(view, refilter),
    groupFilter(view, refilter),
    runs.length > 1 && runPicker(view),
    runs.length > 1 && hasAnyBaseline && baselineMenu(view),
  ];
  return element("div", { class: "controls" }, ...controls);
}
