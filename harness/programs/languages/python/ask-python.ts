/** Asks a Python which modules a solver imports. */

import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../system/package.ts";
import { captureNow } from "../../../system/processes/capture.ts";

export const scriptPath = (name: string): string =>
  join(PACKAGE_ROOT, "harness/programs/languages/python", name);

/** How a solver is started. */
export interface PythonCall {
  interpreter: string;
  main: string;
  folder: string;
}

export interface FoundModule {
  name: string;
  /** Null for a package that is only a folder. */
  path: string | null;
  /** Empty unless it is a package. */
  folders: string[];
  /** Whether it is found by a full path, and not from the place of the solver. */
  isFixed: boolean;
}

export interface FoundModules {
  /** Those that the judge does not have. */
  modules: FoundModule[];
  /** Further ones, which are not plain Python, each with the place that imports it. */
  lacking: Record<string, string>;
  /** The judge's packages that it imports. */
  packages: string[];
  /** The places that import a module by a name which they make. */
  computed: string[];
  /** The judge's packages of which the user has a copy of their own, and whether that is in `modules`. */
  copies: Record<string, boolean>;
}

/** With `provided` null, the judge has every installed package. With `tooLarge` null, no `copies` are looked for. Gives Python's words if it fails. */
export function findModules(
  { interpreter, main, folder }: PythonCall,
  provided: readonly string[] | null = null,
  extra: readonly string[] = [],
  tooLarge: readonly string[] | null = null,
): FoundModules | string {
  const request = JSON.stringify({ main, provided, extra, tooLarge });
  const { ok, stdout, stderr } = captureNow(
    [interpreter, "-B", scriptPath("find_modules.py"), request],
    folder,
    {},
    undefined,
    // The solver's own locale. In "C", PyPy cannot open a path that has other letters than ASCII.
    process.env.LC_ALL ?? "",
  );
  return ok ? JSON.parse(stdout) : stderr.trim() || `${interpreter} cannot be run`;
}
