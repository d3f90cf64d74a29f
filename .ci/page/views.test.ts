/** What each view shows, for a contest with ten-digit scores and many runs of `main`. */

import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { saved, serve } from "../../tests/support/page.ts";
import { settled, soon, texts, useBrowser, visit } from "../support/browser.ts";

const NASTY = '</script><img src=x onerror="document.title=1">';
/** A higher `q` is better. Seed 5 is an outlier, seed 3 is small, and `weak` loses where N is 30. */
const SOLVER = `[ "$CRASH" = "$m" ] && exit 3
printf '\\033[32mgreen\\033[0m %s\\n[DATA] tries = %s\\n' '${NASTY}' $((Q * m)) >&2
score=$((1000000000 + 1000000 * (n + m * 7 % 5 - Q) + Q * m % 7 * 100000))
[ $m = 5 ] && score=$((score * 9))
[ $m = 3 ] && score=$((1000 + 500 * WEAK))
[ $n = 30 ] && score=$((score + 90000000 * WEAK))
echo $((SIGN * score))`;

function longContest(whenDone, sign = 1) {
  return contest(SOLVER, {
    whenDone,
    problem: `input_metrics = ["N", "M"]\n${sign > 0 ? 'scale = "relative"' : 'invalid_score = "none"'}`,
    entry: `params = { q = 1, weak = 0, crash = -1, sign = ${sign} }`,
    files: { "gen.sh": 'echo "$((10 + $1 % 3 * 10)) $1"' },
  });
}

/** Labels of charts that are cut off or overlap, and anything else that leaves the window. */
function layoutFaults() {
  const faults = [];
  for (const svg of document.querySelectorAll(".plot svg")) {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text")].map((label) => [
      label.textContent,
      label.getBoundingClientRect(),
    ]);
    if (boxes.length < 2) faults.push("a chart has no labels");
    boxes.forEach(([text, a], at) => {
      if (
        a.left < frame.left ||
        a.right > frame.right ||
        a.top < frame.top ||
        a.bottom > frame.bottom
      )
        faults.push(`${text} is cut off`);
      for (const [other, b] of boxes.slice(0, at))
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          faults.push(`${text} overlaps ${other}`);
    });
  }
  for (const box of document.querySelectorAll(".scroll")) {
    const [name, figure] = box.querySelector("tbody tr").children;
    if (figure.getBoundingClientRect().right > box.getBoundingClientRect().right + 1)
      faults.push(`${figure.textContent} is cut off`);
    box.scrollLeft = 500;
    if (Math.abs(name.getBoundingClientRect().left - box.getBoundingClientRect().left) > 1)
      faults.push(`${name.textContent} scrolls away`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  if (document.querySelector("main").textContent.includes("This view failed"))
    faults.push("the view failed");
  return faults;
}

describe("the page", () => {
  const open = useBrowser();
  const cleanups = [];
  const ids = {};
  let [project, file, negative] = [null, null, null];

  beforeAll(() => {
    const whenDone = (cleanup) => cleanups.push(cleanup);
    project = longContest(whenDone);
    const run = (name, spec, ...args) => {
      ids[name] = project.json("run", spec, "--seeds", "0-23", "--note", name, ...args).runs[0].id;
    };
    run("first", "main");
    project.write({ "main.sh": `${project.read("main.sh")}\n# an edit` });
    run("best", "main:q=9");
    run("crashing", "main:q=3,crash=7", "--note", NASTY);
    run(
      "newest",
      "main:q=8,weak=1",
      "--note",
      "a long note that says what was changed, and differs only at its end: B",
    );
    run("slower", "main:q=20", "--time-limit", "9s");
    run("elsewhere", "main", "--seeds", "100-123");
    run("quick", "main:q=2", "--seeds", "4");
    project.ok(
      "sweep",
      "main",
      "--grid",
      "q=1,2",
      "--seeds",
      "0-2",
      "--by",
      "N",
      "--note",
      "how wide",
    );
    project.ok("tune", "main", "--space", "q=1..3", "--budget", "100", "--seeds", "24-99");
    file = saved(project);
    const other = longContest(whenDone, -1);
    other.ok("run", "main", "main:q=4,weak=1,crash=7", "--seeds", "0-23");
    negative = saved(other);
  });
  afterAll(() => {
    for (const cleanup of cleanups) cleanup();
  });

  it("opens on the newest real run against the best, says what compare says, and ranks no other run with them", async () => {
    const page = await open(file);
    const rows = await texts(page, ".card:has-text('Ranking') tbody tr");
    expect(rows).toEqual([expect.stringContaining(ids.best), expect.stringContaining(ids.newest)]);
    expect(rows[1]).toMatch(
      /differs only at its end: B \[main:q=8,weak=1\]\d\d-\d\d \d\d:\d\d 1,3\d\d,\d{3},\d{3}/,
    );
    const [answer] = project.ok("compare", ids.best, ids.newest).split("\n");
    expect(await page.locator(".verdict").first().textContent()).toMatch(
      new RegExp(`^#4 .* #2 .*${answer.split(": ").at(-1).replace(/[+()]/g, "\\$&")}$`),
    );
    // The very newest run is the tuning's winner.
    expect(await texts(page, ".card:has-text('Not ranked') tbody .mark")).toEqual(["other seeds"]);

    await visit(
      page,
      `#/overview?runs=${[ids.best, ids.newest, ids.slower, ids.elsewhere, ids.quick]}`,
    );
    expect(await texts(page, ".card:has-text('Ranking') tbody tr")).toEqual(rows);
    expect(await texts(page, ".card:has-text('Not ranked') tbody .mark")).toEqual([
      "other limit: 9s",
      "other seeds",
      "few seeds",
    ]);
  });

  it("gives each run one colour of its own, in every view and in the file", async () => {
    const colours = async (page) =>
      page
        .locator(".history li .dot")
        .evaluateAll((dots) => dots.map((dot) => dot.style.background));
    const [own, served] = [
      await open(file, "#/history"),
      await open((await serve(project)).url, "#/history"),
    ];
    const listed = await colours(own);
    expect([new Set(listed).size, await colours(served)]).toEqual([8, listed]);
    await visit(own, `#/charts?runs=${ids.quick},${ids.first}`);
    expect(
      await own
        .locator(".legend .dot")
        .evaluateAll((dots) => dots.map((dot) => dot.style.background)),
    ).toEqual([listed[1], listed[7]]);
  });

  it("lists every run in History with its change and gain, and draws only equals as dots", async () => {
    const page = await open(file, `#/history?to=${ids.best}`);
    const figuresOf = (from, to) =>
      project.ok("compare", from, to).split("\n")[0].split(": ").at(-1);
    const chosen = () => page.textContent("li[aria-current=true]");
    expect(await chosen()).toContain(
      `than #1: ${figuresOf(ids.first, ids.best)}q 1 → 9; edited main.sh`,
    );
    expect(await texts(page, ".added")).toContain("+# an edit");
    expect(await page.locator(".crosses title").allTextContents()).toEqual(
      ["slower", "elsewhere", "quick", "main:q=3"].map((name) => expect.stringContaining(name)),
    );
    await visit(page, `#/history?to=${ids.newest}`);
    await page.selectOption("li select", ids.first);
    await soon(chosen).toContain(`#1: ${figuresOf(ids.first, ids.newest)}q 1 → 8; weak 0 → 1`);
  });

  it("keeps users' text as text, and leaves colour codes out of a log", async () => {
    const page = await open(file, `#/overview?runs=${ids.first},${ids.crashing}`);
    expect(await page.textContent("main")).toContain(NASTY);
    await visit(page, "#/case?seed=0");
    expect((await texts(page, "pre"))[0]).toContain(`green ${NASTY}\n`);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("finds where a run is weak, as show does, down to the case", async () => {
    const page = await open(file, "#/weak?and=-");
    const printed = project.ok("show", ids.newest, "--by", "N", "--worst", "4");
    const shares = (await texts(page, ".group")).map((text) => text.replace(/%.*/, "%"));
    expect(shares).toEqual([...printed.matchAll(/^N=\d+ .* ([\d.]+%)/gm)].map((match) => match[1]));
    const worst = () => texts(page, ".card:has-text('The worst cases') td:first-child");
    const { worst: expected } = project.json("show", ids.newest, "--worst", "4").runs[0];
    expect((await worst()).slice(0, 4)).toEqual(expected.map(({ seed }) => seed));
    await page.locator(".group").last().click();
    await soon(async () => (await worst()).map((seed) => seed % 3)).toEqual(Array(8).fill(2));
    await page.selectOption("label:has-text('and') select >> nth=-1", "M");
    await soon(() => page.locator(".group").count()).toBe(20);
    await page.locator(".card:has-text('The worst cases') td a").first().click();
    await soon(() => page.textContent("main h2")).toBe("Seed 3");
  });

  it("has one order of losses in Cases and in Charts, on the chosen scale", async () => {
    const page = await open(file);
    for (const [scale, first] of [
      ["relative", "3"],
      ["raw", expect.not.stringMatching(/^3$/)],
    ]) {
      await visit(page, `#/cases?show=losses&sort=loss&scale=${scale}`);
      const seeds = await texts(page, "tbody td:first-child");
      await visit(page, `#/charts?scale=${scale}`);
      const dots = await texts(page, ".card:has-text('against the baseline') svg a title");
      expect([seeds[0], dots.slice(0, seeds.length).map((title) => /\d+/.exec(title)[0])]).toEqual([
        first,
        seeds,
      ]);
    }
  });

  it("filters by any shown run's cases, says when the filter is mistyped, and shows one run's failures", async () => {
    const runs = `runs=${ids.first},${ids.best},${ids.crashing}`;
    const page = await open(file, `#/cases?${runs}&where=tries>190&down=1`);
    const seeds = () => texts(page, "tbody td:first-child");
    expect(await seeds()).toEqual(["23", "22"]);
    await visit(page, `#/cases?${runs}&where=triez>190&down=1`);
    expect([await seeds(), await page.textContent(".sentence")]).toEqual([
      [],
      expect.stringContaining("tries"),
    ]);
    await visit(page, `#/overview?${runs}`);
    await page.click("td a.bad");
    await soon(seeds).toEqual(["7"]);
    await visit(page, `#/cases?${runs}&show=failures&only=${ids.best}`);
    expect(await seeds()).toEqual([]);
  });

  it("marks failures and each group's mean, and forgets a run that is unticked", async () => {
    const page = await open(
      file,
      `#/charts?runs=${ids.first},${ids.best},${ids.crashing}&run=${ids.crashing}`,
    );
    const chart = page.locator(".card:has-text('Score by N')");
    expect([
      await chart.locator(".crosses title").allTextContents(),
      await chart.locator(".means path").count(),
    ]).toEqual([["seed 7: RE"], 5]);
    await page.click("summary");
    await page.uncheck(".picker label:has-text('onerror') input");
    await soon(() => chart.locator(".crosses title").count()).toBe(0);
    await page.uncheck(".picker label:has-text('first') input");
    await soon(() => page.locator(".picker input:checked:disabled").count()).toBe(1);
    expect(await page.locator(".picker input:checked").count()).toBe(1);
  });

  it("says what is wrong with an address, and keeps the way out", async () => {
    const page = await open((await serve(project)).url, `#/overview?runs=nosuch,${ids.best}`);
    expect(await page.textContent(".notices")).toContain('there is no run "nosuch"');
    await page.click(".notices a");
    await soon(() => page.locator(".notices").count()).toBe(0);
    for (const [hash, words] of [
      ["#/?problem=other", 'no runs of "other"'],
      ["#/nothing", 'no view "nothing"'],
      ["#/case?run=nosuch&seed=0", 'no run "nosuch"'],
      ["#/case?seed=999", "does not have seed 999"],
      ["#/history?to=nosuch", 'no run "nosuch"'],
      ["#/studies?study=nosuch", 'no sweep or tuning "nosuch"'],
    ]) {
      await visit(page, hash);
      await soon(() => page.textContent("main")).toContain(words);
    }
    const logs = await open(negative, "#/overview?scale=log");
    expect(await logs.textContent("main")).toMatch(/Ranking.*the log scale has no meaning/s);
    await logs.selectOption("label:has-text('Scale') select", "raw");
    await soon(() => logs.textContent("main")).not.toContain("the log scale");
  });

  it("shows a sweep with its note, seeds and groups, and a tuning with its winner and defaults", async () => {
    const page = await open(file, "#/studies");
    expect(await page.textContent(".card")).toMatch(
      /the winner is better than the defaults: .*It is q=3\. /s,
    );
    expect(await texts(page, ".plot title")).toEqual(
      expect.arrayContaining(["q=1 (defaults)", "q=3 (winner)", "best: 3", "default: 1"]),
    );
    await page.selectOption("main select", { index: 1 });
    await soon(() => texts(page, "th:first-child")).toEqual(["all seeds", "N=10", "N=20", "N=30"]);
    expect(await page.textContent(".card")).toMatch(
      /^Sweep of main: how wideAt 10s use q=2.*\d\d-\d\d \d\d:\d\d · seeds 0-2/s,
    );
  });

  it.each([390, 1200])(
    "has no label cut off or overlapping at %i px, with ten-digit and negative scores",
    async (width) => {
      for (const url of [file, negative]) {
        const page = await open(url, "", { viewport: { width, height: 700 }, colorScheme: "dark" });
        for (const view of [
          "overview",
          "weak",
          "weak?scale=raw",
          "charts",
          "charts?metric=tries&scale=raw",
          "cases",
          "history",
          "studies",
          "case?seed=0",
        ]) {
          await visit(page, `#/${view}`);
          await settled(page);
          expect([view, await page.evaluate(layoutFaults)]).toEqual([view, []]);
        }
        expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
          "rgb(18, 22, 28)",
        );
      }
    },
  );
});
