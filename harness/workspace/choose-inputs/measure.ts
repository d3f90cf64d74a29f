/** Adds the metrics of today's `[problem] measure` and `input_metrics` to cases. They are not stored with the runs. */

import type { Metrics } from "../../../contracts/index.ts";
import type { CaseRecord } from "../../model/case.ts";
import { at, JudgeError, UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/run.ts";
import { firstLineMetrics } from "../../problems/input-files.ts";
import { judgeFailure } from "../../problems/judge-result.ts";
import type { InputMeasurer } from "../../problems/measure.ts";
import type { OpenProblem } from "../../problems/problem.ts";
import { isConfigured } from "../name-runs/scope.ts";
import { storedInput } from "../read-cases/stored-case.ts";
import type { Workspace } from "../workspace.ts";

/** After this many failures in a row the command is taken to be broken, and is not run again. */
const MAX_FAULTS = 5;

/** Null if the config has no `measure` for the problem of that name. */
export async function openMeasurer(
  workspace: Workspace,
  problemName: string,
): Promise<InputMeasurer | null> {
  const { config, store } = workspace;
  const command = config.problem?.measure;
  if (command === undefined || !(await isConfigured(workspace, problemName))) return null;
  const { InputMeasurer } = await import("../../problems/measure.ts");
  return at(
    `${config.path}: problem.measure`,
    () => new InputMeasurer(command, config.folder, store),
  );
}

function withInputMetrics(record: CaseRecord, metrics: Metrics): CaseRecord {
  const input = [...new Set([...(record.metricNames?.input ?? []), ...Object.keys(metrics)])];
  return {
    ...record,
    metrics: { ...record.metrics, ...metrics },
    metricNames: { ...record.metricNames, input },
  };
}

async function measureRun(workspace: Workspace, run: Run, measurer: InputMeasurer): Promise<Run> {
  const { store, local } = workspace;
  const { problem } = run.header;
  // An imported run has no inputs of its own, so those of the config's problem stand for them.
  const isImported = problem.kind === "imported";
  const open = async (): Promise<OpenProblem> =>
    local.problems.get(isImported ? (await workspace.problem()).definition : problem);
  const cases = [...run.cases];
  let faults = 0;
  let warned = false;
  await local.forEach([...cases.keys()], async (at, slot) => {
    const record = cases[at];
    const { seed, inputHash } = record;
    try {
      let metrics = measurer.known(seed, inputHash);
      if (metrics === undefined) {
        if (faults >= MAX_FAULTS || (inputHash === null && record.verdict === "JE")) return;
        const input = await (isImported
          ? (await open()).input(seed, slot)
          : storedInput(store, await open(), record, slot));
        if (input.hash === null)
          throw new JudgeError("this problem has no input files and no generator");
        metrics = await measurer.measure(input, slot);
        faults = 0;
      }
      cases[at] = withInputMetrics(record, metrics);
    } catch (error) {
      if (!warned)
        workspace.warn(
          `problem.measure gave no metrics for seed ${seed}: ${judgeFailure(error).message}`,
        );
      warned = true;
      faults++;
    }
  });
  return { ...run, cases };
}

/** A run that is older than a name in `input_metrics` gets that metric from its stored inputs. */
async function withNewNames(workspace: Workspace, run: Run): Promise<Run> {
  const { problem } = run.header;
  const names = workspace.config.problem?.inputMetrics ?? [];
  const isOlder =
    problem.kind === "external" && names.some((name, at) => name !== problem.inputMetrics[at]);
  if (!isOlder || !(await isConfigured(workspace, problem.name))) return run;
  const cases = run.cases.map((record) => {
    const input = record.inputHash === null ? null : workspace.store.objects.find(record.inputHash);
    return input === null ? record : withInputMetrics(record, firstLineMetrics(input, names));
  });
  return { ...run, cases };
}

/** The runs with the measured metrics. A `measure` that fails gives a warning, and changes no result. */
export async function withMeasures(workspace: Workspace, stored: readonly Run[]): Promise<Run[]> {
  const runs = await Promise.all(stored.map((run) => withNewNames(workspace, run)));
  if (workspace.config.problem?.measure === undefined) return runs;
  const measurers = new Map<string, InputMeasurer | null>();
  const measured: Run[] = [];
  for (const run of runs) {
    const { name } = run.header.problem;
    if (!measurers.has(name)) {
      const opened = await openMeasurer(workspace, name).catch((error: unknown) => {
        if (!(error instanceof UsageError)) throw error;
        workspace.warn(error.message);
        return null;
      });
      measurers.set(name, opened);
    }
    const measurer = measurers.get(name);
    measured.push(measurer ? await measureRun(workspace, run, measurer) : run);
  }
  return measured;
}
