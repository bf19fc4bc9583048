// A choice shows one of its options at a time, such as the run to compare with the baseline.

import { element, menu } from "./dom.js";

/** @param {Element} choice */
export function mountChoice(choice) {
  const options = [...choice.children].filter((child) => child instanceof HTMLElement);
  const headings = options.map((option) => option.firstElementChild);
  if (options.length < 2) return;

  /** @param {number} chosen */
  const show = (chosen) => {
    control.selectedIndex = chosen;
    options.forEach((option, index) => (option.hidden = index !== chosen));
  };
  const control = menu("Show", headings.map((heading) => heading?.firstElementChild?.textContent ?? ""), show);
  const beside = [...(headings[0]?.childNodes ?? [])].slice(1);
  choice.prepend(element("p", { class: "choosing" }, control, ...beside));
  for (const heading of headings) heading?.remove();
  show(Math.max(0, options.findIndex((option) => !option.hidden)));

  /**
   * A link may lead into an option that is not in sight.
   * @param {string} hash
   */
  const reveal = (hash) => {
    const target = document.getElementById(hash.slice(1));
    const index = options.findIndex((option) => option.contains(target));
    if (index < 0) return;
    show(index);
    choice.scrollIntoView();
  };
  addEventListener("hashchange", () => reveal(location.hash));
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element) reveal(target.closest("a[href^='#']")?.getAttribute("href") ?? "");
  });
  reveal(location.hash);
}
