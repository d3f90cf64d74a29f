import type { RunDigest } from "../model/digest.ts";
import type { OptionsOf } from "../options/commands.ts";
import { COMMANDS } from "../options/commands.ts";
import type { Listing, RunList } from "../statistics/listing.ts";
import { listingOf } from "../statistics/listing.ts";
import { groupBy } from "../statistics/scores.ts";
import { summariseDigest } from "../statistics/summary.ts";
import { readStudy } from "../store/studies.ts";
import { contendersIn } from "../workspace/name-runs/contenders.ts";
import { historyIn, scaleIn, scopeOf } from "../workspace/name-runs/scope.ts";
import { inWorkspace } from "../workspace/open.ts";

export type ListOptions = OptionsOf<"list">;

/** `seedbed list`: every stored run with its summary and its rank, and the sweeps and tunings. */
export function list(given: ListOptions = {}): Promise<RunList> {
  return inWorkspace(COMMANDS.list, given, async (workspace) => {
    const { store, options } = workspace;
    const scope = await scopeOf(workspace);
    const history = historyIn(store, scope);
    const studies = [...groupBy(history.runs, ({ header }) => header.study)].flatMap(
      ([id, runs]) => {
        const study = id === undefined ? null : readStudy(store, id);
        return study === null ? [] : { study, runs: runs.length };
      },
    );
    const folded = new Set(options.all ? [] : studies.map(({ study }) => study.id));
    const isListed = ({ header }: RunDigest): boolean => !folded.has(header.study ?? "");
    const scales: RunList["scales"] = Object.create(null);
    const undecided: RunList["undecided"] = Object.create(null);
    const winners = new Set<string>();
    const listings = new Map<string, Listing>();
    for (const [name, own] of groupBy(history.runs, ({ header }) => header.problem.name)) {
      scales[name] = scaleIn(history, scope, name);
      const contenders = contendersIn(store, { ...history, runs: own }, scales[name]);
      const contending = new Set(contenders.runs);
      const runs = own.filter((run) => isListed(run) || contending.has(run));
      const listing = listingOf({ ...contenders, runs }, scales[name], contenders, isListed);
      for (const id of contenders.winners?.keys() ?? []) winners.add(id);
      listings.set(name, listing);
      undecided[name] = listing.undecided;
    }
    const runs = history.runs.flatMap((run) => {
      const { places, best } = listings.get(run.header.problem.name) as Listing;
      // A tuning's winner gets a row of its own while it is the best.
      const isWinner = run === best && winners.has(run.header.id);
      if (!isListed(run) && !isWinner) return [];
      const place = places.get(run) ?? null;
      return { header: run.header, summary: summariseDigest(run), place, best: run === best };
    });
    return { runs, studies, scales, undecided };
  });
}
