// Marks the section that is being read in the top bar.

export function followSections() {
  const stops = [...document.querySelectorAll(".sections a")].map((link) => ({
    link,
    section: document.getElementById(link.getAttribute("href")?.slice(1) ?? ""),
  }));
  const mark = () => {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = isAtEnd ? innerHeight : Math.min(innerHeight / 4, scrollY);
    const passed = stops.filter(({ section }) => section && section.getBoundingClientRect().top < line);
    for (const stop of stops) {
      if (stop === (passed.at(-1) ?? stops[0])) stop.link.setAttribute("aria-current", "location");
      else stop.link.removeAttribute("aria-current");
    }
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
