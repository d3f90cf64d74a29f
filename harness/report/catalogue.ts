/** Lists one problem's runs for the page, and chooses those that it shows first. */

import type { BriefHeader, RunDigest, RunHistory } from "../model/digest.ts";
import { formatLimit } from "../model/units.ts";
import { hasEnoughSeeds, mostSeedsOf } from "../statistics/comparable.ts";
import type { Listing } from "../statistics/listing.ts";
import { groupBy } from "../statistics/scores.ts";
import { summariseDigest } from "../statistics/summary.ts";
import { marksOf } from "../views/apart.ts";
import { describeLimit, formatNumber } from "../views/format.ts";
import type { Catalogue, RunEntry } from "./data.ts";
import { isReal } from "./data.ts";

/** The usual limit is that of most of this many latest runs. */
const LATEST_RUNS = 10;
/** The first view has as many runs of one command as fit into this many cases, so that it loads quickly. */
const FIRST_CASES = 2000;

export interface EntryContext {
  listing: Listing;
  running: ReadonlySet<string>;
  stampOf(id: string): string;
  /** Whether a run is in the lists: a single run, or a confirmed winner of a tuning. */
  isListed(header: BriefHeader): boolean;
}

function progressMarks({ header, counts }: RunDigest, running: ReadonlySet<string>): string[] {
  const { finished, planned } = counts;
  if (finished === planned) return [];
  const state = running.has(header.id) ? "running" : "not finished";
  return [`${state}: ${formatNumber(finished)} of ${formatNumber(planned)} seeds`];
}

/** `history` has every run of one problem. The runs of sweeps and tunings are numbered apart from the others. */
export function entryMaker(
  history: RunHistory,
  context: EntryContext,
): (run: RunDigest) => RunEntry {
  const { listing, running, stampOf, isListed } = context;
  const kinds = groupBy(history.runs, ({ header }) => isListed(header));
  const numbers = new Map(
    [...kinds.values()].flatMap((runs) => runs.map((run, at) => [run, at + 1] as const)),
  );
  const mostSeeds = mostSeedsOf(kinds.get(true) ?? []);
  return (run) => {
    const { header, counts, scores } = run;
    const { id, label, note, createdAt, study } = header;
    const place = listing.places.get(run) ?? null;
    const number = numbers.get(run) ?? 0;
    const progress = progressMarks(run, running);
    const small =
      progress.length === 0 && study === undefined && !hasEnoughSeeds(scores.length, mostSeeds);
    const marks = [
      ...progress,
      ...marksOf({ header, place: place && { ...place, small } }),
      ...(progress.length === 0 && scores.length === 0 ? ["no case was judged"] : []),
      ...(isListed(header) ? [] : [`part of ${study}`]),
    ];
    return {
      id,
      number,
      shortName: isListed(header) ? `#${number}` : id,
      isWinner: study !== undefined && isListed(header),
      label,
      note,
      createdAt,
      limit: describeLimit(header),
      finished: counts.finished,
      planned: counts.planned,
      failures: counts.failures,
      mean: summariseDigest(run).mean,
      rating: place && { value: place.value, scale: place.scale, rank: place.rank },
      marks,
      stamp: stampOf(id),
    };
  };
}

/** If two limits are equally common, the contest's own is the usual one, or else the later. */
function usualLimitOf(runs: readonly RunEntry[], contestTimeMs: number | undefined): string | null {
  const sound = runs.filter(({ marks }) => marks.length === 0);
  const latest = (sound.length > 0 ? sound : runs).slice(-LATEST_RUNS).reverse();
  const isContests = (limit: string): number =>
    Number(contestTimeMs !== undefined && limit === formatLimit(contestTimeMs));
  const [usual] = [...groupBy(latest, ({ limit }) => limit)].sort(
    (a, b) => b[1].length - a[1].length || isContests(b[0]) - isContests(a[0]),
  );
  return usual?.[0] ?? null;
}

/** The newest real run against the best other one that has its seeds. The other runs of its command, and the very newest, come too. */
export function firstView(
  runs: readonly RunEntry[],
  history: RunHistory,
  listing: Listing,
): Pick<Catalogue, "usualLimit" | "best" | "twoBests" | "shown"> {
  const digests = history.runs;
  const usualLimit = usualLimitOf(runs, digests.at(-1)?.header.contestTimeMs);
  const real = runs.filter((run) => isReal(run, usualLimit));
  const merit = ({ id, rating }: RunEntry): number =>
    id === listing.best?.header.id ? 0 : (rating?.rank ?? Number.MAX_VALUE);
  const ranked = real.toReversed().sort((a, b) => merit(a) - merit(b));
  // A tuning's winner ran on seeds of its own.
  const newest = real.findLast(({ isWinner }) => !isWinner) ?? runs.at(-1);
  const byId = new Map(digests.map((run) => [run.header.id, run]));
  const seedsOf = (run: RunEntry | undefined): string[] =>
    Array.from(byId.get(run?.id ?? "")?.inputs ?? [], (input) => history.inputs.seeds[input]);
  const seeds = new Set(seedsOf(newest));
  const hasItsSeeds = (run: RunEntry): boolean =>
    hasEnoughSeeds(seedsOf(run).filter((seed) => seeds.has(seed)).length, seeds.size);
  const batch = byId.get(newest?.id ?? "")?.header.batch;
  const room = Math.min(LATEST_RUNS, Math.floor(FIRST_CASES / (newest?.planned ?? 1)));
  const fellows = digests.filter(({ header }) => header.batch === batch);
  const others = ranked.filter((run) => run !== newest);
  const baseline = others.find(hasItsSeeds) ?? others.at(0);
  const shown = [
    baseline?.id,
    ...fellows.slice(Math.max(0, fellows.length - room)).map(({ header }) => header.id),
    newest?.id,
    runs.at(-1)?.id,
  ];
  return {
    usualLimit,
    best: listing.best?.header.id ?? null,
    twoBests: listing.undecided,
    shown: [...new Set(shown.filter((id) => id !== undefined))],
  };
}
