import { NO_MEMORY_LIMIT_MB, NO_TIME_LIMIT_MS } from "../model/defaults.ts";
import type { Limits } from "../model/limits.ts";
import { killAfterMs } from "../model/limits.ts";
import { readOutput } from "../system/files/payload.ts";
import type { JobSlot } from "../system/job-slot.ts";
import { badEnding, withLastLines } from "../system/processes/ending.ts";
import type { FileUse } from "../system/processes/watcher.ts";
import type { Streams } from "./attempt.ts";
import type { PlacedStep } from "./step-files.ts";

/** For a generator or a scorer. As with a solver, the kill comes at 1.5 times this time. */
export const TOOL_LIMITS: Limits = {
  timeMs: 60_000,
  memoryMb: NO_MEMORY_LIMIT_MB,
  outputMb: 256,
  steps: null,
};

export interface ToolRun extends Streams {
  /** Why it failed, as words that follow the tool's name; null if it did not fail. */
  fault: string | null;
  /** Null if it did not end by itself. */
  code: number | null;
  fileUse?: FileUse;
}

/** Runs a program that is not a solver. */
export async function runTool(slot: JobSlot, step: PlacedStep): Promise<ToolRun> {
  const files = { stdout: slot.file("tool-stdout"), stderr: slot.file("tool-stderr") };
  const limits = step.unlimited ? { ...TOOL_LIMITS, timeMs: NO_TIME_LIMIT_MS } : TOOL_LIMITS;
  const exit = await slot.launcher.launch({ ...step, ...files, limits });
  const [stdout, stderr] = [files.stdout, files.stderr].map(readOutput);
  const overrun =
    exit.outputBytes > limits.outputMb * 2 ** 20
      ? `wrote more than the limit of ${limits.outputMb} MB`
      : `did not end within ${Math.floor(killAfterMs(limits.timeMs) / 1000)} s`;
  const ending = exit.stopped ? overrun : badEnding(exit);
  if (ending != null) slot.scratch.checkRoom();
  const fault = ending == null ? null : withLastLines(ending, stderr.length > 0 ? stderr : stdout);
  return { stdout, stderr, fault, code: exit.code, fileUse: exit.fileUse };
}
