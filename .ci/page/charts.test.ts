/** Every chart against the table that has its figures, with failures and outliers, for both objectives. */

import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { saved } from "../../tests/support/page.ts";
import { soon, texts, useBrowser, visit } from "../support/browser.ts";
import { readChart, readTable } from "../support/charts.ts";

/** Every run fails on seed 13. A `risky` one gains a little, fails on most seeds with N=40, and loses much on seed 6. */
const SOLVER = `[ $m = 13 ] && exit 3
[ $RISKY = 1 ] && [ $n = 40 ] && [ $m != 3 ] && exit 4
gain=$((Q * 1000 + m * Q % 7 * 100 + RISKY * 500))
[ $RISKY = 1 ] && [ $m = 6 ] && gain=-242857
score=$((300000 + 1000 * n + SIGN * gain))
[ $m = 20 ] && score=$((score * 5))
echo "[BEST] $((score - SIGN * 9000)) 1ms" >&2; echo "[BEST] $score $((m == 2 ? 9000 : 20 + m))ms" >&2
echo $score`;

const card = (page, title) => page.locator(`.card:has(> h2:text-is("${title}"))`);

describe.each([
  ["min", -1],
  ["max", 1],
])("the charts of a contest whose objective is %s", (objective, sign) => {
  const open = useBrowser();
  const cleanups = [];
  let [project, file, ids] = [null, null, null];

  beforeAll(() => {
    project = contest(SOLVER, {
      whenDone: (cleanup) => cleanups.push(cleanup),
      problem: 'input_metrics = ["N", "M"]\nscale = "relative"',
      entry: `params = { q = 1, risky = 0, sign = ${sign} }`,
      files: { "gen.sh": 'echo "$((10 + $1 % 4 * 10)) $1"' },
    });
    project.write({ "seedbed.toml": project.read("seedbed.toml").replace("min", objective) });
    const specs = ["main", "main:q=2", "main:q=2,risky=1"];
    ids = project.json("run", ...specs, "--seeds", "0-23").runs.map(({ id }) => id);
    project.ok("run", "main:q=2", "--seeds", "0");
    project.ok("tune", "main", "--space", "q=1..9", "--budget", "100", "--seeds", "24-99");
    file = saved(project);
  });
  afterAll(() => {
    for (const cleanup of cleanups) cleanup();
  });
  const shown = (scale) => `runs=${ids}&run=${ids[2]}&scale=${scale}`;

  it.each(["relative", "raw"])("Where am I weak? on the %s scale", async (scale) => {
    const page = await open(file, `#/weak?${shown(scale)}`);
    const grid = await readTable(card(page, "By N and M"));
    const columns = await card(page, "By N and M").locator("th").allTextContents();
    const means = new Map([...grid, ...columns.map((label, at) => [label, grid[0][at]])]);
    const worst = await readTable(card(page, "The worst cases"));
    expect(worst.slice(0, 6).map(([seed]) => seed)).toContain("13");
    for (const metric of ["N", "M"]) {
      const { marks, expectAt } = await readChart(card(page, `Each seed, by ${metric}`));
      const diamonds = marks.filter(({ kind }) => kind === "means");
      expect([diamonds.length, marks.length]).toEqual([4, 28]);
      for (const mark of diamonds) expectAt(mark, means.get(mark.title));
      for (const [seed, figure] of worst)
        expectAt(
          marks.find(({ title }) => title.startsWith(`seed ${seed}:`)),
          figure,
        );
      const lowest = diamonds.reduce((a, b) => (b.y > a.y ? b : a));
      if (metric === "N") expect(lowest.title).toBe("N=40");
    }
    const { groups } = project.json("show", ids[2], "--by", "N").runs[0];
    expect(groups.map(({ group }) => means.get(group))).toEqual(
      groups.map(({ relative }) => `${(100 * relative).toFixed(1)}%`),
    );
  });

  it.each(["relative", "raw", "rank"])("Charts against Cases, on the %s scale", async (scale) => {
    const page = await open(file, `#/cases?${shown(scale)}`);
    const rows = new Map((await readTable(page)).map(([seed, ...cells]) => [seed, cells]));
    const rowOf = ({ title }) => rows.get(/\d+/.exec(title)[0]);
    await visit(page, `#/charts?${shown(scale)}`);
    const differences = await readChart(card(page, "Each seed against the baseline"));
    expect(differences.marks).toHaveLength(24);
    for (const mark of differences.marks) differences.expectAt(mark, rowOf(mark)[0]);

    const { marks, expectAt } = await readChart(card(page, "Score by N"));
    const cases = marks.filter(({ kind }) => kind !== "means");
    expect(cases).toHaveLength(48);
    for (const mark of cases) expectAt(mark, rowOf(mark)[mark.colour === cases[0].colour ? 1 : 3]);
    const table = await readTable(card(page, "Score by N"));
    const means = [1, 2].flatMap((run) =>
      table.map((row) => row[run].replace(/\(?\d+ failed\)? ?/, "")).filter(Boolean),
    );
    const diamonds = marks.filter(({ kind }) => kind === "means");
    expect([diamonds.length, means.length]).toEqual(Array(2).fill(sign > 0 ? 8 : 5));
    for (const [at, mark] of diamonds.entries()) expectAt(mark, means[at]);
  });

  it("draws a failure at the worse end, and the progress of all runs on the same seeds", async () => {
    const page = await open(file, `#/charts?${shown("relative")}`);
    for (const title of ["Score by N", "Score distribution"]) {
      const chart = card(page, title);
      const { marks } = await readChart(chart);
      const { y, height } = await chart.locator("svg").boundingBox();
      const ends = marks.filter(({ kind }) => kind === "crosses").map((mark) => mark.y - y);
      expect(new Set(ends.map((end) => Math.sign(end - height / 2)))).toEqual(new Set([sign]));
    }
    const progress = card(page, "Best score over time");
    const { marks, expectAt } = await readChart(progress);
    const [risky, ...others] = [ids[2], ids[0], ids[1]].map((id) => project.cases("show", id));
    const passed = risky.filter(({ score }) => score !== null).map(({ seed }) => Number(seed));
    for (const [at, cases] of [risky, ...others].entries())
      expectAt(marks[at], `${passed.reduce((sum, seed) => sum + cases[seed].score, 0) / 18}`);
    // Seed 2 has a point at 9 s. All else happens in the first 50 ms, which must keep most of the width.
    expect(await progress.textContent()).toMatch(/18 seeds.*outside the axis: 9,000/);
  });

  it("a click goes through a ◆ to the dot under it, and a baseline's case opens beside the chosen run", async () => {
    const page = await open(file, `#/charts?runs=${ids}&run=${ids[1]}&metric=seed`);
    const chart = card(page, "Score by seed");
    await chart.scrollIntoViewIfNeeded();
    const hits = await chart.locator(".means path").evaluateAll((marks) =>
      marks.map((mark) => {
        const { e, f } = mark.getScreenCTM();
        return document.elementFromPoint(e, f) === mark;
      }),
    );
    expect(new Set(hits)).toEqual(new Set([false]));
    const opened = () => page.locator("main select").evaluateAll((all) => all.map((s) => s.value));
    await chart.locator(".dots a").first().click();
    await soon(opened).toEqual([ids[0], ids[1]]);
    await page.click("nav >> text=Cases");
    await page.locator("tbody a").first().click();
    await soon(opened).toEqual([ids[0], ids[1]]);
  });

  it("Overview, History and a tuning", async () => {
    const page = await open(file, `#/overview?${shown("relative")}`);
    const rows = await readTable(page.locator(".card:has(.interval)"));
    const bars = await page
      .locator(".interval")
      .evaluateAll((all) =>
        all.map(({ children: [zero, bar, dot] }) =>
          [dot.cx, bar.x1, bar.x2].map(({ baseVal }) => baseVal.value - zero.x1.baseVal.value),
        ),
      );
    const figures = rows.map((row) => `${row[1]} ${row[3]}`.match(/[-+][\d.]+/g).map(Number));
    const pixels = bars[1][0] / figures[1][0];
    expect(pixels).toBeGreaterThan(0);
    expect(bars.flat()).toEqual(figures.flat().map((each) => expect.closeTo(each * pixels, 0)));

    await visit(page, "#/history");
    const history = await readChart(page.locator("figure"));
    const ratings = (await texts(page, ".standing b")).reverse();
    expect(history.marks).toHaveLength(ratings.length);
    for (const mark of history.marks) history.expectAt(mark, ratings[/\d+/.exec(mark.title) - 1]);
    const best = project.json("show", "best").runs[0].id;
    expect(await page.textContent(".sentence")).toContain(best);

    await visit(page, "#/studies");
    const tuning = await readChart(page.locator("figure").first());
    const leaders = await readTable(page);
    expect(leaders.length).toBeGreaterThan(1);
    for (const [setting, gain] of leaders) {
      const own = tuning.marks.filter(({ title }) => title.split(" ")[0] === setting.split(" ")[0]);
      expect(own).toHaveLength(1);
      tuning.expectAt(own[0], gain);
    }
  });
});
