/** Makes one file of a Rust solver. */

import { UsageError } from "../../../../model/errors.ts";
import { sourceComment } from "../../bundle-words.ts";
import type { BundleRequest, SingleFile } from "../../single-file.ts";
import type { Variables } from "../../solver-code.ts";
import { codeOnly } from "../../source-text.ts";
import type { RustBuild } from "../build.ts";
import { COMMENT_OR_STRING, filesOfCrate } from "../modules.ts";
import { aloneBy } from "./alone.ts";
import type { Place } from "./as-module.ts";
import { asModule, CRATES, exportedMacros, withCratePaths } from "./as-module.ts";
import { liveCode } from "./conditions.ts";
import { crateText, stringOf } from "./crate-text.ts";
import type { Crate } from "./crates.ts";
import { programCrate } from "./crates.ts";
import { ownSettings } from "./own-settings.ts";
import { withoutUnusedModules } from "./unused-modules.ts";

const asOption = (feature: string): string => `feature="${feature}"`;
const describeFeature = (feature: string): string => `the feature ${feature}`;
const describeCfg = (option: string): string => `--cfg ${option}`;

function withVariablesSet(text: string, variables: Variables): string {
  const calls = Object.entries(variables).map(
    ([name, value]) => `std::env::set_var("${name}", ${stringOf(value)});`,
  );
  const main = /^(pub )?fn main\s*\([^{]*\{/m.exec(codeOnly(text, COMMENT_OR_STRING));
  if (calls.length === 0 || main === null) return text;
  const at = main.index + main[0].length;
  return `${text.slice(0, at)}\n    #[allow(unused_unsafe)]\n    unsafe { ${calls.join(" ")} }${text.slice(at)}`;
}

/** The crates that some code names, by those names. */
function cratesNamed({ uses }: Crate, text: string): [string, Crate][] {
  const code = liveCode(text);
  return [...uses].filter(([name]) =>
    new RegExp(String.raw`(?<![\w.]|\w::)${name}\s*::|\b(use|crate)\s+${name}\b`).test(code),
  );
}

/** A crate of the user's own is inlined even if the site has one of that name, and so is a crate that uses it. */
function isLeftToJudge(crate: Crate, { site }: BundleRequest): boolean {
  const needed = new Set([crate]);
  for (const { uses } of needed) for (const used of uses.values()) needed.add(used);
  const isThere = site === null || Object.hasOwn(site.rust.crates, crate.package?.name ?? "");
  return isThere && [...needed].every((each) => each.package?.isPublished);
}

/** The text of each crate that may have to be inlined, the program's first. */
function gather(
  program: Crate,
  cfg: readonly string[],
  request: BundleRequest,
  read: Set<string>,
  files: readonly string[],
): Map<Crate, string> {
  const texts = new Map<Crate, string>([[program, ""]]);
  for (const crate of texts.keys()) {
    const text = crateText(
      crate.root,
      [...cfg, ...crate.features.map(asOption)],
      request,
      read,
      files,
    );
    texts.set(crate, text);
    for (const [, used] of cratesNamed(crate, text))
      if (!isLeftToJudge(used, request) && !used.isMacro && !texts.has(used)) texts.set(used, "");
  }
  return texts;
}

/** The crates that are named and not inlined, by the names that they are used with. */
function othersIn(texts: ReadonlyMap<Crate, string>): Map<string, Crate> {
  return new Map(
    [...texts]
      .flatMap(([crate, text]) => cratesNamed(crate, text))
      .filter(([, used]) => !texts.has(used)),
  );
}

/** Why the texts cannot be one file. */
function obstacleIn(texts: ReadonlyMap<Crate, string>, request: BundleRequest): string | undefined {
  const { site } = request;
  const macros = [...othersIn(texts).values()].find((crate) => !isLeftToJudge(crate, request));
  if (macros !== undefined)
    return `the crate ${macros.package?.name} has procedural macros, so it cannot be inlined${site === null ? "" : `; and ${site.title} does not have ${Object.hasOwn(site.rust.crates, macros.package?.name ?? "") ? "your copy of it" : "it"}`}`;
  const [generated] =
    [...texts].find(([, text]) =>
      [...text.matchAll(/env!\s*\(\s*"OUT_DIR"/g)].some(
        ({ index }) => liveCode(text)[index] === "e",
      ),
    ) ?? [];
  return (
    generated &&
    `the crate ${generated.package?.name} has code that its build script writes, which cannot be inlined`
  );
}

/** The program's text, and then each library as a module. */
function asModules(texts: ReadonlyMap<Crate, string>, request: BundleRequest): string[] {
  const [program, ...libraries] = texts.keys();
  const nameOf = (crate: Crate): string =>
    crate.name + (libraries.filter(({ name }) => name === crate.name).indexOf(crate) || "");
  const places = new Map(
    libraries.map((crate): [Crate, Place] => [
      crate,
      {
        path: `crate::${CRATES}::${nameOf(crate)}`,
        macros: exportedMacros(liveCode(texts.get(crate) ?? "")),
      },
    ]),
  );
  const [main, ...whole] = [...texts].map(([crate, text]) => {
    const named = [...crate.uses, ...(crate === program ? [] : [["crate", crate] as const])];
    const own = named.flatMap(([name, used]) =>
      places.has(used) ? [[name, places.get(used) as Place] as const] : [],
    );
    return withCratePaths(text, new Map(own));
  });
  return [
    main,
    ...libraries.map((crate, at) =>
      asModule(nameOf(crate), whole[at], sourceComment("//", crate.name, request)),
    ),
  ];
}

export function bundleRust(build: RustBuild, request: BundleRequest): SingleFile {
  const { site, trial } = request;
  const isLeftOut = (name: string, described: string): boolean =>
    request.isLeftOut(name) && !trial?.kept.includes(described);
  const { program, leftOut } = programCrate(build, (name) =>
    isLeftOut(name, describeFeature(name)),
  );
  const settings = ownSettings(build);
  const sitesCfg = settings.cfg.filter((option) => site?.rust.cfg.includes(option));
  const lostCfg = settings.cfg.filter((option) =>
    isLeftOut(option.replace(/^feature="(.*)"$/, "$1"), describeCfg(option)),
  );
  const cfg = settings.cfg.filter(
    (option) => !sitesCfg.includes(option) && !lostCfg.includes(option),
  );

  const read = new Set<string>();
  const all = gather(
    program,
    cfg,
    request,
    read,
    [build.main, ...build.libraries].flatMap(filesOfCrate),
  );
  const texts = request.isCompact || obstacleIn(all, request) ? withoutUnusedModules(all) : all;
  const obstacle = obstacleIn(texts, request);
  if (obstacle !== undefined) throw new UsageError(obstacle);
  const left = othersIn(texts);
  const [main, ...modules] = asModules(texts, request);
  const hasAlloc = (text: string): boolean => /\bextern\s+crate\s+alloc\b/.test(text);
  const lines = [
    withVariablesSet(main, request.variables).trimEnd(),
    ...[...left].flatMap(([alias, { name }]) =>
      alias === name ? [] : `extern crate ${name} as ${alias};`,
    ),
    ...(modules.some(hasAlloc) && !hasAlloc(main) ? ["extern crate alloc;"] : []),
    ...(modules.length === 0
      ? []
      : [`\n#[allow(warnings)]\nmod ${CRATES} {\n${modules.join("\n")}}`]),
  ];
  return {
    bytes: Buffer.from(`${lines.join("\n")}\n`),
    read: [...read],
    written: [
      ...program.features.filter((name) => name !== "default").map(describeFeature),
      ...cfg.map(describeCfg),
    ],
    lost: [...leftOut.map(describeFeature), ...lostCfg.map(describeCfg), ...settings.flags],
    changes: site?.rust.cfg.length ? ["macros"] : [],
    alone: aloneBy(
      build,
      { ...settings, cfg: sitesCfg },
      { inlined: [...texts.keys()], left: [...new Set(left.values())] },
      request,
    ),
  };
}
