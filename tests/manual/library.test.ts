/** What docs/library.md and docs/solvers.md name is there, and the functions for runs in memory work. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import * as seedbed from "../../harness/index.ts";
import * as search from "../../solvers/search/index.ts";
import { contest } from "../support/contest.ts";
import { ROOT } from "../support/project.ts";

/** The names in the first column of a page's tables, without their arguments. */
function namesInTables(page) {
  const cells = readFileSync(join(ROOT, "docs", page), "utf8").match(/^\| `[^|]+/gm);
  return cells.flatMap((cell) =>
    [...cell.matchAll(/`(?:new )?(\w+)[^`]*`/g)].map(([, name]) => name),
  );
}

it("the package has every function that the manual names", () => {
  const names = [
    ...namesInTables("library.md"),
    "cellsOf",
    "outcomeOf",
    "bytesOf",
    "UsageError",
    "MachineError",
  ];
  expect(names.length).toBeGreaterThan(40);
  expect(names.filter((name) => typeof { ...seedbed }[name] !== "function")).toEqual([]);
});

it("seedbed/search has every function that the manual names", () => {
  expect(Object.keys(search)).toEqual(
    expect.arrayContaining([
      ...["hillClimb", "anneal", "beamSearch", "chokudaiSearch", "treeBeamSearch"],
      ...["defineSolver", "Zobrist", "createRandom", "timeDeadline", "stepDeadline"],
    ]),
  );
});

function toy() {
  const project = contest("echo $((n + X))", { entry: "params = { x = 40 }" });
  const place = { config: project.path("seedbed.toml"), results: project.path("results") };
  return { project, place, store: new seedbed.Store(place.results) };
}

it("stored runs are found, read and compared", async () => {
  const { project, place, store } = toy();
  const verdicts = [];
  const onCase = (_header, { verdict }) => verdicts.push(verdict);
  const runs = await seedbed.run({ ...place, solvers: ["main", "main:x=0"], seeds: "0-7", onCase });
  expect(verdicts).toEqual(Array(16).fill("OK"));
  expect(seedbed.compare(runs, { scale: "raw" })).toMatchObject([
    { conclusion: "better", meanDiff: -40 },
  ]);
  expect(seedbed.summarise(runs[1]).total).toBe(108);
  expect(seedbed.standings(runs).standings.map(({ wins }) => wins)).toEqual([0, 8]);
  expect(seedbed.renderRuns(runs)).toContain("main:x=0");

  const best = seedbed.findRun(store, "best");
  expect([best.header.label, seedbed.findRuns(store, []).length]).toEqual(["main:x=0", 2]);
  expect(String(seedbed.bytesOf(seedbed.readCase(store, best, "1", "output")))).toBe("11\n");
  expect(seedbed.restoreSources(store, best, project.path("back"))).toContain("main.sh");
  expect((await seedbed.resume({ ...place, runs: ["last"], seeds: "8" }))[0].cases).toHaveLength(9);
  expect(await seedbed.rescore({ ...place, runs: ["last"] })).toMatchObject([{ changed: 0 }]);
  expect(await seedbed.report({ ...place, runs: ["last"] })).toMatch(/^<!doctype html>/);

  await seedbed.exclude({ ...place, runs: [best.header.id] });
  expect(seedbed.findRun(store, "best").header.label).toBe("main");
});

it("a duel, a sweep and a tuning are read", async () => {
  const { place } = toy();
  const duel = await seedbed.run({ ...place, solvers: ["main:x=0", "main"], untilDecided: true });
  expect(seedbed.duelResult(duel).decision).toBe("worse");
  const swept = await seedbed.sweep({ ...place, grid: ["x=0,5"], seeds: "0-1" });
  expect(seedbed.cellsOf(swept)).toMatchObject([
    { mean: 10.5, best: true },
    { mean: 15.5, best: false },
  ]);
  const tuned = await seedbed.tune({ ...place, space: ["x=30,50"], budget: { cases: 40 } });
  expect(seedbed.outcomeOf(tuned).winner).toEqual({ x: 30 });
});
