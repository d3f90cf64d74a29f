/** The page keeps the user's place and choices, while the results change and while the user moves about. */

import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { saved, serve } from "../../tests/support/page.ts";
import { Project } from "../../tests/support/project.ts";
import { settled, soon, texts, useBrowser } from "../support/browser.ts";

/** It fails on the seeds below `fails`. */
const toy = () =>
  contest("[ $n -lt $((10 + FAILS)) ] && exit 3\necho $((n * 1000 - Q))", {
    entry: "params = { q = 1, fails = 0 }",
    problem: 'scale = "relative"',
  });
const run = (project, seeds, ...specs) =>
  project.json("run", ...specs, "--seeds", seeds).runs.map(({ id }) => id);
const many = (from, count) => Array.from({ length: count }, (_, at) => `main:q=${from + at}`);
const topOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top);
const seeds = (page) => texts(page, "tbody td:first-child");

async function openTab(page, title) {
  await page.click(`nav >> text=${title}`);
  await settled(page);
}

describe("the user's place", () => {
  const open = useBrowser();

  it("stays in History while 21 runs are made, which are listed too", async () => {
    const project = toy();
    run(project, "0", ...many(1, 25));
    const page = await open((await serve(project)).url, "#/history");
    const numbers = async () => (await texts(page, "li .title b")).map((n) => Number(n.slice(1)));
    const row = page.locator("li:has(.title b:text-is('#12')) .run");
    await row.evaluate((link) => void link.scrollIntoView({ block: "center" }));
    await row.focus();
    const top = await topOf(row);
    run(project, "0", ...many(26, 21));
    await soon(() => page.locator("li .gain").count()).toBeGreaterThan(20);
    await soon(numbers).toEqual(Array.from({ length: 41 }, (_, at) => 46 - at));
    await settled(page);
    expect(Math.abs((await topOf(row)) - top)).toBeLessThan(2);
    expect(await row.evaluate((link) => link === document.activeElement)).toBe(true);
    expect(await page.textContent("li[aria-current=true] .title b")).toBe("#25");
    await page.click("text=Older →");
    await soon(numbers).toEqual([5, 4, 3, 2, 1]);
    run(project, "0", "main:q=99");
    await soon(() => texts(page, ".news a")).toEqual([expect.stringContaining("#47")]);
    expect(await numbers()).toEqual([5, 4, 3, 2, 1]);
    await page.click(".news a");
    await soon(() => page.textContent("li[aria-current=true] .title b")).toBe("#47");
  });

  it("keeps the run of a view, its page, its open list and a dot's focus, and offers a newer run", async () => {
    const project = toy();
    const [, second] = [...run(project, "0-109", "main"), ...run(project, "0-109", "main:q=2")];
    const { url } = await serve(project);
    const charts = await open(url, "#/charts");
    await charts.click("summary");
    await charts.locator(".dots a").nth(3).focus();
    const focused = () => charts.evaluate(() => document.activeElement.textContent);
    const dot = await focused();
    run(project, "0-109", "main:q=900");
    await soon(() => texts(charts, ".news a")).toEqual(["New: #3 “main:q=900”. Show it"]);
    expect([
      await charts.inputValue("label:has(> :text-is('Run')) select"),
      await charts.locator(".legend .tag").count(),
      await charts.locator(".picker[open]").count(),
      await focused(),
    ]).toEqual([second, 3, 1, dot]);
    await charts.click(".news a");
    await soon(() => texts(charts, ".verdict")).toEqual([expect.stringMatching(/^#3 .* better/)]);

    await openTab(charts, "Cases");
    await charts.click("text=Next →");
    await soon(async () => (await seeds(charts))[0]).toBe("100");
    run(project, "0-109", "main:q=4");
    await soon(() => charts.locator("th .tag").count()).toBe(4);
    expect([(await seeds(charts))[0], await charts.textContent("th:nth-child(2)")]).toEqual([
      "100",
      "#3 vs #1\n+ is better",
    ]);
  });

  it("keeps the player's move", async () => {
    const project = new Project();
    const play = (spec) => project.ok("run", spec, "--seeds", "0", "--steps", "2000");
    play("beam");
    play("greedy");
    const page = await open((await serve(project)).url, "#/case?seed=0");
    await page.waitForSelector(".board");
    for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    await soon(() => page.inputValue("[type=range]")).toBe("2");
    const before = await texts(page, ".boards .title, .caption");
    play("noop");
    await soon(() => page.locator("option:has-text('noop')").count()).toBe(2);
    await settled(page);
    expect(await texts(page, ".boards .title, .caption")).toEqual(before);
  });

  it("keeps every choice through the other tabs, and the filter's box and rows agree", async () => {
    const project = toy();
    const ids = run(project, "0-11", "main", "main:fails=10", "main:fails=5");
    const page = await open(saved(project), `#/overview?runs=${ids}`);
    await page.click("td a:text-is('5 RE')");
    await soon(async () => (await seeds(page)).length).toBe(5);
    await page.click("summary");
    await page.uncheck(".picker label:has-text('fails=5') input");
    await soon(async () => (await seeds(page)).length).toBe(10);

    const filter = page.getByLabel("Filter");
    const state = async () => [await filter.inputValue(), (await seeds(page)).join()];
    await page.click(".chip:has-text('All')");
    await settled(page);
    await filter.pressSequentially("seed>8");
    await page.click(".chip:has-text('Failures')");
    await soon(state).toEqual(["seed>8", "9"]);
    await filter.press("Escape");
    await soon(state).toEqual(["", "0,1,2,3,4,5,6,7,8,9"]);
    await page.click(".chip:has-text('All')");
    await settled(page);
    for (const [text, rows] of [
      ["score>19000", "10,11"],
      ["re", "0,1,2,3,4,5,6,7,8,9"],
      ["seed<abc", ""],
      ["verdict=RE and seed>7", "8,9"],
    ]) {
      await filter.fill(text);
      await soon(state).toEqual([text, rows]);
    }

    await openTab(page, "Where am I weak?");
    await page.selectOption("main select", ids[2]);
    await settled(page);
    await openTab(page, "History");
    await page.click("li:has-text('#1') .run >> nth=-1");
    await settled(page);
    await openTab(page, "Cases");
    expect(await state()).toEqual(["verdict=RE and seed>7", "8,9"]);
    await page.locator("tbody a").first().click();
    await settled(page);
    await openTab(page, "Where am I weak?");
    expect(await page.inputValue("main select")).toBe(ids[2]);
    await openTab(page, "History");
    expect(await page.textContent("li[aria-current=true] .title b")).toBe("#1");
  });

  it("starts again when the results are deleted", async () => {
    const project = toy();
    const ids = run(project, "0-1", "main", "main:q=2");
    const page = await open((await serve(project)).url, `#/cases?run=${ids[1]}&to=${ids[0]}`);
    rmSync(project.path("results"), { recursive: true });
    run(project, "0-2", "main:q=3");
    await soon(() => seeds(page)).toEqual(["0", "1", "2"]);
    expect([await page.textContent("summary"), await texts(page, ".sentence")]).toEqual([
      "Showing 1 of 1 runs",
      [],
    ]);
    await openTab(page, "History");
    expect(await texts(page, ".worse, li[aria-current=true] .title")).toEqual(["#1 main:q=3"]);
  });
});
