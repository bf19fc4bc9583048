import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { assertAccessible, browser, testPage } from "./browser.js";

const PHONE = { viewport: { width: 375, height: 700 } };

/** The first table of the Functions section, with its controls. */
const functions = (page) => page.locator("#functions [data-matrix]").first();
const press = (place, name) => place.getByRole("button", { name, exact: true }).click();
const names = (place) => place.locator(".items > tbody > tr > th code").allTextContents();
const headings = (place) => place.locator(".items > thead > tr:last-child > th").allTextContents();
const line = (place, name) => place.locator(".items > * > tr", { hasText: name }).first();
const cells = (place, name) => line(place, name).locator("> td").allTextContents();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

testPage("sorts by any column, with absent values last", "runs/report.html", {}, async (page) => {
  const table = functions(page);
  assert.deepEqual(await names(table), ["solve", "copy", "dropped", "added"]);
  await table.getByRole("button", { name: "new", exact: true }).focus();
  await page.keyboard.press("Enter");
  assert.deepEqual(await names(table), ["solve", "copy", "added", "small_0"]);
  assert.deepEqual(await cells(table, "other functions"), ["4.59", "0.59", "0.59", "4.59"]);
  await page.keyboard.press("Enter");
  assert.equal(await table.locator("[aria-sort=ascending]").textContent(), "new");
  await press(table, "Show all 64");
  assert.deepEqual((await names(table)).slice(-3), ["copy", "solve", "dropped"]);
  await press(table, "Function");
  assert.deepEqual((await names(table)).slice(2, 7), ["dropped", "small_0", "small_1", "small_2", "small_3"]);
});

testPage("goes on from the first new row, under its headings", "runs/report.html", {}, async (page) => {
  const table = functions(page);
  await press(table, "Show 50 more");
  assert.equal(await page.locator(":focus code").textContent(), "small_0");
  await line(table, "small_45").scrollIntoViewIfNeeded();
  const bar = await page.locator(".top-bar").boundingBox();
  assert.equal((await table.locator("thead").boundingBox()).y, bar.height);
  await press(table, "Show all 64");
  await press(table, "Show fewer");
  assert.equal((await names(table)).length, 4);
});

testPage("searches all rows, and filters by module and run", "runs/report.html", {}, async (page) => {
  const table = functions(page);
  await table.getByRole("searchbox").fill("SMALL 59");
  assert.deepEqual(await names(table), ["small_59"]);
  assert.deepEqual(await cells(table, "63 other functions"), ["52.59", "32.59", "39.59", "52.59"]);
  await table.getByRole("searchbox").fill("small");
  assert.deepEqual(await cells(table, "the 60 found"), ["0.60", "0.60", "0.60", "0.60"]);
  await table.getByRole("searchbox").fill("nothing");
  assert.equal(await table.getByRole("status").textContent(), "Found none of 64 functions.");
  await table.getByRole("searchbox").fill("");
  await table.getByLabel("Filter by module").selectOption("libcopy.so");
  assert.deepEqual(await names(table), ["copy"]);
  await table.getByLabel("Filter by module").selectOption("All modules");
  await table.locator("summary").click();
  await table.getByRole("checkbox", { name: "new" }).uncheck();
  assert.deepEqual(await headings(table), ["Function", "oldbaseline", "odd", "twin"]);
  assert.deepEqual(await names(table), ["solve", "copy", "dropped", "small_0"]);
});

testPage("switches the metric and the baseline", "runs/report.html", {}, async (page) => {
  const table = functions(page);
  const tones = () => line(table, "solve").locator("> td").evaluateAll((all) =>
    all.map((cell) => cell.className.match(/faster|slower/)?.[0] ?? ""),
  );
  assert.deepEqual(await tones(), ["", "faster", "faster", ""]);
  await press(table, "Change (s)");
  assert.deepEqual(await cells(table, "solve"), ["−20.00", "−10.00", "0.00"]);
  await table.getByRole("combobox", { name: "Baseline" }).selectOption("odd");
  assert.deepEqual(await headings(table), ["Function", "old", "new", "twin"]);
  assert.deepEqual(await cells(table, "solve"), ["+10.00", "−10.00", "+10.00"]);
  assert.deepEqual(await cells(table, "Total"), ["+13.00", "−7.00", "+13.00"]);
  await press(table, "Time (s)");
  assert.deepEqual(await tones(), ["slower", "faster", "", "slower"]);
  await press(table, "All metrics");
  const all = await cells(table, "solve");
  for (const text of ["40.00", "+10.00", "1.50×", "faster", "76.05"]) assert.ok(all.includes(text), text);
});

testPage("opens a row, and chooses the run that is explained", "runs/report.html", {}, async (page) => {
  const table = functions(page);
  await line(table, "copy").getByRole("button").click();
  assert.match(await table.locator(".detail").textContent(), /copy in libcopy\.so.*Coverage.*15\.21.*copy\.c:7/);
  await line(table, "copy").getByRole("button").click();
  assert.equal(await table.locator(".detail").count(), 0);
  const choice = page.locator(".choice").first();
  await choice.getByRole("combobox").selectOption("odd");
  assert.match(await choice.locator(".option:visible").textContent(), /39\.6/);
});

testPage("shows intervals", "repeats/report.html", {}, async (page) => {
  assert.deepEqual((await cells(functions(page), "solve")).slice(0, 2), ["10.00 ±2.48", "20.00 ±2.48"]);
});

testPage("saves the CSV that the table command prints", "runs/report.html", {}, async (page) => {
  const parse = (text) => text.split(/[,\n]/).map((field) => (field && !isNaN(field) ? Number(field) : field));
  assert.deepEqual(parse(await download(page, "CSV")), parse(readFileSync("runs-table.csv", "utf8")));
});

testPage("keeps hostile names as text", "hostile/report.html", {}, async (page) => {
  assert.equal(await page.title(), "</title><u>");
  await functions(page).locator("[aria-expanded]").first().click();
  assert.equal(await page.locator(".detail .name code").textContent(), "</script><img src=x onerror=alert(1)>");
  assert.equal(await page.locator("img, b, i, u").count(), 0);
  assert.equal(await download(page, "CSV"), readFileSync("hostile-table.csv", "utf8"));
});

const figures = (page) => page.locator(".items > :not(thead) > tr > *").allTextContents();

for (const name of ["ipic3d", "repeats"]) {
  testPage(`${name} has the same figures without scripts`, `${name}/report.html`, {}, async (page) => {
    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(page.url());
    assert.ok(await functions(plain).isVisible());
    assert.equal(await plain.locator("button, select, input").count(), 0);
    assert.deepEqual(await figures(plain), await figures(page));
  });
}

testPage("counts what a large page leaves out in other", "large/report.html", {}, async (page) => {
  const table = functions(page);
  assert.match(await table.getByRole("status").textContent(), /holds the largest [\d,]+ of 5,000 functions/);
  await table.getByRole("searchbox").fill("f1000_");
  const numbers = await table.locator(".items > :not(thead) td:nth-child(2)").allTextContents();
  assert.deepEqual(numbers.map((text) => Number(text.replaceAll(",", ""))), [4000, 12_498_500, 12_502_500]);
});

const requested = [];
const strictServer = createServer((request, response) => {
  requested.push(request.url);
  // What Jenkins sends with a build's files.
  response.setHeader("Content-Security-Policy", "sandbox; default-src 'none'; img-src 'self'; style-src 'self'");
  response.end(readFileSync("runs/report.html"));
});
await new Promise((resolve) => strictServer.listen(0, "127.0.0.1", resolve));
after(() => strictServer.close());

const strictAddress = `http://127.0.0.1:${strictServer.address().port}/`;
testPage("reads where scripts and styles are blocked", strictAddress, { isBlocked: true }, async (page) => {
  assert.deepEqual(await cells(functions(page), "solve"), ["40.00", "20.00", "30.00", "40.00"]);
  assert.equal(await page.locator(".chart").first().locator("svg:visible").count(), 1);
});

test("keeps a template's script from loading anything", async () => {
  const page = await browser.newPage();
  await page.goto(pathToFileURL("leaky-report/report.html").href);
  await assert.rejects(page.evaluate((url) => window.leak(url), `${strictAddress}leak`), /Failed to fetch/);
  assert.ok(!requested.includes("/leak"));
});

testPage("prints every column", "many/report.html", {}, async (page) => {
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 700, height: 900 });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await functions(page).locator("tfoot .total > td").count(), 30);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 700);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.equal(await functions(page).locator("table").count(), 1);
});

const looks = [["ipic3d", "light", {}], ["ipic3d", "dark", {}], ["runs", "light", PHONE], ["repeats", "dark", {}]];
for (const [report, colorScheme, size] of looks) {
  const name = `${report} is accessible in ${colorScheme}${size.viewport ? " on a phone" : ""}`;
  testPage(name, `${report}/report.html`, { colorScheme, ...size }, async (page) => {
    await functions(page).locator("[aria-expanded]").first().click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
    await assertAccessible(page);
  });
}
