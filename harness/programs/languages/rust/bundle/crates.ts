/** Asks cargo which crates a program is built from, and with which features. */

import { dirname, resolve } from "node:path";
import { UsageError } from "../../../../model/errors.ts";
import { captureNow } from "../../../../system/processes/capture.ts";
import type { RustBuild } from "../build.ts";
import { flagValues } from "../build.ts";
import type { Package } from "../cargo.ts";

export interface Crate {
  /** As its own code would call it. */
  name: string;
  root: string;
  features: string[];
  /** Those that it can name, by these names. */
  uses: Map<string, Crate>;
  isMacro: boolean;
  edition: string;
  /** Unset if rustc builds it without cargo. */
  package?: { name: string; version: string; folder: string; isPublished: boolean };
}

interface Metadata {
  packages: Package[];
  resolve: {
    nodes: {
      id: string;
      deps: { name: string; pkg: string; dep_kinds: { kind: string | null }[] }[];
    }[];
  };
}

/** Cargo calls it so, also when it asks a mirror. */
const CRATES_IO = "registry+https://github.com/rust-lang/crates.io-index";

export const hostOf = (folder: string): string =>
  /^host: (\S+)/m.exec(captureNow(["rustc", "-vV"], folder).stdout)?.[1] ?? "";

function ask({ call, manifest = "" }: RustBuild, words: string[]): string {
  const { command, folder } = call;
  const settings = [
    ...(command.some((word) => /^--(offline|frozen)$/.test(word)) ? ["--offline"] : []),
    ...flagValues(command, "--config").flatMap((value) => ["--config", value]),
  ];
  const { ok, stdout, stderr } = captureNow(
    ["cargo", ...words, "--manifest-path", manifest, ...settings],
    folder,
  );
  if (!ok) throw new UsageError(`cargo ${words[0]} has failed:\n${stderr.trim()}`);
  return stdout;
}

/**
 * The features of each package, by its name and version; the program's own comes first. `cargo metadata` would
 * add those that tests and the other members of a workspace need.
 */
function featuresWith(build: RustBuild, flags: string[]): Map<string, string[]> {
  const form = [
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    "--color=never",
    "--format={f}|{p}",
  ];
  const lines = ask(build, ["tree", ...form, ...flags]).matchAll(/^(.*?)\|(\S+) v(\S+)/gm);
  return new Map(
    [...lines].map(([, features, name, version]) => [
      `${name} ${version}`,
      features.split(",").filter(Boolean),
    ]),
  );
}

function withUses(
  program: Crate,
  build: RustBuild,
  flags: string[],
  features: Map<string, string[]>,
): Crate {
  const platform = `--filter-platform=${hostOf(build.call.folder)}`;
  const { packages, resolve: graph }: Metadata = JSON.parse(
    ask(build, ["metadata", "--format-version=1", platform, ...flags]),
  );
  const libraries = new Map<string, Crate>();
  const partsOf = ({
    id,
    name,
    version,
    source,
    manifest_path,
  }: Package): Pick<Crate, "features" | "uses" | "package"> => {
    const uses = (graph.nodes.find((node) => node.id === id)?.deps ?? []).flatMap((each) => {
      const library = each.dep_kinds.some(({ kind }) => kind === null) && libraryOf(each.pkg);
      return library ? [[each.name, library] as const] : [];
    });
    return {
      features: features.get(`${name} ${version}`) ?? [],
      uses: new Map(uses),
      package: { name, version, folder: dirname(manifest_path), isPublished: source === CRATES_IO },
    };
  };
  const libraryOf = (id: string): Crate | undefined => {
    const owner = packages.find((each) => each.id === id);
    const target = owner?.targets.find(({ kind }) =>
      kind.some((word) => /lib$|^proc-macro$/.test(word)),
    );
    if (owner && target && !libraries.has(id))
      libraries.set(id, {
        name: target.name.replaceAll("-", "_"),
        root: resolve(target.src_path),
        edition: target.edition,
        isMacro: target.kind.includes("proc-macro"),
        ...partsOf(owner),
      });
    return libraries.get(id);
  };
  const own = packages.find(({ manifest_path }) => manifest_path === build.manifest) as Package;
  const [parts, library] = [partsOf(own), libraryOf(own.id)];
  if (library !== undefined) parts.uses.set(library.name, library);
  return { ...program, ...parts };
}

/** The program's crate as the build has it, but for the features that are left out. Those are returned too. */
export function programCrate(
  build: RustBuild,
  isLeftOut: (feature: string) => boolean,
): { program: Crate; leftOut: string[] } {
  const { main, manifest, call } = build;
  const program: Crate = {
    name: "main",
    root: main,
    features: [],
    uses: new Map(),
    isMacro: false,
    edition: build.edition,
  };
  if (manifest === undefined) return { program, leftOut: [] };
  const given = [
    ...call.command.filter((word) => /^--(all|no-default)-features$/.test(word)),
    ...flagValues(call.command, "--features", "-F").map((value) => `--features=${value}`),
  ];
  const features = featuresWith(build, given);
  const [all] = features.values();
  const leftOut = all.filter(isLeftOut);
  if (leftOut.length === 0) return { program: withUses(program, build, given, features), leftOut };
  const others = all.filter((name) => name !== "default" && !leftOut.includes(name));
  const flags = ["--no-default-features", `--features=${others.join()}`];
  return { program: withUses(program, build, flags, featuresWith(build, flags)), leftOut };
}
