import { UsageError } from "../errors.ts";
import { bareAttempt } from "../execution/outcome.ts";
import { rule } from "../execution/run-case.ts";
import { JudgeError } from "../problems/contest.ts";
import type { CaseRecord, ProblemDefinition, Run } from "../store/format.ts";
import { findRuns } from "../store/references.ts";
import { checkHasScorer } from "./single.ts";
import { storedInput } from "./stored-case.ts";
import { inWorkspace, type PlaceOptions, type Workspace } from "./workspace.ts";

export interface RescoreOptions extends PlaceOptions {
  runs?: readonly string[];
}

/** The config's present form of the run's problem, which has the mended scorer; or else the run's own. */
async function problemFor(workspace: Workspace, { header }: Run): Promise<ProblemDefinition> {
  const { definition } = await workspace.problem();
  if (definition.name === header.problem.name) return (await workspace.builtProblem()).definition;
  if (header.problem.kind !== "module") return header.problem;
  throw new UsageError(
    `give the module of ${header.problem.name} with --problem, or its config with --config`,
  );
}

async function judgeAgain(
  workspace: Workspace,
  run: Run,
  problem: ProblemDefinition,
): Promise<CaseRecord[]> {
  const { store, local } = workspace;
  const { id, limits } = run.header;
  const contest = await local.contests.get(problem);
  const answered = run.cases.filter(
    ({ verdict, output }) => ["OK", "WA"].includes(verdict) || (verdict === "JE" && output),
  );
  const queue = answered.values();
  const changed: CaseRecord[] = [];
  await Promise.all(
    local.lanes.map(async (lane) => {
      for (const record of queue) {
        const refuse = (cause: string): UsageError =>
          new UsageError(`run ${id} is left as it was: seed ${record.seed}: ${cause}`);
        const output = record.output && store.data(id, record.output);
        if (!output) throw refuse("its output is not stored");
        const input = await storedInput(store, contest, record, lane).catch((error: unknown) => {
          throw error instanceof JudgeError ? refuse(error.message) : error;
        });
        const ruling = await rule(
          contest,
          input,
          { ...bareAttempt(output), timeLimitMs: limits.timeMs },
          lane,
        );
        if (ruling.verdict === "JE" && record.verdict !== "JE") throw refuse(ruling.message ?? "");
        const again = {
          ...record,
          ...ruling,
          metrics: { ...record.metrics, ...input.metrics, ...ruling.metrics },
        };
        if (JSON.stringify(again) !== JSON.stringify(record)) changed.push(again);
      }
    }),
  );
  return changed;
}

/**
 * Judges stored outputs again. New results are added to the journal after the old ones, which stay
 * in the file. If the scorer fails on a case that had a result, nothing of that run changes.
 */
export function rescore(options: RescoreOptions = {}): Promise<{ run: Run; changed: number }[]> {
  return inWorkspace(options, async (workspace) => {
    const { store } = workspace;
    const results: { run: Run; changed: number }[] = [];
    for (const found of findRuns(store, options.runs ?? [])) {
      const problem = await problemFor(workspace, found);
      checkHasScorer(problem);
      const journal = store.journal(found.header.id);
      try {
        const before = store.read(store.header(found.header.id));
        const changed = await judgeAgain(workspace, before, problem);
        for (const record of changed) journal.appendRecord(record);
        const header = { ...before.header, problem };
        store.save(header);
        const run = store.read(header);
        const differs = ({ score, verdict }: CaseRecord, at: number): boolean =>
          score !== before.cases[at].score || verdict !== before.cases[at].verdict;
        results.push({ run, changed: run.cases.filter(differs).length });
      } finally {
        journal.close();
      }
    }
    return results;
  });
}
