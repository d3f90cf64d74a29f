import { at, UsageError } from "../errors.ts";
import { type DriveOptions, drive } from "../runs/drive.ts";
import { chooseLimits, type LimitOptions } from "../runs/plan.ts";
import { inWorkspace, type PlaceOptions, type Workspace } from "../runs/workspace.ts";
import { type Cell, sweepMatrix } from "../statistics/sweep-matrix.ts";
import type { Run, SweepStudy } from "../store/format.ts";
import { runsOf, saveStudy } from "../store/studies.ts";
import { parseGrid } from "./space.ts";
import { addRun, chooseSolver, newStudy } from "./studies.ts";

const MAX_CELLS = 400;
const DEFAULT_MARGIN = 0.05;

export interface SweepOptions extends PlaceOptions, LimitOptions, DriveOptions {
  solver?: string;
  /** As on the command line: `width=10,100,1000`, one item for each parameter. */
  grid?: readonly string[];
  timeLimitsMs?: readonly number[];
  /** The share of the time limit that a recommended setting must leave free. */
  margin?: number;
  by?: string;
  seeds?: string;
  where?: string;
  note?: string;
}

export interface SweepResult {
  study: SweepStudy;
  runs: Run[];
}

export function cellsOf(
  { study, runs }: SweepResult,
  view: Pick<SweepOptions, "margin" | "by"> = {},
): Cell[] {
  return sweepMatrix(
    runs,
    Object.keys(study.grid[0]),
    view.margin ?? study.margin,
    view.by ?? study.by,
  );
}

/** Makes the runs that a sweep lacks, and carries out all that is pending. */
export async function continueSweep(
  workspace: Workspace,
  study: SweepStudy,
  options: DriveOptions,
  amend?: Parameters<typeof drive>[4],
): Promise<SweepResult> {
  const { store } = workspace;
  const made = runsOf(store, study);
  const cells = study.grid.flatMap((params) =>
    study.timeLimitsMs.map((timeMs) => ({ params, timeMs })),
  );
  const ids = cells.map(({ params, timeMs }, index) => {
    const limits = { ...study.template.limits, timeMs };
    return (
      made.find((run) => run.index === index) ?? addRun(store, study, index, params, { limits })
    ).id;
  });
  return {
    study,
    runs: await drive(store, await workspace.executor(), ids, { ...options, quiet: true }, amend),
  };
}

/** Runs each setting of a grid at each time limit, on the same seeds. */
export function sweep(options: SweepOptions = {}): Promise<SweepResult> {
  return inWorkspace(options, async (workspace) => {
    const { sweep: configured = {}, path } = workspace.config;
    const limits = await chooseLimits(workspace, options);
    const usualLimits = options.timeLimitMs === undefined ? configured.time_limits : undefined;
    const timeLimitsMs = [...new Set(options.timeLimitsMs ?? usualLimits ?? [limits.timeMs])];
    const settings =
      options.grid ??
      Object.entries(configured.grid ?? {}).map(([name, values]) => `${name}=${values}`);
    if (settings.length === 0 && timeLimitsMs.length === 1) {
      throw new UsageError("give --grid NAME=1,2,3, or several --time-limits");
    }
    const solver = await chooseSolver(workspace, options.solver);
    const most = Math.floor(MAX_CELLS / timeLimitsMs.length);
    const grid = at(options.grid ? "--grid" : `${path}: sweep.grid`, () =>
      parseGrid(solver.specs, settings, most),
    );
    const seeds = await workspace.usableSeeds(options);
    const study: SweepStudy = {
      ...(await newStudy(workspace, { solver, limits, seeds }, options.note)),
      kind: "sweep",
      grid,
      timeLimitsMs,
      margin: options.margin ?? configured.margin ?? DEFAULT_MARGIN,
      by: options.by ?? configured.by ?? null,
    };
    saveStudy(workspace.store, study);
    return continueSweep(workspace, study, options);
  });
}
