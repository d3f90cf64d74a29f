import type { Traces } from "../../../contracts/index.ts";
import type { CaseRecord } from "../../model/case.ts";
import { at, UsageError } from "../../model/errors.ts";
import type { Run } from "../../model/run.ts";
import { formatSeeds } from "../../model/seeds.ts";
import type { OptionsOf } from "../../options/commands.ts";
import { COMMANDS } from "../../options/commands.ts";
import { directCommand } from "../../programs/direct-command.ts";
import { parseCaseFilter } from "../../statistics/case-filter.ts";
import type { Review } from "../../statistics/review.ts";
import type { Store } from "../../store/store.ts";
import { loadStudy } from "../../store/studies.ts";
import { EMPTY, textOf } from "../../system/files/payload.ts";
import { withMeasures } from "../../workspace/choose-inputs/measure.ts";
import { findRuns } from "../../workspace/name-runs/find-runs.ts";
import { findStudy } from "../../workspace/name-runs/find-studies.ts";
import { scopeOf } from "../../workspace/name-runs/scope.ts";
import { inWorkspace } from "../../workspace/open.ts";
import {
  findCase,
  findPart,
  readSolverFiles,
  readTraces,
} from "../../workspace/read-cases/stored-case.ts";
import { isApplied } from "../../workspace/run-studies/apply-winner.ts";
import type { StudyReview } from "../../workspace/run-studies/review-study.ts";
import { reviewStudy } from "../../workspace/run-studies/review-study.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { reviewRuns } from "./review-runs.ts";

export type ShowOptions = OptionsOf<"show">;

export interface ShownCase {
  record: CaseRecord;
  log: string;
  traces: Traces;
  /** The names of what the solver wrote into `SEEDBED_FILES`, and how many more were not kept. */
  files: string[];
  filesLeftOut: number;
  /** The store's copy of the input, if it has one. */
  inputFile: string | null;
  /** What runs the case without seedbed, if one command can. */
  command: string | null;
}

export type Shown =
  | (StudyReview & {
      /** Whether the user's files have the values of a confirmed winner. */
      isApplied: boolean;
    })
  | (Review & {
      kind: "runs";
      /** With `seed`: that case of each run. */
      cases?: ShownCase[];
    });

function shownCase(store: Store, run: Run, seed: string): ShownCase {
  const record = findCase(run, seed);
  const { objects } = store;
  const { inputHash } = record;
  const inputFile =
    inputHash !== null && objects.find(inputHash) !== null ? objects.path(inputHash) : null;
  const { kept, leftOut } = readSolverFiles(store, run.header.id, record);
  return {
    record,
    traces: readTraces(store, run.header.id, record),
    files: [...kept.keys()],
    filesLeftOut: leftOut,
    log: textOf(findPart(store, run.header.id, record, "log") ?? EMPTY),
    inputFile,
    command: directCommand(run.header, record.seed, inputFile),
  };
}

function casesWhere(runs: readonly Run[], where: string): Run[] {
  const isKept = at("--where", () => parseCaseFilter(where, runs));
  const kept = runs.map(({ header, cases }) => {
    const own = cases.filter((record) => isKept(record));
    const seeds = formatSeeds(own.map(({ seed }) => seed));
    // Some of a duel's seeds are not a duel.
    return { header: { ...header, seeds, untilDecided: undefined }, cases: own, pending: [] };
  });
  if (kept.every(({ cases }) => cases.length === 0))
    throw new UsageError(`--where: no case has ${where}`);
  return kept;
}

/** Says which of the given options have no meaning for what is shown. */
function warnOfUnused(
  workspace: Workspace<ShowOptions>,
  names: readonly (keyof ShowOptions)[],
  reason: string,
): void {
  for (const name of names.filter((each) => workspace.options[each] !== undefined))
    workspace.warn(`--${name} is not used ${reason}.`);
}

/** `seedbed show`: stored runs, or a sweep or a tuning. */
export function show(given: ShowOptions = {}): Promise<Shown> {
  return inWorkspace(COMMANDS.show, given, async (workspace): Promise<Shown> => {
    const { store, options } = workspace;
    const { runs: references = [], seed, where } = options;
    const scope = await scopeOf(workspace);
    const study = seed === undefined ? findStudy(store, references, scope) : null;
    if (study !== null) {
      const unused = [
        "worst",
        "metrics",
        "where",
        ...(study.kind === "tune" ? (["by", "margin"] as const) : []),
      ] as const;
      warnOfUnused(
        workspace,
        unused,
        "for a whole sweep or tuning. Give one of its runs, from `seedbed list --all`",
      );
      const review = await reviewStudy(
        workspace,
        loadStudy(store, study, store.history()),
        options,
      );
      return { ...review, isApplied: await isApplied(workspace, review) };
    }
    const runs = await withMeasures(workspace, findRuns(store, references, scope));
    if (seed === undefined) {
      const chosen = where === undefined ? runs : casesWhere(runs, where);
      return { kind: "runs", ...(await reviewRuns(workspace, chosen, options)) };
    }
    warnOfUnused(
      workspace,
      ["by", "margin", "worst", "metrics", "where"],
      "with --seed, which shows one case",
    );
    const cases = runs.map((run) => shownCase(store, run, seed));
    return { kind: "runs", ...(await reviewRuns(workspace, runs)), cases };
  });
}
