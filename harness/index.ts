/** The package `seedbed`: what the command line does, for programs. */
export * from "../contracts/index.ts";
export { parseSeeds } from "./config/seeds.ts";
export { MachineError, UsageError } from "./errors.ts";
export { type ImportOptions, importRuns } from "./peers/import.ts";
export { builtInProblem } from "./problems/built-in.ts";
export { type RescoreOptions, rescore } from "./runs/rescore.ts";
export { type ResumeOptions, resume } from "./runs/resume.ts";
export { type RunOptions, run } from "./runs/run.ts";
export { readCase, restoreSources } from "./runs/stored-case.ts";
export { exclude, type PruneOptions, prune } from "./runs/upkeep.ts";
export { type Bundle, type BundleOptions, bundle } from "./solvers/bundle.ts";
export { type Standing, type Summary, standings, summarise } from "./statistics/summary.ts";
export type { CaseRecord, Limits, Run, RunHeader, Verdict } from "./store/format.ts";
export { bytesOf, type Payload } from "./store/payload.ts";
export { findRun, findRuns } from "./store/references.ts";
export { Store } from "./store/store.ts";
export { renderRuns } from "./views/runs-table.ts";
