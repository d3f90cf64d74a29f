/** Time that was spent in one function itself. `line` is its hottest line, if that is known. */
export interface HotFunction {
  name: string;
  /** Null for the engine's own work, such as the garbage collector. */
  file: string | null;
  line: number | null;
  selfMs: number;
  share: number;
}

export const HOTTEST = 15;

export interface SavedProfile {
  run: string;
  label: string;
  file: string;
  functions: HotFunction[];
}
