import { NO_MEMORY_LIMIT_MB } from "../../config/defaults.ts";
import type { Limits } from "../../store/format.ts";
import { inMemoryIfSmall, type Payload, wholeFile } from "../../store/payload.ts";
import type { Lane } from "../lane.ts";
import { brokenLimit } from "../outcome.ts";
import { badEnding, withWords } from "./ending.ts";

/** For a generator or a scorer. */
export const TOOL_LIMITS: Limits = {
  timeMs: 60_000,
  memoryMb: NO_MEMORY_LIMIT_MB,
  outputMb: 256,
  steps: null,
};

export interface ToolRun {
  stdout: Payload;
  stderr: Payload;
  /** Why it failed, to follow the tool's name; null if it did not. */
  fault: string | null;
  /** Whether it ended by its own choice, with any exit code. */
  exited: boolean;
}

export async function runTool(
  lane: Lane,
  command: string[],
  folder: string,
  stdin: string | null = null,
): Promise<ToolRun> {
  const files = { stdout: lane.file("tool-stdout"), stderr: lane.file("tool-stderr") };
  const exit = await lane.launcher.launch({
    command,
    folder,
    stdin,
    ...files,
    limits: TOOL_LIMITS,
  });
  const [stdout, stderr] = [files.stdout, files.stderr].map((path) =>
    inMemoryIfSmall(wholeFile(path)),
  );
  const ending = exit.stopped
    ? brokenLimit(TOOL_LIMITS, { ...exit, memoryMb: null })?.message
    : badEnding(exit);
  if (ending != null) lane.scratch.checkRoom();
  const fault = ending == null ? null : withWords(ending, stderr.length > 0 ? stderr : stdout);
  return { stdout, stderr, fault, exited: exit.code !== null };
}
