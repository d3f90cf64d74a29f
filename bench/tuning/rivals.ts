/**
 * The real Optuna, CMA-ES and irace, in processes of their own. `RIVALS` names a folder of programs with a `python3`
 * that has optuna, scipy and cmaes, and an `Rscript` that has irace.
 *
 * A rival reads a line such as `cma BUDGET COST LUCK 20 1;r,log 0.1 5 0.8;c 0 2 1`: its set-up, and each parameter's kind,
 * bounds and default. It writes `SEED VALUE…` and reads the score, until it writes `best VALUE…`. A choice is its index.
 */

import { spawn } from "node:child_process";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Params } from "../../contracts/index.ts";
import type { Tunable } from "./problems.ts";

/** A program that answers each line with a line. */
export class Dialogue {
  private readonly child;
  private readonly lines;
  private readonly fault: string;

  constructor([program, ...args]: string[], fault: string) {
    this.child = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.fault = fault;
    for (const source of [this.child, this.child.stdin]) source.on("error", () => {});
  }

  async ask(line: string): Promise<string> {
    this.child.stdin.write(`${line}\n`);
    const { value, done } = await this.lines.next();
    if (done) throw new Error(this.fault);
    return value;
  }

  close(): void {
    this.child.stdin.end();
  }
}

export interface Rival {
  name: "cma" | "optuna" | "irace";
  /** For CMA-ES, the population and the seeds of a generation. For Optuna, the most seeds of a trial. */
  setUp: number[];
}

/** What a tuner may spend, in cases. Each new setting takes `cost` of them. */
export interface Allowance {
  cases: number;
  cost: number;
  /** The seed of the tuner's own random numbers. Repeats of one problem must differ in it. */
  luck?: number;
}

export function rivalsFor({ cases, cost }: Allowance): Rival[] {
  const isSmall = cases < 1000;
  const populations = isSmall ? [10, 20] : cost > 0 ? [10, 20] : [20, 40];
  const seeds = isSmall ? [1, 2] : cost > 0 ? [3, 8] : [1, 3];
  return [
    ...populations.flatMap((size) =>
      seeds.map((count): Rival => ({ name: "cma", setUp: [size, count] })),
    ),
    { name: "optuna", setUp: [isSmall ? 10 : 30] },
    { name: "irace", setUp: [] },
  ];
}

export class Rivals {
  private readonly running = new Map<string, Dialogue>();

  async tune({ name, setUp }: Rival, solver: Tunable, allowance: Allowance): Promise<Params> {
    const { space, defaults } = solver;
    const axes = space.map((axis) => {
      const value = defaults[axis.name];
      if ("choices" in axis) return `c 0 ${axis.choices.length - 1} ${axis.choices.indexOf(value)}`;
      return `${axis.whole ? "i" : "r"}${axis.log ? ",log" : ""} ${axis.low} ${axis.high} ${value}`;
    });
    const program = this.programOf(name);
    const { cases, cost, luck = 0 } = allowance;
    let line = [[name, cases, cost, luck, ...setUp].join(" "), ...axes].join(";");
    for (;;) {
      const [seed, ...values] = (await program.ask(line)).trim().split(" ").map(Number);
      const params = Object.fromEntries(
        space.map((axis, at) => [
          axis.name,
          "choices" in axis ? axis.choices[values[at]] : values[at],
        ]),
      );
      if (Number.isNaN(seed)) return params;
      line = String(((await solver.score(params, seed)) ?? 0) / (await solver.sizeOf(seed)));
    }
  }

  close(): void {
    for (const program of this.running.values()) program.close();
  }

  private programOf(name: Rival["name"]): Dialogue {
    const [runner, file] = name === "irace" ? ["Rscript", "rivals.R"] : ["python3", "rivals.py"];
    const program =
      this.running.get(file) ??
      new Dialogue(
        [join(process.env.RIVALS ?? "", runner), resolve("bench/tuning", file)],
        `${name} did not run. Set RIVALS to the bin folder of an environment with optuna, scipy, cmaes and r-irace`,
      );
    this.running.set(file, program);
    return program;
  }
}
