/** A greedy solver that puts jobs with due dates on machines. Its parameters are the weights of its priority rule. */

import type { Params } from "../../contracts/index.ts";
import { declareParams } from "../../harness/model/params.ts";
import { parseSpace } from "../../harness/tuning/space.ts";
import { createRandom } from "../../solvers/search/index.ts";
import type { Tunable } from "./problems.ts";

const [JOBS, MACHINES, KINDS] = [120, 4, 12];
const defaults = { weight: 1, length: 1, slack: 0.5, change: 0.3, wait: 0.3 };

async function score(params: Params, seed: number): Promise<number> {
  const random = createRandom(seed);
  const changes = Array.from({ length: KINDS ** 2 }, (_, at) =>
    at % (KINDS + 1) === 0 ? 0 : 0.1 + random.next(),
  );
  const jobs = Array.from({ length: JOBS }, () => {
    const [start, length] = [(0.6 * JOBS * random.next()) / MACHINES, 0.3 + 1.4 * random.next()];
    const [weight, kind] = [1 + random.int(9), random.int(KINDS)];
    const worth =
      Number(params.weight) * Math.log(weight) - Number(params.length) * Math.log(length);
    return { start, length, due: start + length + 10 * random.next(), weight, kind, worth };
  });
  const machines = Array.from({ length: MACHINES }, (_, kind) => ({ free: 0, kind }));
  let lateness = 1;
  while (jobs.length > 0) {
    const machine = machines.reduce((a, b) => (b.free < a.free ? b : a));
    const priorities = jobs.map(
      ({ start, length, due, kind, worth }) =>
        worth -
        Number(params.slack) * Math.max(0, due - length - machine.free) -
        Number(params.change) * changes[machine.kind * KINDS + kind] -
        Number(params.wait) * Math.max(0, start - machine.free),
    );
    const [job] = jobs.splice(priorities.indexOf(Math.max(...priorities)), 1);
    machine.free =
      Math.max(job.start, machine.free + changes[machine.kind * KINDS + job.kind]) + job.length;
    machine.kind = job.kind;
    lateness += job.weight * Math.max(0, machine.free - job.due);
  }
  return 1e9 / lateness;
}

export const scheduling: Omit<Tunable, "sizeOf"> = {
  space: parseSpace(declareParams(defaults), [
    "weight=0..3:real",
    "length=0..3:real",
    "slack=0.01..3:log",
    "change=0.1..30:log",
    "wait=0.1..30:log",
  ]),
  defaults,
  score,
};
