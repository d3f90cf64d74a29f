import { join as quote } from "shlex";
import { InterruptedError } from "../model/errors.ts";
import type { ProgressOptions } from "../model/progress-options.ts";
import type { Run } from "../model/run.ts";
import type { CommonOptions, Printing } from "../options/shared.ts";
import { endingBuildsOn } from "../system/processes/build.ts";
import { jobsWarning } from "../views/conditions.ts";
import { plural } from "../views/format.ts";
import { Progress } from "../views/progress.ts";
import { EXIT, STOP_SIGNALS } from "./exit-codes.ts";
import { stopSignals } from "./hang-up.ts";
import { isInteractive, releaseWarnings, say, warn } from "./terminal.ts";

/** Does long work, with a signal that Ctrl-C aborts. A second Ctrl-C ends seedbed at once. */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  releaseWarnings();
  const interrupt = new AbortController();
  const stop = (name: NodeJS.Signals): void => {
    process.exitCode = STOP_SIGNALS[name as keyof typeof STOP_SIGNALS];
    if (interrupt.signal.aborted) process.exit();
    interrupt.abort();
  };
  const names = stopSignals();
  for (const name of names) process.on(name, stop);
  try {
    return await endingBuildsOn(interrupt.signal, () => work(interrupt.signal));
  } catch (error) {
    if (error instanceof InterruptedError)
      process.exit(interrupt.signal.aborted ? process.exitCode : EXIT.interrupted);
    throw error;
  } finally {
    for (const name of names) process.off(name, stop);
  }
}

type Followed = Pick<ProgressOptions, "onStart" | "onCase" | "onLog"> & { signal: AbortSignal };

/** Does work that runs cases, with a progress bar. */
export async function follow<Result>(
  { live, verbose = false }: Printing,
  work: (progress: Followed, endProgress: () => void) => Promise<Result>,
): Promise<Result> {
  let progress: Progress | undefined;
  const onStart = (runs: readonly Run[], cases: number): void => {
    if (cases === 0) return;
    for (const run of runs) {
      const warning = jobsWarning(run);
      if (warning !== null) warn(warning);
    }
    if (live && cases > 1) say("--live shows the first case only; pick one with --seeds.");
    progress?.stop();
    const redraw = isInteractive(process.stderr) && !live;
    progress = new Progress(runs, cases, process.stderr, { redraw, verbose });
  };
  const endProgress = (): void => {
    progress?.stop();
    progress = undefined;
  };
  return interruptibly((signal) =>
    work(
      {
        signal,
        onStart,
        onCase: (header, record) => void progress?.add(header, record),
        onLog: live ? (chunk) => process.stderr.write(chunk) : undefined,
      },
      endProgress,
    ).finally(endProgress),
  );
}

/** Where the runs are kept, and where their cases run. */
export type RunPlace = CommonOptions & { queue?: string; hosts?: string };

/** Says how to go on with runs that were stopped. */
export function sayUnfinished(runs: readonly Run[], place: RunPlace): void {
  const unfinished = runs.filter(({ pending }) => pending.length > 0);
  if (unfinished.length === 0) return;
  const left = unfinished.reduce((count, { pending }) => count + pending.length, 0);
  sayHowToResume(
    `${plural(left, "case")} not run`,
    unfinished.map(({ header }) => header.id),
    place,
  );
}

export function sayHowToResume(
  state: string,
  ids: readonly string[],
  { results, queue, hosts }: RunPlace,
): void {
  const place = [
    ...(results === undefined ? [] : ["--results", results]),
    ...(hosts === undefined ? [] : ["--hosts", hosts]),
  ];
  say(
    `${state}. To go on: ${quote(["seedbed", "resume", ...ids, ...place, ...(queue === undefined ? [] : ["--queue", "URL"])])}`,
  );
}
