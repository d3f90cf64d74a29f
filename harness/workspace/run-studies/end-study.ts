import type { SweepResult, TuneResult } from "../../model/study.ts";
import type { OptionValues } from "../../options/option.ts";
import type { CommonOptions, STUDY_END } from "../../options/shared.ts";
import type { Workspace } from "../workspace.ts";
import { applyWinner } from "./apply-winner.ts";

type EndOptions = CommonOptions & OptionValues<typeof STUDY_END> & { apply?: boolean };

/** Tells the caller that a sweep or a tuning has ended, and then writes a tuning's winner in, if that is asked for. */
export async function endStudy<Result extends SweepResult | TuneResult>(
  workspace: Workspace<EndOptions>,
  result: Result,
): Promise<Result> {
  const { study, runs } = result;
  const { apply, onEnd, onApplied } = workspace.options;
  onEnd?.(study);
  if (apply && study.kind === "tune") {
    const applied = await applyWinner(workspace, { study, runs });
    onApplied?.(applied);
  }
  return result;
}
