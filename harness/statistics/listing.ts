import type { Run } from "../store/format.ts";
import { type Ranking, rank } from "./ranking.ts";
import { groupBy } from "./scores.ts";

/** A run's place among those of its problem and limit. */
export interface Place extends Pick<Ranking, "seeds" | "scale"> {
  rank: number;
  of: number;
  /** Its mean on that scale, from 0 to 1, against today's bests. */
  value: number;
}

/** Ranks like with like. A run that lacks some of its group's seeds has no place. */
export function placesOf(runs: readonly Run[]): Map<Run, Place> {
  const places = new Map<Run, Place>();
  const groups = groupBy(runs, ({ header: { problem, limits } }) =>
    [problem.name, problem.objective, limits.timeMs, limits.steps].join("\n"),
  );
  for (const group of groups.values()) {
    const { ranked, seeds, scale } = rank(group);
    let place = 0;
    ranked.forEach(({ run, value }, at) => {
      if (value !== ranked[at - 1]?.value) place = at + 1;
      places.set(run, { rank: place, of: ranked.length, value, seeds, scale });
    });
  }
  return places;
}
