import { at, UsageError } from "../model/errors.ts";
import type { SweepResult, SweepStudy } from "../model/study.ts";
import { columnsOf } from "../model/study.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { saveStudy } from "../store/studies.ts";
import { parseGrid, textsOf } from "../tuning/space.ts";
import { seedsToRun } from "../workspace/choose-inputs/seeds.ts";
import { inWorkspace } from "../workspace/open.ts";
import { chooseSolver } from "../workspace/prepare-solver/choose-solvers.ts";
import { endStudy } from "../workspace/run-studies/end-study.ts";
import { newStudy } from "../workspace/run-studies/study-runs.ts";
import { continueSweep } from "../workspace/run-studies/sweep-loop.ts";
import { chooseLimits } from "../workspace/start-runs/limits.ts";

const MAX_CELLS = 400;
const DEFAULT_MARGIN = 0.05;

export type SweepOptions = OptionsOf<"sweep">;

/** `seedbed sweep`: runs each setting of a grid at each time limit, on the same seeds. */
export function sweep(given: SweepOptions = {}): Promise<SweepResult> {
  return inWorkspace(COMMANDS.sweep, given, async (workspace) => {
    const { given, options } = workspace;
    const limits = await chooseLimits(workspace);
    // `--time-limit` replaces the config's columns.
    const { timeLimitsMs: columns } = given.timeLimitMs === undefined ? options : given;
    const timeLimitsMs = [...new Set(columns ?? [limits.timeMs])];
    const { grid: settings = [] } = options;
    const { slowdowns: factors } = given.slowdown === undefined ? options : given;
    const slowdowns = factors && [...new Set(factors)];
    const width = columnsOf({ timeLimitsMs, slowdowns }, limits).length;
    if (settings.length === 0 && width === 1) {
      throw new UsageError("give --grid NAME=1,2,3, or several --time-limits or --slowdowns");
    }
    const solver = await chooseSolver(workspace, options.solver);
    const most = Math.floor(MAX_CELLS / width);
    const grid = at(workspace.placeOf("grid", "sweep"), () =>
      parseGrid(solver.specsFor(textsOf(settings)), settings, most),
    );
    const seeds = await seedsToRun(workspace);
    const study: SweepStudy = {
      ...(await newStudy(workspace, { solver, limits, seeds })),
      kind: "sweep",
      grid,
      timeLimitsMs,
      slowdowns,
      margin: options.margin ?? DEFAULT_MARGIN,
      by: options.by ?? null,
      scale: options.scale,
    };
    saveStudy(workspace.store, study);
    return endStudy(workspace, await continueSweep(workspace, study));
  });
}
