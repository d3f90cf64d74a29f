import { type ChildProcess, fork } from "node:child_process";
import type { Duplex } from "node:stream";
import { causeOf, MachineError } from "../../model/errors.ts";
import { compiledFile } from "../package.ts";
import { childEnvironment } from "./environment.ts";
import { onMessage, sendMessage } from "./json-lines.ts";
import { HAS_GROUPS, killGroup } from "./kill.ts";

/** A child's answer, or how it ended without giving one. */
export type Answer<Reply> = { reply: Reply } | { ended: string };

/** The message that a child sends once it can take requests. */
export const READY = "ready";

/** A socket to the child that any of its threads can use. Each message on it is one line of JSON. */
export const DIRECT_FD = 4;

/** On Windows, Ctrl-C goes to all that share a console. `fork` passes this on to `spawn`. */
const OWN_CONSOLE = { windowsHide: true };

/** A helper process of ours that answers one request at a time. */
export class HelperProcess<Request extends object, Reply> {
  /** Receives what the process writes to stdout and stderr. */
  onOutput: ((chunk: Buffer) => void) | null = null;
  /** Settles once the process and its pipes are gone. */
  readonly gone: Promise<void>;
  private readonly process: ChildProcess;

  private readonly socket: Duplex | undefined;
  private readonly ready: Promise<Answer<unknown>>;
  private waiting: ((answer: Answer<Reply>) => void) | null = null;
  private ended: string | null = null;

  /** `entry` is a compiled file, by its path from `harness/`. If `direct`, requests go to `DIRECT_FD`. */
  constructor(entry: string, args: string[], variables: NodeJS.ProcessEnv, direct = false) {
    // In a group of its own, the child does not get the terminal's Ctrl-C: the parent decides.
    const child = fork(compiledFile(entry), args, {
      detached: HAS_GROUPS,
      ...OWN_CONSOLE,
      env: { ...childEnvironment(), ...variables },
      // V8's usual four helper threads would take the cores from the cases of other job slots.
      execArgv: ["--v8-pool-size=1"],
      stdio: ["ignore", "pipe", "pipe", "ipc", direct ? "overlapped" : "ignore"],
    });
    this.process = child;
    this.socket = (child.stdio?.[DIRECT_FD] as Duplex | null | undefined)?.on("error", () => {});
    if (this.socket) onMessage<Reply>(this.socket, (reply) => this.settle({ reply }));
    this.ready = this.next();
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk: Buffer) => this.onOutput?.(chunk));
    }
    child.on("message", (reply) => this.settle({ reply: reply as Reply }));
    this.gone = new Promise((resolve) => {
      const end = (how: string): void => {
        this.ended ??= how;
        this.settle({ ended: this.ended });
        resolve();
      };
      child.on("error", (error) => end(causeOf(error)));
      child.on("exit", (code, signal) => {
        if (HAS_GROUPS && child.pid !== undefined) killGroup(child.pid);
        afterPipes(() => {
          child.stdout?.destroy();
          child.stderr?.destroy();
          this.socket?.destroy();

          end(signal === null ? `exit code ${code}` : `signal ${signal}`);
        });
      });
    });
  }

  get alive(): boolean {
    return this.ended === null && this.process.connected;
  }

  async started(): Promise<void> {
    const answer = await this.ready;
    if ("ended" in answer)
      throw new MachineError(`a worker process did not start: ${answer.ended}`);
  }

  ask(request: Request): Promise<Answer<Reply>> {
    if (this.ended !== null) return Promise.resolve({ ended: this.ended });
    // A failed send means that the child is dying, which its exit reports.
    if (this.socket) sendMessage(this.socket, request);
    else this.process.send(request, () => {});
    return this.next();
  }

  kill(): void {
    const { pid, exitCode, signalCode } = this.process;
    if (pid !== undefined && exitCode === null && signalCode === null) killGroup(pid);
  }

  /** Asks the child to end what it started, and then itself. */
  dismiss(): void {
    if (this.process.connected) this.process.disconnect();
  }

  private next(): Promise<Answer<Reply>> {
    return new Promise((resolve) => {
      this.waiting = resolve;
    });
  }

  private settle(answer: Answer<Reply>): void {
    const { waiting } = this;
    this.waiting = null;
    if (waiting !== null) afterPipes(() => waiting(answer));
  }
}

/** Waits one full turn of the event loop, in which all that the child printed before its reply is read. */
function afterPipes(action: () => void): void {
  setImmediate(() => setImmediate(action));
}
