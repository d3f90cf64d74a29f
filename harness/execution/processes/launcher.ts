import { randomUUID } from "node:crypto";
import { chunksOf, wholeFile } from "../../store/payload.ts";
import { Child } from "../child.ts";
import { Family } from "./family.ts";
import type { Exit, Launch } from "./protocol.ts";

const FOLLOW_MS = 50;

/** Passes on what is added to a file, until the function that it returns is called. */
function follow(path: string, onChunk: (chunk: Buffer) => void): () => void {
  let offset = 0;
  const read = (): void => {
    for (const chunk of chunksOf({
      path,
      offset,
      length: Math.max(0, wholeFile(path).length - offset),
    })) {
      offset += chunk.length;
      onChunk(chunk);
    }
  };
  const timer = setInterval(read, FOLLOW_MS);
  return () => {
    clearInterval(timer);
    read();
  };
}

/**
 * Runs external programs, one at a time, from a supervisor process. That keeps their clock clear
 * of seedbed's own work, and leaves somebody to end them if seedbed is killed.
 */
export class Launcher {
  private readonly name = randomUUID();
  private child: Child<Launch, Exit> | null = null;

  async launch(launch: Launch, onLog?: (chunk: Buffer) => void): Promise<Exit> {
    if (!this.child?.alive) this.child = new Child("processes/supervisor.js", [this.name]);
    const { child } = this;
    await child.started();
    const start = performance.now();
    const stopFollowing = onLog && follow(launch.stderr, onLog);
    const answer = await child.ask(launch);
    stopFollowing?.();
    if ("reply" in answer) return answer.reply;
    new Family(this.name).sweep();
    const unknown = { code: null, usage: null, sampledMb: null, outputBytes: 0, stopped: false };
    const error = `its supervisor ended with ${answer.ended}`;
    return { ...unknown, signal: null, error, timeMs: performance.now() - start };
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = null;
    child?.dismiss();
    await child?.gone;
  }
}
