// Opens pages in headless Chromium for a test, and watches them for errors and requests.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/**
 * A test of the page at `address`, a file or a URL. `body` gets Playwright's page once the script is ready. The
 * test fails on an error in the console, and on any other request but those that begin with `allowed`. `isBlocked`
 * says that the server's policy blocks the script. The other options are those of Playwright's newContext.
 */
export function testPage(name, address, { allowed, isBlocked, ...options }, body) {
  return test(name, async () => {
    const url = address.includes("://") ? address : pathToFileURL(resolve(address)).href;
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    try {
      const page = await context.newPage();
      const seen = { errors: [], requests: [] };
      page.on("pageerror", (error) => seen.errors.push(error.message));
      page.on("console", (message) => message.type() === "error" && !isBlocked && seen.errors.push(message.text()));
      page.on("request", (request) => {
        const isAllowed = request.url() === url || (allowed && request.url().startsWith(allowed));
        if (!isAllowed) seen.requests.push(request.url());
      });
      await page.goto(url);
      assert.deepEqual(seen.errors, []);
      if (options.javaScriptEnabled !== false && !isBlocked) await page.waitForSelector("html.ready");
      await body(page);
      assert.deepEqual(seen, { errors: [], requests: [] });
    } finally {
      await context.close();
    }
  });
}

/** Fails if the page, as it is now, breaks any of axe-core's rules for WCAG 2 AA. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => {
    // axe cannot judge contrast over the gradient that hints at more columns.
    for (const frame of document.querySelectorAll(".frame")) frame.style.background = "none";
    return window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] });
  });
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`);
  assert.deepEqual(found, []);
}
