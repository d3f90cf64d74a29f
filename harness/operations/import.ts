import { basename, resolve } from "node:path";
import { readResults } from "../config/results/find-results.ts";
import type { ForeignRun } from "../config/results/foreign-run.ts";
import { psytesterScoring } from "../config/results/psytester-results.ts";
import {
  DEFAULT_OUTPUT_LIMIT_MB,
  NO_MEMORY_LIMIT_MB,
  NO_TIME_LIMIT_MS,
} from "../model/defaults.ts";
import { UsageError } from "../model/errors.ts";
import type { Run, RunHeader } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import { compareSeeds, formatSeeds } from "../model/seeds.ts";
import { isModulePath } from "../model/solver-spec.ts";
import type { ProblemDefinition, ProblemName } from "../model/task.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import { BUILT_IN_PROBLEMS } from "../problems/built-in.ts";
import { newId } from "../store/ids.ts";
import type { Store } from "../store/store.ts";
import { EMPTY } from "../system/files/payload.ts";
import { thisMachine } from "../system/machine.ts";
import { inWorkspace } from "../workspace/open.ts";
import type { Workspace } from "../workspace/workspace.ts";

export type ImportOptions = OptionsOf<"import">;

/** The files do not say what their problem is, so the options or a config must. */
async function problemOf(
  workspace: Workspace<ImportOptions>,
  firstFile: string,
): Promise<{ problem: ProblemDefinition; scale?: Scale }> {
  const { options } = workspace;
  const { problem: configured } = workspace.config;
  const { problem: name = configured?.name } = options;
  const scale = name === configured?.name ? configured?.scale : undefined;
  const imported = (named: ProblemName): ProblemDefinition => ({
    kind: "imported",
    name: named.name,
    objective: options.objective ?? named.objective,
  });
  if (name !== undefined && name === configured?.name && configured.objective !== undefined)
    return { problem: imported({ name, objective: configured.objective }), scale };
  const isKnown =
    name === undefined
      ? configured !== undefined
      : isModulePath(name) || [configured?.name, ...BUILT_IN_PROBLEMS].includes(name);
  if (isKnown) return { problem: imported((await workspace.problem()).definition), scale };
  const scoring = /\.res$/i.test(firstFile) ? psytesterScoring(firstFile) : undefined;
  const objective = options.objective ?? scoring?.objective;
  if (objective === undefined)
    throw new UsageError(
      `${firstFile} does not say which scores are better. Give --objective max or --objective min`,
    );
  return {
    problem: imported({ name: name ?? basename(resolve(".")), objective }),
    scale: scoring?.scale,
  };
}

/** Adds the cases that a run lacks. This also completes an import that was interrupted. */
function fillRun(store: Store, header: RunHeader, { cases }: ForeignRun): Run {
  const journal = store.journal(header.id);
  try {
    const pending = new Set(store.read(header).pending);
    for (const result of cases) if (pending.has(result.seed)) journal.append(result, null, EMPTY);
  } finally {
    journal.close();
  }
  return store.read(header);
}

/** `seedbed import`: makes a run of each result file. All are read before any is stored; none is stored twice. */
export function importRuns(given: ImportOptions = {}): Promise<Run[]> {
  const isComplete = given?.problem !== undefined && given.objective !== undefined;
  return inWorkspace(
    { ...COMMANDS.import, config: isComplete ? "wanted" : "required" },
    given,
    async (workspace) => {
      const { store, config, options } = workspace;
      const paths = options.paths?.length ? options.paths : [config.importFolder ?? "."];
      const read = readResults(paths, config, store.warn);
      const { problem, scale } = await problemOf(workspace, read[0].path);
      const timeMs = options.timeLimitMs ?? config.problem?.timeLimitMs ?? NO_TIME_LIMIT_MS;
      const limits = {
        timeMs,
        memoryMb: NO_MEMORY_LIMIT_MB,
        outputMb: DEFAULT_OUTPUT_LIMIT_MB,
        steps: null,
      };
      const machine = { ...thisMachine(), host: "unknown", cpu: "unknown" };
      const shared = {
        batch: newId(),
        problem,
        scale,
        limits,
        machine,
        jobs: 1,
        params: {},
        sources: {},
        git: null,
        given: {},
        resumes: [],
      };
      const stored = store.headers();
      store.prepare();
      return read.map((run, index) => {
        const { solver, note, createdAt, text, bestsOnly } = run;
        const program = { kind: "imported", file: store.objects.put(text) } as const;
        const identity = (of: Pick<RunHeader, "program" | "problem" | "solver">): string =>
          JSON.stringify([of.program, of.problem, of.solver]);
        const seeds = formatSeeds(
          [...new Set(run.cases.map(({ seed }) => seed))].sort(compareSeeds),
        );
        const header =
          stored.find((other) => identity(other) === identity({ program, problem, solver })) ??
          store.create({
            ...shared,
            index,
            createdAt,
            solver,
            label: solver,
            note,
            program,
            seeds,
            bestsOnly,
          });
        return fillRun(store, header, run);
      });
    },
  );
}
