/** How a contest site builds and runs a submission. */

const SITE_NAMES = ["atcoder", "topcoder"] as const;
export type SiteName = (typeof SITE_NAMES)[number];
/** What a config may say. With "none", no site is imitated, whatever the tools show. */
export const SITE_CHOICES = [...SITE_NAMES, "none"] as const;
export type SiteChoice = (typeof SITE_CHOICES)[number];

export interface SiteCpp {
  gcc: string;
  /** Without the macros. */
  flags: string[];
  macros: string[];
  /** Match the names of its headers, beside the standard ones. */
  headers: RegExp[];
  /** Matches the names after `-l`. */
  libraries: RegExp;
}

export interface SiteRust {
  rustc: string;
  edition: string;
  lto: boolean;
  cfg: string[];
  /** By their names in the registry: the version, and then the features that are on beside the default ones. */
  crates: Record<string, [version: string, ...features: string[]]>;
}

export interface SitePython {
  version: string;
  flags: string[];
  /** As they are imported. */
  packages: string[];
  /** If set, the file is run once before the cases, with these arguments and no input. */
  firstRun?: string[];
}

export interface Site {
  name: SiteName;
  title: string;
  /** Where these facts are from, and the month that they are of. */
  source: string;
  date: string;
  /** Null if none is stated. */
  sizeLimitKb: number | null;
  variables: Record<string, string>;
  cpp: SiteCpp;
  rust: SiteRust;
  python: SitePython;
  pypy?: SitePython;
  /** The languages that seedbed can bundle, and the site does not take. */
  refused: string[];
}
