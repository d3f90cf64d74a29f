import type { Apart } from "../statistics/comparable.ts";
import type { ListedRun } from "../statistics/listing.ts";
import { groupBy, sum } from "../statistics/scores.ts";
import { plural } from "./format.ts";

const REASONS: Record<Apart, string> = {
  judge:
    "another scorer or tester (`seedbed rescore RUN` applies today's scorer; a new tester needs a new run)",
  inputs: "other inputs for the same seeds",
  seeds: "no seed in common with the rest",
  slowdown: "another --slowdown",
};

const MARKS: Record<Apart, string> = {
  judge: "other scorer or tester",
  inputs: "other inputs",
  seeds: "other seeds",
  slowdown: "at another speed",
};

/** Why a run is not ranked as an equal of the others, in a word or two for each reason. */
export function marksOf({ header, place }: Pick<ListedRun, "header" | "place">): string[] {
  return [
    header.excluded && "excluded",
    header.bestsOnly && "not ranked",
    place?.apart && MARKS[place.apart],
    place?.small && "few seeds",
  ].filter((mark) => typeof mark === "string");
}

/** Such as "3 runs with other inputs for the same seeds". */
export function describeApart(
  groups: readonly { apart: Apart | null; runs: readonly unknown[] }[],
): string {
  const byReason = groupBy(groups, ({ apart }) => apart);
  return [...byReason]
    .flatMap(([apart, own]) =>
      apart === null
        ? []
        : `${plural(sum(own.map(({ runs }) => runs.length)), "run")} with ${REASONS[apart]}`,
    )
    .join(", and ");
}
