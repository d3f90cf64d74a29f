import type { Params } from "../../contracts/index.ts";
import { formatSolverSpec } from "../model/solver-spec.ts";
import { VERSION } from "../system/package.ts";
import type { BundledProgram } from "./bundle-program.ts";
import { commentLine } from "./languages/bundle-words.ts";

export interface BundleOrigin {
  solver: string;
  params: Params;
  /** Null if this version of the solver has not been run. */
  run: string | null;
  url?: string;
}

/** The comment that a bundle starts with. `sign` starts a comment in its language. */
export function bundleHeader({ solver, params, run, url }: BundleOrigin, sign: string): string {
  const lines = [
    `Bundled by seedbed ${VERSION}, from ${run === null ? "a solver that has no run" : `run ${run}`}.`,
    `Solver: ${formatSolverSpec(solver, params)}`,
    ...(url === undefined ? [] : [`Source: ${url}`]),
  ];
  return lines.map((line) => commentLine(sign, line)).join("");
}

export function withHeader(file: BundledProgram, origin: BundleOrigin): BundledProgram {
  const { bytes, headerAt = 0, comment } = file;
  const header = Buffer.from(bundleHeader(origin, comment));
  return {
    ...file,
    bytes: Buffer.concat([bytes.subarray(0, headerAt), header, bytes.subarray(headerAt)]),
  };
}
