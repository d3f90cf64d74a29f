import type { VNode } from "preact";
import { describeTwoBests } from "../../../views/scale.ts";
import type { Page } from "../page.ts";
import { Sentence } from "./basics.tsx";

/** The run that `best` stands for in the terminal. */
export function BestRun({ page }: { page: Page }): VNode | null {
  const { best, twoBests } = page.catalogue;
  if (twoBests !== undefined) return <Sentence text={page.withNames(describeTwoBests(twoBests))} />;
  const entry = page.entry(best ?? undefined);
  return entry ? (
    <Sentence text={`The best run is ${page.nameOf(entry)}. Its id is ${entry.id}.`} />
  ) : null;
}
