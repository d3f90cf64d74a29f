/** What the page can ask for, and what it gets. A server and a file answer alike. */

import type { Objective, Params, Trace, Traces } from "../../contracts/index.ts";
import type { CaseCounts } from "../model/digest.ts";
import type { Run } from "../model/run.ts";
import type { Scale } from "../model/scale.ts";
import type { Conclusion } from "../statistics/findings.ts";
import type { TwoBests } from "../statistics/listing.ts";
import type { MetricSummary } from "../statistics/metrics.ts";
import type { Effect } from "../tuning/effects.ts";

/** History lists this many runs at a time. */
export const HISTORY_ROWS = 20;

/** What is needed to name and to list a run. There may be thousands. */
export interface RunEntry extends Pick<CaseCounts, "finished" | "planned" | "failures"> {
  id: string;
  /** Its place among the runs of its problem, from 1. It decides the run's colour. */
  number: number;
  /** `#` and its number; or its id, if it is only a part of a sweep or a tuning. */
  shortName: string;
  /** Whether it is the run that confirmed a tuning's winner. */
  isWinner: boolean;
  label: string;
  note: string | null;
  createdAt: string;
  limit: string;
  mean: number | null;
  /** As in `seedbed list`. */
  rating: { value: number; scale: Scale; rank: number } | null;
  /** Why it is not an equal of the other runs with its limit. */
  marks: string[];
  /** It changes whenever the run does. */
  stamp: string;
}

export interface StudyEntry {
  id: string;
  kind: "sweep" | "tune";
  label: string;
  note: string | null;
  createdAt: string;
  seeds: string;
  /** It changes whenever the study does. */
  stamp: string;
}

/** One problem's runs and studies, oldest first. */
export interface Catalogue {
  /** Null if there is no run at all. */
  problem: string | null;
  problems: string[];
  objective: Objective;
  /** The contest's scale, or that of `--scale`, if there is one. */
  scale?: Scale;
  runs: RunEntry[];
  studies: StudyEntry[];
  /** The ids of the studies' runs, which can be opened but are not listed. */
  studyRuns: string[];
  /** The limit of most of the latest runs. */
  usualLimit: string | null;
  /** The run that `best` stands for. */
  best: string | null;
  /** Set in its place if the scales disagree. */
  twoBests?: TwoBests;
  /** The runs that are shown at first. The first is the baseline. */
  shown: string[];
  /** Whether the config names a web visualiser for this problem. */
  hasWebVisualiser: boolean;
  /** Why the config is not used. */
  configFault?: string;
}

export interface RunData {
  /** Without what `CaseDetail` holds. */
  run: Run;
  /** By seed, the best score over time: for those of its first cases that passed. */
  traces: Record<string, Trace>;
  inputNames: string[];
  solverMetrics: MetricSummary[];
}

/** The best stored score on each of a run's seeds. */
export interface BestsData {
  /** The run itself, and then the other runs that have a best score. */
  runs: RunEntry[];
  seeds: Record<string, [score: number, placeInRuns: number, rest?: number]>;
}

/** A run against an earlier one. */
export interface ChangeData {
  from: string;
  edits: string;
  conclusion: Conclusion;
  /** What that gained, and on how many seeds. */
  figures: string;
}

export interface SweepData {
  kind: "sweep";
  complete: boolean;
  matrices: {
    title: string;
    limits: string[];
    /** `merit` is from 0, for the worst cell of the matrix, to 1. */
    rows: { setting: string; cells: { text: string; merit: number | null }[] }[];
    recommendations: string[];
  }[];
  lines: string[];
}

export interface TuningData {
  kind: "tune";
  complete: boolean;
  scale: Scale;
  sentence: string;
  lines: string[];
  /** Null unless it is confirmed. */
  winner: Params | null;
  defaults: Params;
  leaders: string[][];
  /** One for each setting, in the order in which they were first tried. `gain` is null for one that was dropped. */
  candidates: { setting: string; gain: number | null; role: "defaults" | "winner" | null }[];
  effects: (Effect & { isLog: boolean; isChoice: boolean; caption: string })[];
  splitCode: string | null;
}

/** What is known of a case beyond its line in the journal. */
export interface CaseDetail {
  input: string | null;
  output: string | null;
  /** Why `output` is null. */
  noOutput?: string;
  log: string;
  trace?: Trace;
  traces: Traces;
  /** Whether the solver wrote into `SEEDBED_FILES`. */
  hasFiles: boolean;
}

/** One picture of the solver's, or those whose names differ only in their numbers. */
export interface PictureSeries {
  /** The name, with `#` for each number. */
  key: string;
  /** Set for HTML files, whose scripts must run anew for each frame. */
  isPage: boolean;
  frames: { name: string; html: string }[];
}

export interface FilesData {
  series: PictureSeries[];
  /** The names of the files that are not shown. */
  others: string[];
  leftOut: number;
}

/** Neither is set if the problem has no visualiser. */
export interface PictureData {
  html?: string;
  fault?: string;
}

type NoQuery = Record<never, string>;

export interface Questions {
  stamp: [query: NoQuery, answer: string];
  /** The name of the problem to show if the address has none. Empty if there is no run. */
  problem: [NoQuery, string];
  catalogue: [{ problem: string }, Catalogue];
  run: [{ run: string }, RunData];
  bests: [{ run: string }, BestsData];
  /** By run, against the run before. Block 0 is the oldest `HISTORY_ROWS` runs. */
  changes: [{ problem: string; block: string }, Record<string, ChangeData | undefined>];
  /** Null if the file is lost, too large or not text. */
  source: [{ hash: string }, string | null];
  study: [{ study: string }, SweepData | TuningData];
  case: [{ run: string; seed: string }, CaseDetail];
  picture: [{ run: string; seed: string }, PictureData];
  files: [{ run: string; seed: string }, FilesData];
  /** The address of its page. */
  webVisualiser: [NoQuery, string];
}

export type Topic = keyof Questions;
export type QueryOf<Name extends Topic> = Questions[Name][0];
export type AnswerOf<Name extends Topic> = Questions[Name][1];

export const ANSWERS_PATH = "/page/";

export function pathOf<Name extends Topic>(topic: Name, query: QueryOf<Name>): string {
  const search = new URLSearchParams(query);
  search.sort();
  return `${ANSWERS_PATH}${topic}?${search}`;
}

/** Whether a run is finished, and can be ranked with the usual runs. */
export function isReal({ marks, limit }: RunEntry, usualLimit: string | null): boolean {
  return marks.length === 0 && limit === usualLimit;
}
