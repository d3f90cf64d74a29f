/** Real solvers with a fixed amount of work, which take a few milliseconds for a case. */

import { join, resolve } from "node:path";
import type { Params, Solver } from "../../contracts/index.ts";
import { problem } from "../../generators/sliding-tree.ts";
import { declareParams, defaultParams } from "../../harness/model/params.ts";
import { parseSpace } from "../../harness/tuning/space.ts";
import { stepDeadline } from "../../solvers/search/deadline.ts";
import { createRandom } from "../../solvers/search/index.ts";
import annealing from "../../solvers/sliding-tree/annealing.ts";
import beam from "../../solvers/sliding-tree/beam.ts";
import { execute } from "../support.ts";
import type { Tunable } from "./problems.ts";
import { Dialogue } from "./rivals.ts";
import { scheduling } from "./scheduling.ts";

interface Opener {
  name: string;
  /** It may build in the folder. */
  open(folder: string): Omit<Tunable, "sizeOf"> & { close?(): void };
}

export type RealSolver = Opener & { budget: number; repeats: number };

/** `ranges` has each parameter's default and range, in the order in which the program reads them. */
function inCpp(name: string, file: string, ranges: Record<string, [number, string]>): Opener {
  const rows = Object.entries(ranges);
  const defaults = Object.fromEntries(rows.map(([key, [value]]) => [key, value]));
  const settings = rows.map(([key, [, range]]) => `${key}=${range}`);
  return {
    name,
    open(folder) {
      execute(folder, ["g++", "-O2", "-o", file, resolve("bench/tuning", `${file}.cpp`)]);
      const program = new Dialogue([join(folder, file)], `${file}.cpp has crashed`);
      return {
        space: parseSpace(declareParams(defaults), settings),
        defaults,
        score: async (params, seed) =>
          Number(await program.ask([seed, ...rows.map(([key]) => params[key])].join(" "))),
        close: () => program.close(),
      };
    },
  };
}

/** A solver of Sliding Tree Puzzle, on boards of the two smallest sizes. */
function inTypeScript(
  name: string,
  solver: Solver,
  steps: number,
  fixed: Params,
  settings: string[],
): Opener {
  const specs = declareParams(solver.params ?? {});
  const usual = { ...defaultParams(specs), ...fixed };
  const space = parseSpace(specs, settings);
  const score = async (params: Params, seed: number): Promise<number | null> => {
    const input = problem.generate(BigInt(5 * seed + (seed % 2)));
    const output = await solver.solve(input, {
      params: { ...usual, ...params },
      deadline: stepDeadline(steps),
      random: createRandom(seed),
      metric() {},
      best() {},
      trace() {},
    });
    const judgement = problem.score(input, output);
    return judgement.ok ? Number(judgement.score) : null;
  };
  const defaults = Object.fromEntries(space.map(({ name: key }) => [key, usual[key]]));
  return { name, open: () => ({ space, defaults, score }) };
}

const [TOURS, ANNEALING, KNAPSACKS, BEAM, ASSIGNMENTS, CUTS, COVERS] = [
  inCpp("a C++ annealer for tours", "tour", {
    startTemp: [500, "1..3000:log:real"],
    endTemp: [0.5, "0.1..100:log"],
    cooling: [1, "0.3..3:log"],
    nearShare: [0.3, "0..1"],
    neighbours: [20, "2..40:log:int"],
  }),
  inTypeScript("annealing", annealing, 1500, {}, [
    "startTemperature=0.1..5:log",
    "endTemperature=0.02..2:log",
    "reach=5..150:log",
    "retract=2..80:log",
    "noise=0.5..20:log",
  ]),
  inCpp("a C++ beam for knapsacks", "knapsack", {
    order: [0.5, "0..1.5"],
    roomWorth: [1000, "300..4000:log:real"],
    balance: [0.9, "0.2..1.2"],
    fading: [0.5, "0.02..2:log"],
    narrowing: [0, "-0.9..0.9"],
  }),
  inTypeScript("beam", beam, 1e9, { width: 8 }, [
    "edges=0.1..5:log",
    "treeSize=0.005..2:log",
    "cycles=0.1..10:log",
    "offBoard=0.05..5:log",
    "blankShare=0.02..1:log",
  ]),
  inCpp("a C++ annealer for assignments", "assignment", {
    startTemp: [100, "1..300:log:real"],
    endTemp: [0.3, "0.1..30:log"],
    penalty: [10, "0.5..30:log:real"],
    growth: [1, "0.5..20:log"],
    swapShare: [0.2, "0..0.95"],
  }),
  inCpp("a C++ tabu search for cuts", "tabu", {
    tenure: [3, "1..60:log:real"],
    spread: [0.5, "0..4:real"],
    patience: [500, "20..2000:log:real"],
    kick: [50, "1..100:log:real"],
    randomShare: [0.002, "0.001..0.3:log"],
  }),
  inCpp("a C++ ruin and recreate for covers", "cover", {
    ruin: [0.4, "0.02..0.8:log"],
    nearShare: [0.3, "0..1"],
    power: [1, "0.4..3:log"],
    noise: [0.05, "0.01..3:log"],
    temperature: [2, "0.02..20:log:real"],
  }),
];

/** The tuner was developed on all but the last two. */
export const REAL_SOLVERS: RealSolver[] = [
  { ...TOURS, budget: 400, repeats: 40 },
  { ...KNAPSACKS, budget: 400, repeats: 80 },
  { ...ANNEALING, budget: 400, repeats: 40 },
  { ...BEAM, budget: 400, repeats: 40 },
  { ...BEAM, budget: 2000, repeats: 10 },
  { ...ASSIGNMENTS, budget: 400, repeats: 40 },
  { ...CUTS, budget: 400, repeats: 80 },
  { name: "a greedy solver for schedules", open: () => scheduling, budget: 400, repeats: 40 },
  { ...COVERS, budget: 400, repeats: 60 },
];
