// Brings the page to life. It is complete without this, and every comparison in it was made by profsheet.
// The modules that are imported here are joined into one script, so their top-level names must differ.

import { mountChoice } from "./choice.js";
import { saveCsv } from "./csv.js";
import { readMatrices } from "./data.js";
import { button } from "./dom.js";
import { mountExplorer } from "./explorer.js";
import { followSections } from "./navigation.js";
import { splitTablesForPrint } from "./print.js";
import { bindUnits } from "./prose.js";
import { RunChoice, View } from "./view.js";

async function mountTables() {
  /** @type {Map<string, RunChoice>} */
  const choices = new Map();
  const matrices = [];
  for await (const matrix of readMatrices()) {
    const runs = JSON.stringify([matrix.outline.baseline, matrix.outline.runs]);
    const view = new View(matrix, choices.get(runs) ?? new RunChoice(matrix));
    choices.set(runs, view.choice);
    const place = document.querySelector(`[data-matrix="${matrix.outline.index}"]`);
    if (place) mountExplorer(place, view);
    matrices.push(matrix);
  }
  const main = matrices.find(({ outline }) => outline.key === "function") ?? matrices[0];
  if (main) {
    const title = `Download the ${main.outline.plural} as CSV`;
    document.querySelector(".top-bar .links")?.append(button({ title }, () => saveCsv(main), "CSV"));
  }
}

document.querySelectorAll(".choice").forEach(mountChoice);
bindUnits();
followSections();
splitTablesForPrint();
mountTables().then(() => document.documentElement.classList.add("ready"));
