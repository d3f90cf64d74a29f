import type { Objective } from "../contracts/index.ts";
import type { CaseRecord } from "../harness/model/case.ts";
import type { Run, RunHeader } from "../harness/model/run.ts";
import type { Score } from "../harness/statistics/scores.ts";

/** A run in memory with these scores on the seeds from 0. Its header has only what the statistics read. */
export function simulatedRun(index: number, objective: Objective, scores: readonly Score[]): Run {
  const header = {
    id: `run${index}`,
    solver: `solver${index}`,
    program: { kind: "imported", file: "" },
    machine: { cpu: "" },
    resumes: [] as RunHeader["resumes"],
    createdAt: new Date(1000 * index).toISOString(),
    problem: { kind: "built-in", name: "simulated", objective },
    limits: { timeMs: 1000, memoryMb: 256, outputMb: 128, steps: null },
  } as RunHeader;
  const cases = scores.map(
    (score, seed): CaseRecord => ({
      seed: String(seed),
      verdict: score === null ? "RE" : "OK",
      score,
      timeMs: 1,
      cpuMs: null,
      memoryMb: null,
      metrics: {},
      message: null,
      inputHash: "",
    }),
  );
  return { header, cases, pending: [] };
}
