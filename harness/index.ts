/**
 * The package `seedbed`. Each command is a function that takes one object of options, checks it,
 * and returns a promise. docs/library.md lists them.
 */
export * from "../contracts/index.ts";
export type { Applied } from "./model/applied.ts";
export type { CaseRecord, CaseResult, TesterReport, Verdict } from "./model/case.ts";
export { MachineError, UsageError } from "./model/errors.ts";
export type { FolderFinding, InitResult } from "./model/folder-finding.ts";
export type { Limits } from "./model/limits.ts";
export type { SavedProfile } from "./model/profile.ts";
export type { Run, RunHeader } from "./model/run.ts";
export type { Scale } from "./model/scale.ts";
export type { SolverDiff } from "./model/solver-diff.ts";
export type { SolverFacts } from "./model/solver-facts.ts";
export type {
  Budget,
  Study,
  SweepResult,
  SweepStudy,
  TuneResult,
  TuneStudy,
} from "./model/study.ts";
export { type ApplyOptions, apply } from "./operations/apply.ts";
export { type Bundle, type BundleOptions, bundle } from "./operations/bundle/index.ts";
export { type CompareResult, type CompareRunsOptions, compare } from "./operations/compare.ts";
export { type DebugOptions, type DebugResult, debug } from "./operations/debug/index.ts";
export { type DiffOptions, diff } from "./operations/diff.ts";
export { type ExcludeOptions, exclude } from "./operations/exclude.ts";
export { type GeneratedInput, type GenOptions, gen } from "./operations/gen.ts";
export { type ImportOptions, importRuns } from "./operations/import.ts";
export { includePath } from "./operations/include-path.ts";
export { type InitOptions, init } from "./operations/init.ts";
export { type ListOptions, list } from "./operations/list.ts";
export { type CaseOutput, type OutputOptions, output } from "./operations/output.ts";
export { type ProfileOptions, profile } from "./operations/profile.ts";
export { type PruneOptions, type PruneResult, prune } from "./operations/prune.ts";
export { type ReportOptions, report } from "./operations/report.ts";
export { type Rescored, type RescoreOptions, rescore } from "./operations/rescore.ts";
export { type ResumeOptions, resume } from "./operations/resume/index.ts";
export { type RunOptions, run } from "./operations/run/index.ts";
export { type ScoreOptions, type ScoreResult, score } from "./operations/score.ts";
export { type Shown, type ShowOptions, show } from "./operations/show/index.ts";
export { type SolversOptions, solvers } from "./operations/solvers.ts";
export {
  type RestoredSource,
  restoreSources,
  type SourceOptions,
  source,
} from "./operations/source.ts";
export { type SweepOptions, sweep } from "./operations/sweep.ts";
export { type TuneOptions, tune } from "./operations/tune.ts";
export { type ViewOptions, type ViewServer, view } from "./operations/view.ts";
export { type WatchOptions, watch } from "./operations/watch.ts";
export { type WorkerOptions, worker } from "./operations/worker.ts";
export type { CompareOptions, Comparison } from "./statistics/compare.ts";
export { type DuelResult, duelResult } from "./statistics/duel.ts";
export type { Finding } from "./statistics/findings.ts";
export type { ListedRun, ListedStudy, Place, RunList } from "./statistics/listing.ts";
export type { Ranking } from "./statistics/rank-runs.ts";
export { type RankOptions, rank } from "./statistics/rank-runs.ts";
export type { WatchedRun } from "./statistics/review.ts";
export { type Standing, type Summary, standings, summarise } from "./statistics/summary.ts";
export { cellsOf, type SweepCell } from "./statistics/sweep-matrix.ts";
export { Store } from "./store/store.ts";
export { bytesOf, type Payload } from "./system/files/payload.ts";
export { outcomeOf, type TuneOutcome } from "./tuning/outcome.ts";
export type { BundleCheck } from "./views/bundle-check.ts";
export { renderRuns } from "./views/runs-table.ts";
export { findRun, findRuns } from "./workspace/name-runs/find-runs.ts";
export { readCase } from "./workspace/read-cases/stored-case.ts";
