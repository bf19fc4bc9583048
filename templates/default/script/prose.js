// Keeps a number and its unit on one line. The text itself has a plain space there, so that a search finds it.

import { element } from "./dom.js";

export function bindUnits() {
  for (const parent of document.querySelectorAll("section p, section p > strong, section li")) {
    for (const node of [...parent.childNodes].filter((child) => child instanceof Text)) {
      const parts = node.data.split(/([\d.,]*\d (?:[mµn]?s|%)(?!\w))/);
      node.replaceWith(...parts.map((part, index) => (index % 2 ? element("span", { class: "amount" }, part) : part)));
    }
  }
}
