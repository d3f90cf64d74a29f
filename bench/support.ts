import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** `npm run bench` runs in the repository's root. */
export const CLI: string = resolve("dist/harness/cli/main.js");

/** A figure, with the target that it is held against if it has one. */
export interface Measurement {
  what: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

export type Report = (measurement: Measurement) => void;

export async function inScratch<Result>(
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "seedbed-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a program, which must succeed, and returns its stdout. */
export function execute(folder: string, [program, ...args]: string[], input?: string): string {
  const result = spawnSync(program, args, {
    cwd: folder,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (result.status !== 0)
    throw new Error(`${program} ${args.join(" ")}: ${result.error ?? result.stderr}`);
  return result.stdout;
}

export function seedbed(...args: string[]): string[] {
  return [process.execPath, CLI, ...args];
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median wall time of each command, in ms. They take turns, so that noise hits all alike. */
export function sideBySide(folder: string, rounds: number, ...commands: string[][]): number[] {
  const times = commands.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    commands.forEach((command, place) => {
      const start = performance.now();
      execute(folder, command);
      times[place].push(performance.now() - start);
    });
  }
  return times.map(median);
}
