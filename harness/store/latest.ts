import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { seedFileName } from "../config/seeds.ts";
import { type Payload, writePayload } from "./payload.ts";

/** For each solver of a command. A file for each of 100,000 cases would cost more than the cases. */
const MAX_FILES = 1000;
const MAX_NAME = 80;

/** `latest/<solver>/<seed>.txt`: copies of the newest outputs, to paste into a visualiser. */
export class LatestOutputs {
  private readonly results: string;
  private readonly solvers = new Map<string, { folder: string; files: number }>();

  constructor(results: string) {
    this.results = results;
  }

  keep(label: string, seed: string, output: Payload | null): void {
    try {
      const solver = this.solvers.get(label) ?? this.open(label);
      if (solver.files++ >= MAX_FILES) return;
      const path = join(solver.folder, seedFileName(seed));
      if (output === null) rmSync(path, { force: true });
      else writePayload(path, output);
    } catch {
      // The journal has the output already, and a lost copy is no reason to stop a run.
    }
  }

  private open(label: string): { folder: string; files: number } {
    const name = label
      .replace(/[^\p{L}\p{N}.=,-]+/gu, "_")
      .replace(/^[._]+/, "")
      .slice(0, MAX_NAME);
    const solver = { folder: join(this.results, "latest", name), files: 0 };
    mkdirSync(solver.folder, { recursive: true });
    this.solvers.set(label, solver);
    return solver;
  }
}
