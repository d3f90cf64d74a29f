/** Which runs an address stands for. */

import type { Catalogue } from "../data.ts";
import { isReal } from "../data.ts";
import type { Address, Query } from "./address.ts";

/** Of the runs that were made since the runs were chosen, this many real ones are shown too, and the very newest. */
const NEW_RUNS = 5;

/** The keys whose values are ids. */
const ID_KEYS = ["base", "runs", "run", "of", "beside", "only", "to", "from", "study", "pin"];

export const COMPARING_VIEWS = ["overview", "charts", "cases"];

/** The query without the ids of what is not stored. */
function storedOnly(query: Query, { runs, studies, studyRuns }: Catalogue): Query {
  const stored = new Set([...[...runs, ...studies].map(({ id }) => id), ...studyRuns]);
  const kept = Object.entries(query).map(([key, value = ""]) => [
    key,
    ID_KEYS.includes(key) ? `${value.split(",").filter((id) => stored.has(id))}` : value,
  ]);
  return Object.fromEntries(kept.filter(([, value]) => value !== ""));
}

/**
 * Writes every default that depends on the results into the address, so that new results do not change it.
 * `after` is the newest run at the time when `runs` was chosen. `pin` is what the view chose when it was opened.
 */
export function pinned(given: Address, catalogue: Catalogue): Address {
  const { problem, runs, studies, shown } = catalogue;
  if (runs.length + studies.length === 0) return given;
  const view = given.view || (runs.length === 0 ? "studies" : "overview");
  // An address with `after` was right once, so an unknown id in it was deleted. In any other, it is a mistake to report.
  const stored = storedOnly(given.query, catalogue);
  const isTyped = given.query.after === undefined && given.query.pin === undefined;
  const isWrong = isTyped && ID_KEYS.some((key) => stored[key] !== given.query[key]);
  const own = isWrong ? given.query : stored;
  const ids = own.runs?.split(",") ?? shown;
  const query = {
    problem: problem ?? undefined,
    base: ids.at(0),
    runs: ids.join() || undefined,
    ...own,
  };
  if (isWrong) return { view, query };
  const after = (runs.find(({ id }) => id === own.after) ?? runs.at(-1))?.id;
  const pin = own.pin ?? newestChoice({ view, query: { ...query, after } }, catalogue);
  return { view, query: { ...query, after, pin } };
}

/** The baseline, the ticked runs, and those that were made since. */
function tickedIds({ query }: Address, { runs, usualLimit }: Catalogue): string[] {
  const later = runs.slice(runs.findIndex(({ id }) => id === query.after) + 1 || runs.length);
  const real = later.filter((run) => isReal(run, usualLimit)).slice(-NEW_RUNS);
  const batch = later
    .filter(({ createdAt }) => createdAt === later.at(-1)?.createdAt)
    .slice(-NEW_RUNS);
  return distinct([
    query.base,
    ...(query.runs?.split(",") ?? []),
    ...later.filter((run) => real.includes(run) || batch.includes(run)).map(({ id }) => id),
  ]);
}

const distinct = (ids: readonly (string | undefined)[]): string[] => [
  ...new Set(ids.filter((id) => id !== undefined)),
];

/** What a view would choose if it were opened now. */
export function newestChoice(address: Address, catalogue: Catalogue): string | undefined {
  const { runs, studies, usualLimit } = catalogue;
  if (address.view === "overview") return undefined;
  if (address.view === "history") return runs.at(-1)?.id;
  if (address.view === "studies") return studies.at(-1)?.id;
  const [baseline, ...others] = tickedIds(address, catalogue);
  const real = runs.findLast(
    (run) => others.includes(run.id) && isReal(run, usualLimit) && !run.isWinner,
  );
  return real?.id ?? others.at(-1) ?? baseline;
}

/** The run or study that a view is about. In a view that compares, it is the baseline only if there is no other. */
export function chosenId(address: Address, catalogue: Catalogue): string | undefined {
  const { view, query } = address;
  const own = { history: query.to, studies: query.study, case: query.of ?? query.run };
  const ids = distinct([
    Object.hasOwn(own, view) ? own[view as keyof typeof own] : query.run,
    query.pin,
    newestChoice(address, catalogue),
  ]);
  return ids.find((id) => id !== query.base || !COMPARING_VIEWS.includes(view)) ?? ids.at(0);
}

/** The second run of a case. */
export function besideId(address: Address, catalogue: Catalogue): string | undefined {
  const { beside, base, pin } = address.query;
  const chosen = chosenId(address, catalogue);
  return beside ?? [base, pin].find((id) => id !== chosen);
}

/** The runs whose cases a view needs. In a view that compares, the first is the baseline. */
export function neededIds(address: Address, catalogue: Catalogue): string[] {
  const { view } = address;
  const chosen = chosenId(address, catalogue);
  if (COMPARING_VIEWS.includes(view)) return distinct([...tickedIds(address, catalogue), chosen]);
  if (view === "case") return distinct([chosen, besideId(address, catalogue)]);
  return distinct(view === "weak" ? [chosen] : []);
}

/** The change of address that shows exactly these runs, and those that are made later. */
export function showing(ids: readonly string[], { query }: Address, { runs }: Catalogue): Query {
  const [run, only] = [query.run, query.only].map((chosen) => ids.find((id) => id === chosen));
  return { base: ids[0], runs: ids.join(), after: runs.at(-1)?.id, run, only, pin: "", page: "" };
}
