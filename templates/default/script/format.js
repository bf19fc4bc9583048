// Values as people read them, with the same digits as in the PDF.

import { isChange } from "./data.js";
import { element } from "./dom.js";

/** @import { Metric, Value } from "./data.js" */

/** @param {number | string} digits */
export function grouped(digits) {
  return String(digits).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * Without its sign. Halves round away from zero.
 * @param {number} number
 * @param {Metric} metric
 */
function magnitude(number, { decimals, shift }) {
  const scaled = Math.round(Math.abs(number * 10 ** shift) * 10 ** decimals);
  if (scaled >= 1e18) return Math.abs(number * 10 ** shift).toPrecision(6);
  const digits = String(scaled).padStart(decimals + 1, "0");
  return decimals ? `${grouped(digits.slice(0, -decimals))}.${digits.slice(-decimals)}` : grouped(digits);
}

/**
 * @param {Value} value
 * @param {Metric} metric
 */
function valueText({ number, text }, metric) {
  if (number === null) return text ?? "–";
  const digits = magnitude(number, metric);
  const sign = !/[1-9]/.test(digits) ? "" : number < 0 ? "−" : metric.isSigned ? "+" : "";
  return sign + digits + (metric.suffix ?? "");
}

/**
 * @param {Value} value
 * @param {Metric} metric
 */
export function valueCell(value, metric) {
  const text = valueText(value, metric);
  const isDash = value.number === null && value.text === null;
  const isPointed = isChange(value.tone) && !metric.isSigned && !metric.suffix && !metric.isText;
  const classes = [metric.isText && "text", value.tone || (isDash && "muted"), isPointed && "pointed"];
  const content = value.text !== null && metric.isCode ? element("code", {}, text) : text;
  const cell = element(
    "td",
    { class: classes.filter(Boolean).join(" ") || null },
    value.link ? element("a", { href: value.link }, content) : content,
    value.number !== null && value.margin !== null && element("small", {}, ` ±${magnitude(value.margin, metric)}`),
  );
  if (isChange(value.tone)) cell.style.setProperty("--strength", value.strength.toFixed(2));
  return cell;
}
