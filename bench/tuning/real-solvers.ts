/** The same race on two real solvers. Their true best is not known, so each winner is run on fresh seeds. */

import { copyFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Params } from "../../contracts/index.ts";
import type { Outcome } from "../../harness/execution/executor.ts";
import { COMMANDS } from "../../harness/options/commands.ts";
import { mean } from "../../harness/statistics/scores.ts";
import { parseSpace } from "../../harness/tuning/space.ts";
import { inWorkspace } from "../../harness/workspace/open.ts";
import { chooseSolver } from "../../harness/workspace/prepare-solver/choose-solvers.ts";
import { newStudy } from "../../harness/workspace/run-studies/study-runs.ts";
import { chooseLimits } from "../../harness/workspace/start-runs/limits.ts";
import { inScratch, type Report } from "../support.ts";
import { Optuna } from "./optuna.ts";
import { tuneByUs } from "./ours.ts";
import type { Tunable } from "./problems.ts";

const BUDGET = 400;
const REPEATS = 8;
const FRESH = { first: 100_000, count: 150 };
/** Each repeat has seeds of its own. */
const SEEDS_APART = 1000;

const ANNEALING_STEPS = 5000;
const ANNEALING_SPACE = [
  "startTemperature=0.1..5:log",
  "endTemperature=0.02..2:log",
  "reach=5..150:log",
  "retract=2..80:log",
  "noise=0.5..20:log",
];
const TOUR = `[problem]
name = "tour"
objective = "max"
generate = ["echo", "{seed}"]
[solvers.main]
build = ["g++", "-O2", "-o", "main", "tour.cpp"]
command = ["./main"]`;

interface RealSolver {
  name: string;
  options: { solver: string; config?: string; steps?: number; results: string };
  space?: string[];
}

function raceOn(
  { name, options, space: given }: RealSolver,
  optuna: Optuna,
  report: Report,
): Promise<void> {
  return inWorkspace(COMMANDS.tune, { ...options, jobs: 1 }, async (workspace) => {
    const prepared = await chooseSolver(workspace, options.solver);
    const space = parseSpace(prepared.specs, given ?? prepared.space ?? []);
    const { template } = await newStudy(workspace, {
      solver: prepared,
      limits: await chooseLimits(workspace),
      seeds: ["0"],
    });
    const defaults = Object.fromEntries(space.map(({ name }) => [name, template.params[name]]));
    const scoreOf = async (params: Params, seed: number): Promise<number | null> => {
      let score: number | null = null;
      const task = { ...template, params: { ...template.params, ...params } };
      const keep = (_: unknown, { result }: Outcome): void => {
        score = result.score;
      };
      await workspace.local.run(
        [[{ task, seed: String(seed) }]],
        keep,
        new AbortController().signal,
      );
      return score;
    };
    const sizes = new Map<number, number>();
    const sizeOf = async (seed: number): Promise<number> => {
      sizes.set(seed, sizes.get(seed) ?? ((await scoreOf(defaults, seed)) || 1));
      return sizes.get(seed) ?? 1;
    };
    // A ratio of totals. A mean of each seed's ratio would make any other noisy setting beat the defaults.
    const gainOf = async (params: Params): Promise<number> => {
      let [total, totalOfDefaults] = [0, 0];
      for (let seed = FRESH.first; seed < FRESH.first + FRESH.count; seed++) {
        total += (await scoreOf(params, seed)) ?? 0;
        totalOfDefaults += await sizeOf(seed);
      }
      return 100 * (total / totalOfDefaults - 1);
    };
    const [ours, theirs]: number[][] = [[], []];
    for (let first = 0; first < REPEATS * SEEDS_APART; first += SEEDS_APART) {
      const solver: Tunable = {
        space,
        defaults,
        score: (params, seed) => scoreOf(params, first + seed),
        sizeOf: (seed) => sizeOf(first + seed),
      };
      ours.push(await gainOf((await tuneByUs(solver, BUDGET)).params));
      theirs.push(await gainOf(await optuna.tune(solver, BUDGET, 10)));
    }
    report({
      what: `${name}, ${space.length} parameters`,
      value: mean(ours),
      unit: "% over defaults",
      atLeast: mean(theirs),
    });
    const gaps = ours.map((gain, repeat) => gain - theirs[repeat]);
    const variance = mean(gaps.map((gap) => (gap - mean(gaps)) ** 2)) / (REPEATS - 1);
    report({ what: "  standard error of the difference", value: Math.sqrt(variance), unit: "%" });
  });
}

/** Each line's target is the gain of Optuna's winners. */
export function tuningReal(report: Report): Promise<void> {
  return inScratch(async (folder) => {
    const [config, results] = ["seedbed.toml", "results"].map((name) => join(folder, name));
    writeFileSync(config, TOUR);
    copyFileSync(resolve("bench/tuning/tour.cpp"), join(folder, "tour.cpp"));
    const optuna = new Optuna();
    try {
      await raceOn(
        { name: "a C++ annealer for tours", options: { solver: "main", config, results } },
        optuna,
        report,
      );
      await raceOn(
        {
          name: "annealing",
          options: { solver: "annealing", steps: ANNEALING_STEPS, results },
          space: ANNEALING_SPACE,
        },
        optuna,
        report,
      );
    } finally {
      optuna.close();
    }
  });
}
