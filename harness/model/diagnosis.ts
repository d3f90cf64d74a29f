export interface SourcePlace {
  file: string;
  line: number;
  function: string | null;
}

/** One fault that a debugging build has reported. */
export interface Diagnosis {
  cause: string;
  /** The calls that led to it, the innermost first. */
  places: SourcePlace[];
  stackOverflow: boolean;
  /** False if the program went on. */
  fatal: boolean;
}
