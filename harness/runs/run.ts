import { UsageError } from "../errors.ts";
import type { Run } from "../store/format.ts";
import { type DriveOptions, drive } from "./drive.ts";
import { chooseLimits, chooseSolvers, type LimitOptions, newBatch, runFields } from "./plan.ts";
import { inWorkspace, type PlaceOptions } from "./workspace.ts";

export interface RunOptions extends PlaceOptions, LimitOptions, DriveOptions {
  /** As on the command line: `beam:width=200`, a name from the config, or a module's path. */
  solvers?: readonly string[];
  /** As on the command line: `0-99`, `@seeds.txt`, `failed:last`. */
  seeds?: string;
  /** Keeps the seeds whose inputs meet a condition, such as `n>=8`. */
  where?: string;
  note?: string;
  /** Stop once it is known which of two solvers is the better, or that they are within `tolerance`. */
  untilDecided?: boolean;
  tolerance?: number;
}

/** Makes one run for each solver, on the same seeds, and carries them out. */
export function run(options: RunOptions = {}): Promise<Run[]> {
  return inWorkspace(options, async (workspace) => {
    const { store } = workspace;
    const { untilDecided: duel, tolerance } = options;
    if (tolerance !== undefined && !duel)
      throw new UsageError("--tolerance goes with --until-decided");
    const limits = await chooseLimits(workspace, options);
    await workspace.builtProblem();
    const solvers = await chooseSolvers(workspace, options.solvers);
    if (duel && solvers.length !== 2)
      throw new UsageError("--until-decided needs exactly two solvers");
    const seeds = await workspace.usableSeeds(options, duel);
    const batch = await newBatch(workspace, options.note);
    const executor = await workspace.executor();
    if (options.signal?.aborted) return [];
    const untilDecided = duel ? { tolerance: tolerance ?? 0 } : undefined;
    const ids = solvers.map(
      (solver, index) =>
        store.create({
          ...runFields(workspace, batch, { index, solver, limits, seeds }),
          untilDecided,
        }).id,
    );
    return (duel ? (await import("./until-decided.ts")).driveDuel : drive)(
      store,
      executor,
      ids,
      options,
    );
  });
}
