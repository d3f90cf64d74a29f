/** All that a view shows: an address, with the results that it selects. */

import type { Problem } from "../../../contracts/index.ts";
import type { Run } from "../../model/run.ts";
import type { Scale } from "../../model/scale.ts";
import { SCALES } from "../../model/scale.ts";
import type { Bests } from "../../statistics/best-scores.ts";
import { scaleFor } from "../../statistics/scales.ts";
import type { Catalogue, RunData, RunEntry } from "../data.ts";
import type { Address, Query } from "./address.ts";
import { linkFrom } from "./address.ts";
import type { LoadedRun } from "./figures/bests.ts";
import { joinBests } from "./figures/bests.ts";
import { colourOf, titleOf, usualLabelOf } from "./names.ts";
import { chosenId } from "./selection.ts";

export type Rules = Omit<Problem, "generate">;

/** Its header's label is its name on the page, so that the terminal's sentences use that name. */
export interface ShownRun extends Run, Omit<RunData, "run"> {
  entry: RunEntry;
  colour: string;
}

export class Page {
  readonly address: Address;
  readonly query: Query;
  readonly catalogue: Catalogue;
  /** The runs that the view needs. In a view that compares, the first is the baseline. */
  readonly runs: ShownRun[];
  readonly bests: Bests;
  /** The run or study that the view is about. */
  readonly chosenId: string | undefined;
  /** Set for a built-in problem. */
  readonly rules: Rules | undefined;
  private readonly entries: Map<string, RunEntry>;
  private readonly usualLabel: string | undefined;

  constructor(
    address: Address,
    catalogue: Catalogue,
    loaded: readonly LoadedRun[],
    builtIn: readonly Rules[],
  ) {
    this.address = address;
    this.query = address.query;
    this.catalogue = catalogue;
    this.chosenId = chosenId(address, catalogue);
    const entries = [...loaded.flatMap(({ bests }) => bests.runs), ...catalogue.runs];
    this.entries = new Map(entries.map((entry) => [entry.id, entry]));
    this.usualLabel = usualLabelOf(catalogue.runs);
    this.runs = loaded.map(({ data: { run, ...rest } }) => {
      const entry = this.entries.get(run.header.id) as RunEntry;
      return {
        ...run,
        ...rest,
        header: { ...run.header, label: this.nameOf(entry) },
        entry,
        colour: colourOf(entry),
      };
    });
    this.bests = joinBests(loaded, catalogue.objective);
    const isBuiltIn = this.runs.some(({ header }) => header.problem.kind === "built-in");
    this.rules = isBuiltIn ? builtIn.find(({ name }) => name === catalogue.problem) : undefined;
  }

  /** The scale of the address, or else the contest's, if there is one. */
  get scale(): Scale | undefined {
    return SCALES.find((name) => name === this.query.scale) ?? this.catalogue.scale;
  }

  /** The chosen run. Undefined if it could not be loaded. */
  get focus(): ShownRun | undefined {
    return this.find(this.chosenId);
  }

  /** The scale to compare some runs on: the chosen one, unless it has no meaning for their scores. */
  scaleFor(runs: readonly Run[]): Scale | undefined {
    const scores = runs.flatMap(({ cases }) => cases.flatMap(({ score }) => score ?? []));
    return this.scale && scaleFor(this.scale, this.catalogue.objective, scores);
  }

  find(id: string | undefined): ShownRun | undefined {
    return this.runs.find(({ header }) => header.id === id);
  }

  entry(id: string | undefined): RunEntry | undefined {
    return this.entries.get(id ?? "");
  }

  titleOf(entry: RunEntry): string {
    return titleOf(entry, this.usualLabel);
  }

  nameOf(entry: RunEntry): string {
    return `${entry.shortName} “${this.titleOf(entry)}”`;
  }

  /** A sentence of the terminal's, with names in place of the ids of runs. Commands keep their ids. */
  withNames(text: string): string {
    return text.replace(/(?<!seedbed \w+ |\()\b[a-z0-9]+\b/g, (word) => {
      const entry = this.entry(word);
      return entry ? this.nameOf(entry) : word;
    });
  }

  link(changes: Query, view?: string): string {
    return linkFrom(this.address, changes, view);
  }

  caseLink({ header: { id } }: Run, seed: string, beside?: string): string {
    const own = id === this.query.base ? this.chosenId : this.query.base;
    return this.link({ of: id, seed, beside: beside ?? (own === id ? "" : own) }, "case");
  }
}
