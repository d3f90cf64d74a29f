import type { Objective } from "../../contracts/index.ts";
import type { Scale } from "./scale.ts";

export interface Rules {
  objective?: Objective;
  scale?: Scale;
  timeLimitMs?: number;
  memoryLimitMb?: number;
}

export type RuleName = keyof Rules;

export interface Question {
  /** The option that would have answered it, or `argument` for one that the scorer takes. */
  rule: RuleName | "argument";
  text: string;
  /** Why an answer cannot be used; null if it can. */
  faultOf(answer: string): string | null;
}

/** Returns what a person would type, such as `min` or `3s`. An empty answer leaves the rule unknown. */
export type OnQuestion = (question: Question) => string | undefined | Promise<string | undefined>;
