import type { ParamValue } from "../../contracts/index.ts";

export const CONSTANT_KINDS = ["whole", "real", "boolean", "string"] as const;
export type ConstantKind = (typeof CONSTANT_KINDS)[number];

/** A constant with a `@tune` comment, which makes it a parameter. */
export interface MarkedConstant {
  name: string;
  kind: ConstantKind;
  /** The value in the source. */
  value: ParamValue;
  /** What follows `@tune`, such as `1..1000:log` or `a,b`. */
  range?: string;
  /** The values that its type can hold, where that is a real limit. */
  min?: number;
  max?: number;
  /** From the program's root. */
  file: string;
  line: number;
}

/** The marked constants of a built program. */
export interface ProgramConstants {
  marked: MarkedConstant[];
  /** For a setting: the solver's own versions of the files that differ in it. */
  originals: Record<string, string>;
  /** For each file with marks: a hash of its text without the marked values. */
  withoutValues?: Record<string, string>;
}
