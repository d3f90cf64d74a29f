import { useLayoutEffect, useRef } from "preact/hooks";
import type { Address } from "./address.ts";
import { linkFrom } from "./address.ts";
import type { LoadedRun } from "./figures/bests.ts";
import type { Rules } from "./page.ts";
import { Page } from "./page.ts";
import { neededIds, pinned } from "./selection.ts";
import { isWaiting, useAnswer, useAnswers } from "./use-answers.ts";

export interface Opened {
  /** Null until the first one has loaded. */
  page: Page | null;
  /** What the address names, but the page cannot show. */
  faults: string[];
  /** Whether `page` is still that of an earlier address. */
  isOld: boolean;
}

/** Loads what an address needs. Until all of it is there, the page stays whole as it was. */
export function usePage(given: Address, builtIn: readonly Rules[]): Opened {
  const last = useRef<Omit<Opened, "isOld">>({ page: null, faults: [] });
  const usual = useAnswer("problem", given.query.problem === undefined ? {} : null);
  const wanted = given.query.problem ?? usual.value;
  const listed = useAnswer("catalogue", wanted === undefined ? null : { problem: wanted });
  const catalogue = listed.value;
  const address = catalogue ? pinned(given, catalogue) : given;
  const [before, after] = [given, address].map((each) => linkFrom(each, {}));
  useLayoutEffect(() => {
    if (before !== after) history.replaceState(history.state, "", after);
  }, [before, after]);

  const queries = (catalogue?.runs.length ? neededIds(address, catalogue) : []).map((run) => ({
    run,
  }));
  const runs = useAnswers(
    "run",
    queries,
    ({ run }) => catalogue?.runs.find(({ id }) => id === run)?.stamp,
  );
  const bests = useAnswers("bests", queries);
  if (catalogue === undefined && listed.fault !== undefined)
    return { page: null, faults: [`Cannot show the problem: ${listed.fault}`], isOld: false };
  if (catalogue === undefined || [...runs, ...bests].some(isWaiting))
    return { ...last.current, isOld: true };

  const [loaded, faults]: [LoadedRun[], string[]] = [[], []];
  queries.forEach(({ run }, at) => {
    const [data, own] = [runs[at].value, bests[at].value];
    const problem = data?.run.header.problem.name;
    if (data === undefined || own === undefined)
      faults.push(`Cannot show run ${run}: ${runs[at].fault ?? bests[at].fault}`);
    else if (problem !== catalogue.problem)
      faults.push(`Run ${run} is not shown, because it is of ${problem}.`);
    else loaded.push({ data, bests: own });
  });
  last.current = { page: new Page(address, catalogue, loaded, builtIn), faults };
  return { ...last.current, isOld: false };
}
