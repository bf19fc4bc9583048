// The site in the folder "site", under a sub-path of a server of the test's own, and from the disk.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { assertAccessible, testPage } from "./browser.js";

const SUB_PATH = "/team/solver/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const file = `site/${path.slice(SUB_PATH.length)}`;
  const content = path.startsWith(SUB_PATH) && (await readFile(file).catch(() => null));
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
  response.end(content || "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());
const served = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
const onDisk = `${pathToFileURL(resolve("site")).href}/`;

/** The page's links to other files, after checking those within it. */
async function linksOf(page) {
  const { dead, links } = await page.evaluate(() => {
    const all = [...document.querySelectorAll("a[href], link[rel=alternate]")].map((link) => link.getAttribute("href"));
    return {
      dead: all.filter((link) => link.length > 1 && link[0] === "#" && !document.getElementById(link.slice(1))),
      links: all.filter((link) => link[0] !== "#").map((link) => new URL(link, location.href).href),
    };
  });
  assert.deepEqual(dead, [], page.url());
  return links;
}

testPage("every link leads somewhere under a sub-path", `${served}index.html`, { allowed: served }, async (page) => {
  const found = new Set([page.url()]);
  for (const url of found) {
    assert.ok(url.startsWith(served), url);
    assert.equal((await fetch(url)).status, 200, url);
    if (!url.endsWith(".html")) continue;
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForSelector("html.ready");
    for (const link of await linksOf(page)) found.add(link);
  }
  assert.equal([...found].filter((url) => url.endsWith("/report.pdf")).length, 29);
  for (const name of ["latest.html", "latest.pdf", "feed.atom", "badge.svg", "runs.csv", "functions.csv"])
    assert.ok(found.has(served + name), name);
});

testPage("it works from the disk, with its fonts", "site/index.html", { allowed: onDisk }, async (page) => {
  const fonts = await page.evaluate(async () => [...(await document.fonts.ready)].map((font) => font.status));
  assert.deepEqual(new Set(fonts), new Set(["loaded"]));
  await page.getByRole("link", { name: "Latest night" }).click();
  await page.waitForURL(/nights\/2026-03-31/);
  await page.getByRole("link", { name: "Previous" }).click();
  await page.waitForURL(/nights\/2026-03-30/);
});

testPage("it reads without scripts", "site/index.html", { allowed: onDisk, javaScriptEnabled: false }, async (page) => {
  assert.match(await page.innerText("#summary"), /Regression on 2026-03-31.*advect_scalars/s);
  assert.match(await page.innerText("#changes"), /2026-03-19.*radiation::longwave.*compiler changed/s);
});

// axe fetches the style sheet, which the page's own policy allows no script to do.
for (const colorScheme of ["light", "dark"]) {
  const options = { allowed: served, colorScheme, bypassCSP: true };
  testPage(`it is accessible in ${colorScheme}`, `${served}index.html`, options, assertAccessible);
}
