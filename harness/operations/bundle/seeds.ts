/** The seeds on which a bundle is checked. */

import { judged } from "../../model/counted-cases.ts";
import type { Run } from "../../model/run.ts";
import type { NewRunOptions } from "../../options/shared.ts";
import { chooseSeeds, seedsAtHand } from "../../workspace/choose-inputs/seeds.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** For the real clock, and for statistics. */
const [SEEDS, SEEDS_COMPARED] = [10, 30];

/** The first seeds of the run, with its slowest among them; and those that its version has failed, under any limits. */
export async function seedsToRun(
  workspace: Workspace<NewRunOptions>,
  run: Run | null,
  failed: readonly string[],
): Promise<string[]> {
  const { seeds } = workspace.options;
  if (seeds !== undefined) return chooseSeeds(workspace, seeds);
  const cases = run === null ? [] : judged(run);
  const slowest = cases.toSorted((a, b) => (b.timeMs ?? 0) - (a.timeMs ?? 0)).slice(0, 1);
  const chosen = [...new Set([...slowest, ...cases])].slice(0, SEEDS);
  const own = cases.filter((record) => chosen.includes(record)).map(({ seed }) => seed);
  const first = own.length > 0 ? own : (await chooseSeeds(workspace, undefined)).slice(0, SEEDS);
  return [...new Set([...first, ...failed.slice(0, SEEDS)])];
}

/** All of `first`, and as many more as statistics need. Those of `next` are taken before any others. */
export async function seedsToCompare(
  workspace: Workspace<NewRunOptions>,
  first: readonly string[],
  next: Iterable<string>,
): Promise<string[]> {
  const all = new Set([
    ...first,
    ...next,
    ...(await seedsAtHand(workspace, `1-${SEEDS_COMPARED}`)),
  ]);
  return [...all].slice(0, Math.max(first.length, SEEDS_COMPARED));
}
