import fc from "fast-check";
import { expect, it } from "vitest";
import { historyOf } from "../../harness/model/digest.ts";
import { layOutRuler } from "../../harness/report/page/chart/ruler.ts";
import { distributionOf } from "../../harness/report/page/figures/distribution.ts";
import { historyPage } from "../../harness/report/page/figures/history-rows.ts";
import { metricRows, scoreFigure } from "../../harness/report/page/figures/metric-rows.ts";
import { progressOf } from "../../harness/report/page/figures/progress.ts";
import { weakGrid, weaknessFigure } from "../../harness/report/page/figures/weakness.ts";
import { casesAgainstBest } from "../../harness/statistics/against-best.ts";
import { BestScores } from "../../harness/statistics/best-scores.ts";
import { parseCaseFilter } from "../../harness/statistics/case-filter.ts";
import { groupSummaries, weakSeeds } from "../../harness/statistics/weakness.ts";
import { fakeRun } from "../support/runs.ts";

const metrics = (seed) => ({ n: seed % 2, m: seed % 3 });
const objectives = fc.constantFrom("min", "max");
const scores = fc.array(fc.option(fc.integer({ min: 1, max: 999 }), { freq: 4 }), {
  minLength: 12,
  maxLength: 12,
});

function against(own, other, objective) {
  const runs = [own, other].map((each) => fakeRun(each, { objective, metrics }));
  const bests = new BestScores(historyOf(runs), objective);
  return { run: runs[0], bests, cases: casesAgainstBest(runs[0], bests) };
}

it("the means of groups are those of show --by", () => {
  const property = fc.property(scores, scores, objectives, (own, other, objective) => {
    const { run, bests, cases } = against(own, other, objective);
    const records = cases.map(({ record }) => record);
    const meansOf = (figure) =>
      metricRows([records], "n", figure).rows.map(({ cells }) => cells[0].mean);
    const groups = groupSummaries(run, bests, ["n"]);
    expect(meansOf(scoreFigure(objective, records))).toEqual(groups.map(({ mean }) => mean));
    const figure = weaknessFigure(cases, objective, "relative");
    const sets = ["n", "m"].map((name) => metricRows([records], name, figure));
    const [, ...rows] = weakGrid(sets, figure).rows;
    expect(rows.map(({ cells }) => cells[0].mean)).toEqual(groups.map(({ relative }) => relative));
    expect(rows.flatMap(({ cells }) => cells.slice(1).map(({ mean }) => mean))).toEqual(
      groupSummaries(run, bests, ["n", "m"]).map(({ relative }) => relative),
    );
  });
  fc.assert(property);
});

it("on the raw scale, a failure that has no value in points makes the figure a share", () => {
  const meanOf = (own, other, objective) => {
    const { cases } = against(own, other, objective);
    const { axis, meanOf } = weaknessFigure(cases, objective, "raw");
    return [axis.isShare, meanOf(cases.map(({ record }) => record))];
  };
  expect(meanOf([10, null], [10, 30], "max")).toEqual([false, -15]);
  expect(meanOf([10, null], [10, null], "max")).toEqual([true, 0.5]);
  expect(meanOf([10, null], [10, 30], "min")).toEqual([true, 0.5]);
  expect(meanOf([10, null], [10, -30], "min")).toEqual([false, null]);
});

it.each(["relative", "raw"])("a seed that no run has passed is among the worst: %s", (scale) => {
  const { cases } = against([5, 10, null], [10, 10, null], "max");
  expect(weakSeeds(cases, "max", scale, [])).toMatchObject([
    { seed: "2", best: null, bestRun: null },
    { seed: "0", best: 10 },
  ]);
});

it("a distribution has the failures at its worse end", () => {
  const run = fakeRun([2, null, 3, "JE", 1, 4], { objective: "min" });
  expect(distributionOf(run).map(({ share, record }) => [share, record.score])).toEqual([
    [0, null],
    [0.25, 4],
    [0.5, 3],
    [0.75, 2],
    [1, 1],
  ]);
});

it("curves of progress are on the same seeds, and one late case does not shorten them", () => {
  const traces = (count, late) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, seed) => [
        seed,
        (seed === late ? [9000] : [1, 5, 10]).map((ms) => [ms, seed]),
      ]),
    );
  const runs = [traces(8, 3), traces(10), traces(1), {}].map((own) => ({ traces: own }));
  const { seeds, curves, usualEnd } = progressOf(runs);
  const curve = [1, 5, 10, 9000].map((ms) => [ms, 3.5]);
  expect([seeds.length, usualEnd, [...curves.values()]]).toEqual([8, 10, [curve, curve]]);
});

it("a value outside the axis is never placed on it, and places keep the order of values", () => {
  const far = fc.array(fc.option(fc.integer({ min: -1e6, max: 1e6 })), { maxLength: 3 });
  const property = fc.property(far, fc.boolean(), (others, isLowBetter) => {
    const values = [...Array.from({ length: 99 }, (_, at) => 1000 + at), ...others];
    const options = { title: "", include: [0], isLowBetter };
    const { place, sideOf } = layOutRuler(values, options, 200, true);
    const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
    const places = sorted.map(place);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    for (const value of sorted.filter((each) => sideOf(each) !== 0))
      expect(Math.sign(value) * (place(value) - place(value < 0 ? 0 : 1098))).toBeGreaterThan(20);
    if (others.includes(null))
      expect(isLowBetter ? place(null) - places.at(-1) : places[0] - place(null)).toBeGreaterThan(
        20,
      );
  });
  fc.assert(property);
});

it("new runs join the first page of History, and move no row to another", () => {
  expect([25, 70].map((count) => historyPage(count, 24, 24))).toEqual([
    { start: 5, end: 25 },
    { start: 5, end: 70 },
  ]);
  expect([25, 70].map((count) => historyPage(count, 24, 4))).toEqual(
    Array(2).fill({ start: 0, end: 5 }),
  );
});

it("cases are filtered by score and verdict, and a numbered seed is a number", () => {
  const run = fakeRun([5, null, 20, "JE"]);
  const kept = (text) => {
    const isKept = parseCaseFilter(text, [run]);
    return run.cases.filter((record) => isKept(record, run.cases)).map(({ seed }) => seed);
  };
  expect(
    ["score<10", "verdict=wa", "verdict!=OK", "seed<1.5", "seed=abc"].map(
      (text) => `${kept(text)}`,
    ),
  ).toEqual(["0", "1", "1,3", "0,1", ""]);
  expect(() => kept("seed<abc")).toThrow('seed is a number, but "abc" is not');
  expect(() => kept("verdict=TLF")).toThrow('did you mean "TLE"');
});
