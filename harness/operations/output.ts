import type { CaseResult } from "../model/case.ts";
import { resultOf } from "../model/case.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { Payload } from "../system/files/payload.ts";
import { findRun } from "../workspace/name-runs/find-runs.ts";
import { scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";
import { findCase, readCase } from "../workspace/read-cases/stored-case.ts";

export type OutputOptions = OptionsOf<"output">;

export interface CaseOutput {
  run: string;
  result: CaseResult;
  /** Give it to `bytesOf` to have it in memory. */
  payload: Payload;
}

/** `seedbed output`: what one case wrote, checked against its hash. */
export function output(options: OutputOptions): Promise<CaseOutput> {
  return inWorkspace(COMMANDS.output, options, async (workspace) => {
    const { store } = workspace;
    const { run: reference, seed, log } = workspace.options;
    const run = findRun(store, reference, await scopeOf(workspace));
    const payload = readCase(store, run, seed, log ? "log" : "output");
    return { run: run.header.id, result: resultOf(findCase(run, seed)), payload };
  });
}
