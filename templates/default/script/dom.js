// Makes elements. Text is only ever added as text, never parsed as markup.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | null>} attributes those that are null are left out
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) node.setAttribute(name, String(value));
  }
  return appendAll(node, children);
}

/**
 * Takes any number of children, which a spread argument does not.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function appendAll(parent, children) {
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/**
 * @param {Record<string, string | number | null>} attributes
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @param {string} name for those who cannot see it
 * @param {string[]} labels
 * @param {(index: number) => void} onChange
 */
export function menu(name, labels, onChange) {
  const node = element("select", { "aria-label": name });
  for (const label of labels) node.add(new Option(label));
  node.addEventListener("change", () => onChange(node.selectedIndex));
  return node;
}

/**
 * A box whose content the keyboard can scroll.
 * @param {string} kind its class
 * @param {string} name for those who cannot see it
 * @param {Child[]} children
 */
export function scroller(kind, name, ...children) {
  return element("div", { class: kind, role: "group", "aria-label": name, tabindex: 0 }, ...children);
}

/**
 * Gives a class to each cell of a column.
 * @param {HTMLTableElement} table
 * @param {number} index counted from the first after the names
 * @param {string} name
 */
export function markColumn(table, index, name) {
  for (const row of table.querySelectorAll(":scope > * > tr:not(.bands, .detail)")) {
    row.children[index + 1].classList.add(name);
  }
}

/**
 * Text that may wrap after its punctuation, as long names must.
 * @param {string} name
 * @param {"span" | "code"} tag
 */
export function wrappingName(name, tag = "span") {
  const parts = name.split(/(?<=[^_][_/,]|::)(?![_/,])/);
  return appendAll(element(tag), parts.flatMap((part, index) => [index > 0 && element("wbr"), part]));
}
