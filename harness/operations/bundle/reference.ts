/** The solver's own cases, which its bundle is compared with. */

import type { CaseRecord, Recording } from "../../model/case.ts";
import { RECORDED_SEEDS } from "../../model/defaults.ts";
import { needsOurClock } from "../../model/limits.ts";
import type { Run, RunHeader } from "../../model/run.ts";
import { unpackRecording } from "../../store/packed-parts.ts";
import type { Store } from "../../store/store.ts";
import { bytesOf } from "../../system/files/payload.ts";
import { readRecording } from "../../workspace/read-cases/stored-case.ts";
import { runUnstored } from "../../workspace/start-runs/unstored-cases.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A case that has passed. A solver that has read no clock, or could not have ours, has no readings. */
export interface RecordedCase {
  seed: string;
  score: number | null;
  output: Buffer;
  recording: Recording;
}

/** Empty if the run was made without recordings, or has lost them. */
export function storedRecordings(store: Store, { header, cases }: Run): RecordedCase[] {
  if (!needsOurClock(header.limits) || header.study !== undefined) return [];
  const first = store.seedsOf(header).slice(0, RECORDED_SEEDS);
  return cases.flatMap((record) => {
    const { seed, score, verdict } = record;
    const output =
      verdict === "OK" && first.includes(seed) ? store.part(header.id, record, "output") : null;
    return output === null
      ? []
      : {
          seed,
          score,
          output: bytesOf(output),
          recording: readRecording(store, header.id, record),
        };
  });
}

/** Runs the solver now. The cases that pass are recorded. */
export async function runAndRecord(
  workspace: Workspace,
  task: RunHeader,
  seeds: readonly string[],
): Promise<{ cases: CaseRecord[]; recorded: RecordedCase[] }> {
  const recorded: RecordedCase[] = [];
  const cases = await runUnstored(workspace, {
    task,
    seeds,
    how: () => ({ keepsRecording: true }),
    onOutcome({ result: { seed, score, verdict }, output, parts }) {
      if (verdict !== "OK" || output === null) return;
      recorded.push({
        seed,
        score,
        output: Buffer.from(bytesOf(output)),
        recording: unpackRecording(parts),
      });
    },
  });
  return { cases, recorded };
}
