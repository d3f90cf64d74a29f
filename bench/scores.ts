import { problem } from "../generators/sliding-tree.ts";
import { type Run, run, summarise } from "../harness/index.ts";
import { groupBy, mean, sum } from "../harness/statistics/scores.ts";
import { execute, inScratch, type Report, seedbed } from "./support.ts";

const TARGETS = { "hill-climb": 300_000, annealing: 400_000, chokudai: 450_000, beam: 480_000 };
/** Seeds that nothing was tuned or trained on. */
const FRESH = 5000;

function runs(solvers: string[], seeds: string, timeLimitMs: number): Promise<Run[]> {
  return inScratch((results) => run({ solvers, seeds, timeLimitMs, results, jobs: 2 }));
}

const meanOf = (of: Run): number => summarise(of).mean ?? 0;

/** The strategies that search on moves, at the contest's limit. */
export async function moves(report: Report): Promise<void> {
  for (const each of await runs(["noop", "greedy", ...Object.keys(TARGETS)], "0-49", 3000)) {
    const { solver } = each.header;
    const atLeast = TARGETS[solver as keyof typeof TARGETS];
    report({ what: `${solver}, seeds 0-49, 3 s`, value: meanOf(each), unit: "mean", atLeast });
  }
}

function reportByN(report: Report, { cases }: Run): void {
  for (const [n, group] of groupBy(cases, ({ metrics }) => metrics.n)) {
    const moveCount = Math.round(mean(group.map(({ metrics }) => Number(metrics.moves))));
    const value = mean(group.map(({ score }) => score ?? 0));
    report({ what: `  N = ${n} (${moveCount} moves)`, value, unit: "mean" });
  }
}

export async function treeBeam(report: Report): Promise<void> {
  const [full] = await runs(["tree-beam"], `${FRESH}-${FRESH + 499}`, 3000);
  const partial = full.cases.filter(
    ({ metrics }) => metrics.treeSize !== Number(metrics.n) ** 2 - 1,
  );
  report({
    what: "tree-beam, 500 seeds, 3 s",
    value: meanOf(full),
    unit: "mean",
    // The goal is 925,000.
    atLeast: 920_000,
  });
  reportByN(report, full);
  report({ what: "  failed or not a full tree", value: partial.length, unit: "cases", atMost: 0 });
  report({ what: "  longest", value: summarise(full).maxTimeMs ?? 0, unit: "ms", atMost: 3000 });
  report({ what: "  largest", value: summarise(full).maxMemoryMb ?? 0, unit: "MB", atMost: 1024 });
  const total = (name: string): number =>
    sum(full.cases.map(({ metrics }) => Number(metrics[name])));
  report({
    what: "  beam states",
    value: total("states") / total("beamMs") / 1000,
    unit: "million a second",
  });
}

export async function timeLimits(report: Report): Promise<void> {
  const seeds = `${FRESH}-${FRESH + 99}`;
  for (const ms of [50, 100, 200, 300, 500, 1000]) {
    const [each] = await runs(["tree-beam"], seeds, ms);
    const atLeast = ms === 500 ? 800_000 : undefined;
    report({ what: `tree-beam, 100 seeds, ${ms} ms`, value: meanOf(each), unit: "mean", atLeast });
    const { WA = 0, TLE = 0 } = summarise(each).failures;
    report({ what: `  illegal (and ${TLE} TLE)`, value: WA, unit: "cases", atMost: 0 });
  }
  const [rules] = await runs(["tree-rules"], `${FRESH}-${FRESH + 19}`, 3000);
  report({ what: "tree-rules, 20 seeds, 3 s", value: meanOf(rules), unit: "mean" });
}

/** A bundle and a thread take turns on one core. */
export function bundled(report: Report): Promise<void> {
  return inScratch(async (folder) => {
    execute(folder, seedbed("bundle", "tree-beam", "--out", "main.js"));
    const totals = { bundle: 0, thread: 0 };
    for (let seed = FRESH; seed < FRESH + 20; seed++) {
      const input = problem.generate(BigInt(seed));
      const judgement = problem.score(input, execute(folder, [process.execPath, "main.js"], input));
      totals.bundle += judgement.ok ? judgement.score : 0;
      totals.thread += meanOf((await runs(["tree-beam"], String(seed), 3000))[0]);
    }
    const value = 100 * Math.abs(totals.bundle / totals.thread - 1);
    report({ what: "bundle against thread, 20 seeds", value, unit: "% apart", atMost: 0.5 });
  });
}
