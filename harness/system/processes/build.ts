import type { ChildProcess } from "node:child_process";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { join as quote } from "shlex";
import { causeOf, InterruptedError, UsageError } from "../../model/errors.ts";
import type { Command, Step } from "../../model/task.ts";
import { signalFamily } from "./descendants.ts";
import { childEnvironment } from "./environment.ts";
import { checkProgram } from "./find-program.ts";
import { LogBuffer } from "./log-buffer.ts";
import { nativeCommand } from "./native-command.ts";

export interface BuildStepOptions {
  /** One that is undefined is not passed on. */
  variables?: NodeJS.ProcessEnv;
  /** The command as the user wrote it, for the message. */
  shown?: Command;
  /** Words to put before the command. */
  prefix?: string[];
}

/** Ctrl-C reaches a build by itself, and a second signal could stop `make` before it removes a half-made file. */
const GRACE_MS = 300;

const running = new Set<ChildProcess>();
let interrupt: AbortSignal | undefined;

/** During some work, the signal ends every build of this process, as Ctrl-C in a terminal does. */
export async function endingBuildsOn<Result>(
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const end = (): void => {
    for (const { pid } of running) if (pid !== undefined) signalFamily(pid, "SIGINT");
  };
  signal.addEventListener("abort", () => setTimeout(end, GRACE_MS).unref());
  interrupt = signal;
  try {
    return await work();
  } finally {
    interrupt = undefined;
  }
}

const interrupted = (): Error => new InterruptedError("the build was interrupted");

export async function runBuildStep(
  command: Command,
  folder: string,
  options: BuildStepOptions = {},
  isRepeat = false,
): Promise<void> {
  const { variables, shown = command, prefix = [] } = options;
  const native = nativeCommand(command, folder, { ...childEnvironment(), ...variables });
  const [program, ...args] = [...prefix, ...native.command];
  checkProgram(command, folder);
  if (interrupt?.aborted) throw interrupted();
  const log = new LogBuffer();
  const child = spawn(program, args, {
    cwd: folder,
    env: native.env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk: Buffer) => log.add(chunk));
  running.add(child);
  const [code, signal] = await once(child, "close")
    .catch((error: unknown) => {
      throw new UsageError(`cannot run ${quote(command)} in ${folder}: ${causeOf(error)}`);
    })
    .finally(() => running.delete(child));
  // A script may go on after its compiler was ended, and exit with 0.
  if (signal === "SIGINT" || interrupt?.aborted) throw interrupted();
  if (code === 0) return;
  // If the terminal has closed and we are still here, seedbed runs under `nohup`.
  if (signal === "SIGHUP" && !isRepeat) return runBuildStep(command, folder, options, true);
  const how = signal === null ? `exit code ${code}` : `signal ${signal}`;
  const lines = [
    `the build failed with ${how}`,
    `${log.bytes()}`.trimEnd(),
    `The command was: ${quote(shown)}`,
  ];
  throw new UsageError(lines.filter((line) => line !== "").join("\n"));
}

/** Runs build steps in order. The error for a failed step includes the compiler's output. */
export async function build(
  steps: readonly Step[],
  root: string,
  variables: NodeJS.ProcessEnv,
): Promise<void> {
  for (const { command, folder = "." } of steps)
    await runBuildStep(command, resolve(root, folder), { variables });
}
