import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { compare, duelResult } from "../../harness/index.ts";
import { conclusionLine, conclusionLines } from "../../harness/views/conclusion.ts";
import { plain } from "../../harness/views/format.ts";
import { renderProfile } from "../../harness/views/profile-table.ts";
import { Progress } from "../../harness/views/progress.ts";
import { warningsOf } from "../../harness/views/warnings.ts";
import { fakeRun } from "../support/runs.ts";

const BASE = [100, 200, 300, 400, 100, 200, 300, 400, 100, 200, 300, 400];

function lineOf(before, after, { objective = "max", scale = "raw" } = {}) {
  const runs = [
    fakeRun(before, { objective, label: "old" }),
    fakeRun(after, { objective, label: "new" }),
  ];
  return conclusionLine(runs, compare(runs, { scale })[0]);
}

describe("the percent", () => {
  const times = (factor) => BASE.map((score) => score * factor);

  // The differences are 25, 50, 75 and 100: a mean of 62.5, and a margin of 2.201 × 29.19 / √12 = 18.55.
  it.each([
    ["raw", "max", 1.25, "new is better than old: +25.0% ± 7.4% (won 12, lost 0)"],
    ["raw", "min", 1.25, "new is worse than old: -25.0% ± 7.4% (won 0, lost 12)"],
    ["raw", "min", 0.75, "new is better than old: +25.0% ± 7.4% (won 12, lost 0)"],
    ["relative", "max", 1.25, "new is better than old: +20.0% ± 1.7% (won 12, lost 0)"],
    ["relative", "min", 1.25, "new is worse than old: -20.0% ± 1.7% (won 0, lost 12)"],
    ["log", "max", 1.25, "new is better than old: +25.0% ± 2.3% (won 12, lost 0)"],
    ["log", "min", 0.75, "new is better than old: +25.0% ± 1.8% (won 12, lost 0)"],
    ["rank", "min", 0.75, "new is better than old: +100% ± 8.3% in rank score (won 12, lost 0)"],
  ])(
    "on the %s scale, with the objective %s and %f times the scores",
    (scale, objective, factor, line) => {
      expect(lineOf(BASE, times(factor), { scale, objective })).toBe(line);
    },
  );

  it("is a gain if negative scores come nearer to 0", () => {
    expect(lineOf(times(-1), times(-0.75))).toContain("better than old: +25.0% ± 7.4%");
  });

  it("counts a failure as 0, and names the scale if that needs another", () => {
    const failing = BASE.with(3, null);
    expect(lineOf(BASE, failing)).toMatch(/undecided: -13\.3% ± .* \(won 0, lost 1, tied 11\)$/);
    expect(lineOf(BASE, failing, { objective: "min" })).toMatch(/: -8\.3% ± \S+ in relative score/);
  });

  it("gives way to points if the baseline scores 0, and is never rounded to 0", () => {
    expect(lineOf(times(0), BASE)).toContain("+250 ± 74.2 points");
    expect(
      lineOf(
        times(1e9),
        times(1e9).map((score) => score + 1),
      ),
    ).toContain("+4.0e-10%");
  });
});

it("any answer fits on one line, tells its runs apart, and has a margin that covers its interval", () => {
  const name = fc.oneof(
    fc.constant("main"),
    fc.string({
      unit: fc.constantFrom(..."ab=,:1解\n"),
      minLength: 1,
      maxLength: 150,
      size: "max",
    }),
  );
  const size = fc.constantFrom(1, 1e-12, 1e9, 1e18, 1e150, -1e6);
  const score = fc.option(fc.integer({ min: 1, max: 1000 }), { freq: 20 });
  const terms = fc.record({
    objective: fc.constantFrom("max", "min"),
    scale: fc.constantFrom(undefined, "raw", "relative", "rank", "log"),
  });
  const pairs = fc.array(fc.tuple(score, score), { minLength: 1, maxLength: 40, size: "max" });
  const property = (labels, sizes, scores, { objective, scale }, isDuel) => {
    fc.pre(sizes.every((each) => each > 0) || (scale !== "relative" && scale !== "log"));
    const runs = labels.map((label, at) =>
      fakeRun(
        scores.map((pair) => pair[at] && pair[at] * sizes[at]),
        { objective, label, solver: label.split(":")[0] },
      ),
    );
    const result = isDuel ? duelResult(runs, { scale }) : compare(runs, { scale })[0];
    const [line, ...doubts] = conclusionLines(runs, result);
    for (const each of [line, ...doubts]) {
      expect(each).toMatch(/^[^\n…]{1,100}$/);
      expect(stringWidth(each)).toBeLessThanOrEqual(100);
    }
    expect(doubts.length).toBeLessThan(2);
    expect([line, ...doubts].join().match(/(better|worse) than/g) ?? []).toEqual(
      result.conclusion === "undecided" ? [] : [`${result.conclusion} than`],
    );
    if (labels[0] === labels[1]) for (const { header } of runs) expect(line).toContain(header.id);
    if (result.ties < result.pairs)
      expect(line).toContain(`won ${result.wins}, lost ${result.losses}`);
    if (result.conclusion !== "undecided")
      expect(line).toMatch(result.conclusion === "better" ? /: \+\d/ : /: -\d/);
    const margin = / ± (\S+)%/.exec(line)?.[1];
    const { mean, low, high } = result.gain;
    if (margin !== undefined)
      expect(1.06 * Number(margin.replaceAll(",", ""))).toBeGreaterThanOrEqual(
        100 * Math.max(mean - low, high - mean),
      );
  };
  fc.assert(
    fc.property(fc.tuple(name, name), fc.tuple(size, size), pairs, terms, fc.boolean(), property),
    { seed: 1, numRuns: 500 },
  );
});

it("duelResult follows the contest's scale on runs that were no duel", () => {
  const runs = [BASE, BASE.map((score) => score + 10)].map((scores) =>
    fakeRun(scores, { scale: "raw" }),
  );
  expect(duelResult(runs)).toMatchObject({ scale: "raw", meanDiff: 10 });
  expect(duelResult(runs, { scale: "rank" })).toMatchObject({ scale: "rank", meanDiff: 1 });
});

it("a warning that holds for several runs is given once", () => {
  const slowed = (waitedMs) => {
    const run = fakeRun([1, 1]);
    for (const record of run.cases) Object.assign(record, { timeMs: 500, waitedMs, memoryMb: 250 });
    return run;
  };
  expect(warningsOf([200, 250, 300].map(slowed))).toEqual([
    expect.stringContaining("the machine was busy"),
    expect.stringContaining("6 cases came close to the memory limit"),
  ]);
});

it("a terminal's codes are removed whole", () => {
  const text = "\x1b[38;5;208mred\x1b[0m \x1b[2K\x1b]0;title\x07\x1b(Bplain\n[D] \x1b";
  expect(plain(text)).toBe("red plain\n[D] \uFFFD");
});

it.each([
  [false, 1],
  [true, 6],
])(
  "where nothing is redrawn, a minute with verbose=%s prints %i lines of progress",
  (verbose, lines) => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const run = fakeRun([1]);
    let text = "";
    const stream = { write: (chunk) => (text += chunk) };
    const progress = new Progress([], 100, stream, { redraw: false, verbose });
    for (let second = 0; second < 65; second++) {
      progress.add(run.header, run.cases[0]);
      vi.advanceTimersByTime(1000);
    }
    progress.stop();
    expect(text.match(/^\d+\/100 .*\n/gm)).toHaveLength(lines);
    expect(text.split("\n")).toHaveLength(lines + 1);
  },
);

describe("the doubt line", () => {
  const linesOf = (before, after) => {
    const runs = [fakeRun(before, { label: "old" }), fakeRun(after, { label: "new" })];
    return [compare(runs, { scale: "relative" })[0], duelResult(runs, { scale: "relative" })].map(
      (result) => conclusionLines(runs, result),
    );
  };

  it("says why many losses leave it undecided", () => {
    const after = Array.from({ length: 100 }, (_, seed) => (seed % 25 === 0 ? 1300 : 990));
    for (const [answer, doubt] of linesOf(Array(100).fill(1000), after)) {
      expect(answer).toMatch(/undecided.*won 4, lost 96/);
      expect(doubt).toMatch(/It lost on most seeds, but a few seeds with much larger differences/);
    }
  });

  it("says that it counts the compared seeds, if a run has more", () => {
    for (const [, doubt] of linesOf([5, 6, 7, 8], [5, null, 8]))
      expect(doubt).toBe("  new failed on 1 of 3 compared seeds.");
  });
});

it.each([
  ["Beam<State<int, std::allocator<int> >, std::less<Node<int> > >::step", "Beam<…>::step"],
  [
    "operator< <std::pair<long long, long long>, std::vector<int> >",
    "operator< <std::pair<…>, std::vector<…> >",
  ],
  ["solve(std::vector<int> const&, Grid const&, Random&, Deadline const&)", "solve(…)"],
  ["Grid<int>::at", "Grid<int>::at"],
])("a profile shows %s as %s", (name, shown) => {
  const functions = [{ selfMs: 1, share: 1, name, file: "main.cpp", line: 1 }];
  expect(renderProfile({ label: "main", file: "p", functions })).toContain(`  ${shown}  `);
});
