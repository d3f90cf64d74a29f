/** A served page, while the results and the server change under it. */

import { describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { serve } from "../../tests/support/page.ts";
import { until } from "../../tests/support/project.ts";
import { settled, soon, texts, useBrowser, visit } from "../support/browser.ts";

/** With `gate`, a case from that seed on waits until the test makes the file `open`. */
function gated() {
  const project = contest("", { entry: "params = { q = 1, gate = 999 }" });
  project.write({
    "main.sh": `read n m\nwhile [ $n -ge $((10 + GATE)) ] && [ ! -e "${project.path("open")}" ]; do sleep 0.05; done\necho $((n * 1000000 - Q))`,
  });
  return project;
}
const WAITING = ["--time-limit", "60s", "--jobs", "1"];
const run = (project, spec, seeds, note) =>
  project.json("run", spec, "--seeds", seeds, "--note", note, ...WAITING).runs[0].id;
const BASELINE = "label:has-text('Baseline') select";

describe("a served page", () => {
  const open = useBrowser();

  it("starts empty, follows a run, and marks it when it is killed", async () => {
    const project = gated();
    const page = await open((await serve(project)).url);
    expect([await page.textContent("main"), await texts(page, "code")]).toEqual([
      "No runs yet. Start one with seedbed run.",
      ["seedbed run"],
    ]);
    run(project, "main", "0-5", "whole");
    const { child, done } = project.start("run", "main:gate=1", "--seeds", "0-5", ...WAITING);
    await soon(() => texts(page, ".card:has-text('Not ranked') .mark")).toEqual([
      "running: 1 of 6 seeds",
    ]);
    child.kill("SIGKILL");
    project.write({ open: "" });
    await done;
    await visit(page, "#/history");
    await soon(() => texts(page, "li .mark")).toEqual(["not finished: 1 of 6 seeds"]);
    expect(await texts(page, ".crosses title")).toEqual([expect.stringContaining("not finished")]);
  });

  it("keeps the baseline, problem, scroll, focus and selection while runs come and go on", async () => {
    const project = gated();
    const [first, second] = [
      run(project, "main", "0-39", "one"),
      run(project, "main:q=2", "0-39", "two"),
    ];
    const page = await open((await serve(project)).url, "#/cases", {
      viewport: { width: 390, height: 500 },
    });
    await page.click("summary");
    await page.uncheck(".picker label:has-text('two') input");
    await settled(page);
    await page.check(".picker label:has-text('two') input");
    await settled(page);
    await page.fill("[type=search]", "seed>=0");
    const place = () =>
      page.evaluate(() => [
        document.querySelector(".scroll").scrollLeft,
        document.activeElement.value,
        window.cell.isConnected,
        Math.round(window.cell.getBoundingClientRect().top) < innerHeight,
      ]);
    await page.evaluate(() => {
      window.cell = document.querySelector(
        "tbody tr:nth-child(30) td:nth-child(3) a",
      ).firstChild.parentNode;
      window.cell.scrollIntoView();
      document.querySelector(".scroll").scrollLeft = 20;
    });
    project.start("run", "main:q=9,gate=20", "--seeds", "0-39", "--note", "three", ...WAITING);
    await soon(() => texts(page, "th .mark")).toContain("running: 20 of 40 seeds");
    expect(await place()).toEqual([20, "seed>=0", true, true]);
    await page.fill("[type=search]", "");
    await page.evaluate(() => getSelection().selectAllChildren(window.cell));
    project.write({ open: "" });
    project.ok("run", "noop", "--problem", "sliding-tree", "--seeds", "0");
    await soon(() => page.locator("header option").count()).toBe(2);
    await soon(() => texts(page, "th .mark, th .role")).toEqual(["baseline", "best"]);
    expect([
      await page.inputValue(BASELINE),
      await page.inputValue("header select"),
      await page.evaluate(() => String(getSelection())),
    ]).toEqual([first, "toy", "38,999,999"]);

    await page.focus(BASELINE);
    for (const _ of [1, 2]) await page.keyboard.press("ArrowUp");
    await soon(() => page.textContent("th:nth-child(3) .title")).toContain("three");
    await page.keyboard.press("ArrowDown");
    await soon(() => page.inputValue(BASELINE)).toBe(second);

    await page.selectOption("header select", "sliding-tree");
    await soon(() => texts(page, "tbody .title")).toEqual(["#1 noop"]);
    await page.goBack();
    await soon(() => page.locator("th .title").count()).toBe(3);
    expect(await page.inputValue("header select")).toBe("toy");
  });

  it("opens a case and the next page at the top, and goes back to where the user was", async () => {
    const project = gated();
    run(project, "main", "0-129", "one");
    const page = await open((await serve(project)).url, "#/cases?problem=toy", {
      viewport: { width: 390, height: 300 },
    });
    const scrolled = () => page.evaluate(() => scrollY);
    const link = page.locator("tbody tr:nth-child(80) a");
    await link.scrollIntoViewIfNeeded();
    const before = await scrolled();
    await link.click();
    await soon(() => page.textContent("main h2")).toBe("Seed 79");
    expect(await scrolled()).toBe(0);
    await page.goBack();
    await soon(async () => Math.abs((await scrolled()) - before)).toBeLessThanOrEqual(1);
    await page.click("text=Next →");
    await soon(() => page.textContent("tbody td")).toBe("100");
    expect(await scrolled()).toBe(0);
  });

  it("says when it is cut off, and recovers by itself", async () => {
    const project = gated();
    run(project, "main", "0-1", "one");
    const server = await serve(project);
    const page = await open(server.url, "#/cases");
    const status = () => page.textContent(".status");
    await server.stop();
    await soon(status).toContain("cut offThe server does not answer");
    await page.click("tbody a");
    await soon(() => page.textContent("main")).toContain(
      "No input, output or log: The server does not answer",
    );
    await serve(project);
    await soon(status).toBe("live");
    await page.waitForSelector("text=Copy output");

    await page.route("**/page/catalogue*", (route) =>
      route.fulfill({ status: 500, body: "the disk is gone" }),
    );
    run(project, "main", "0-1", "two");
    await soon(status).toContain("The server failed: the disk is gone");
    await page.unroute("**/page/catalogue*");
    await soon(() => page.locator("option:has-text('two')").count()).toBeGreaterThan(0);
    await soon(status).toBe("live");
  });

  it("recommends what the terminal does from a sweep or a tuning that is not finished, and updates a case", async () => {
    const project = gated();
    const { url } = await serve(project);
    for (const args of [
      ["sweep", "main:gate=2", "--grid", "q=1,2", "--seeds", "0-3"],
      ["tune", "main:gate=2", "--space", "q=1..50", "--budget", "60"],
    ]) {
      const before = project.journalled();
      const { child, done } = project.start(...args, ...WAITING);
      await until(() => project.journalled() >= before + 4);
      child.kill("SIGINT");
      await done;
      const page = await open(url);
      const text = await page.textContent(".card");
      expect([text, await page.locator("tbody tr").count()]).toEqual([
        expect.stringContaining("It is not finished"),
        expect.toSatisfy((rows) => rows > 1),
      ]);
      const answer = await page.textContent(".sentence:not(.worse)");
      expect(answer).toMatch(args[0] === "sweep" ? /^At 60s use q=2/ : /not finished/);
      const id = await page.inputValue("main select");
      expect(project.ok("show", id).replace(/\s+/g, " ")).toContain(answer.replace(/\s+/g, " "));
    }
    project.start("run", "main:gate=0", "--seeds", "0", ...WAITING);
    const page = await open(url, "#/case?seed=0");
    await soon(() => page.textContent("main")).toContain("has not finished seed 0");
    for (const view of ["overview", "weak", "charts", "cases", "history", "case?seed=0"]) {
      await visit(page, `#/${view}`);
      expect(await page.innerHTML("main")).not.toMatch(/This view failed|NaN|undefined/);
    }
    project.write({ open: "" });
    await soon(() => page.textContent("main")).toContain("OK · score 9,999,999");
  });

  it("blames the server for a source that it cannot get, and shows a mistake in the config", async () => {
    const project = gated();
    for (const note of ["one", "two", "three"]) {
      project.write({ "main.sh": `${project.read("main.sh")}\n# ${note}` });
      run(project, "main", "0", note);
    }
    const server = await serve(project);
    const page = await open(server.url, "#/history");
    await page.waitForSelector(".added");
    project.write({
      "seedbed.toml": project.read("seedbed.toml").replace("objective", "objectiv"),
    });
    await soon(() => texts(page, "main > .worse")).toEqual([
      expect.stringMatching(/^The config has a mistake.*seedbed.toml.*objectiv/),
    ]);
    await page.route("**/page/source*", (route) => route.abort());
    await page.click("li:has(.title:has-text('two')) .run");
    await soon(() => page.textContent(".details")).toContain(
      "main.shCannot show it: The server does not answer",
    );
  });

  it("gives the verdict of --until-decided, and no other", async () => {
    const project = gated();
    const [answer] = project.ok("run", "main", "main:q=999999", "--until-decided").split("\n");
    const page = await open((await serve(project)).url);
    expect(await texts(page, ".verdict")).toEqual([
      `#2 “main:q=999999” is better than #1 “main”: ${answer.split(": ").at(-1)}`,
    ]);
  });

  it("keeps the runs from before a change of objective", async () => {
    const project = gated();
    run(project, "main", "0-1", "one");
    project.write({ "seedbed.toml": project.read("seedbed.toml").replace('"min"', '"max"') });
    run(project, "main:q=2", "0-1", "two");
    project.write({ "seedbed.toml": "" });
    const page = await open((await serve(project)).url, "#/history");
    expect(await texts(page, "li .mark, li .role")).toEqual(["best"]);
    await visit(page, "#/overview");
    expect(await page.locator(".card:has-text('Ranking') tbody tr").count()).toBe(2);
  });
});
