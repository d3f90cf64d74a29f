import { dirname, isAbsolute, posix, resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { Command } from "../../../model/task.ts";
import { isFile } from "../../../system/files/folders.ts";
import type { Candidate, Language, Surroundings } from "../language.ts";
import type { SourceFolder } from "../source-folder.ts";
import { rustcFiles } from "./build.ts";
import { cargoPackages, MANIFEST } from "./cargo.ts";
import { findRustCode } from "./code.ts";
import { RUST_LIBRARY } from "./library.ts";
import { cargoFlagsFor, rustcFlagsFor } from "./site-flags.ts";
import { RUST_TEMPLATES } from "./templates.ts";

const TYPES = { whole: "i64", real: "f64", boolean: "bool", string: "&str" };
const READS_STDIN = /\bstdin\b|\binput(_interactive)?!/;
const USES_CRATE = /^\s*use (proconio|rand\w*|itertools|num\w*|ac_library|rustc_hash)\b/m;

function findSolvers(folder: SourceFolder, { site }: Surroundings): Candidate[] {
  const packages = cargoPackages(folder);
  const sources = folder.matching(/\.rs$/);
  const isIn = (home: string, file: string): boolean =>
    /^(src|benches|examples|tests)\/|^build\.rs/.test(posix.relative(home, file));
  const built = packages.flatMap(
    ({ home, bins, features, edition, obstacle, buildOf, programOf }) => {
      const shared = sources.filter(
        (file) => isIn(home, file) && ![...bins.values()].includes(file),
      );
      return [...bins].map(
        ([name, file]): Candidate => ({
          file,
          name,
          projectFile: posix.join(home, MANIFEST),
          readsStdin: [file, ...shared].some((path) => READS_STDIN.test(folder.text(path))),
          startsPrograms: folder.text(file).includes("Command::new"),
          notes: [
            ...(obstacle === null ? [] : [`It cannot be built yet: ${obstacle}.`]),
            ...(site === null || edition === undefined || edition === site.rust.edition
              ? []
              : [
                  `${site.title} builds with edition ${site.rust.edition}, and ${MANIFEST} has ${edition}. To change: cargo fix --edition`,
                ]),
            ...features
              .slice(0, 1)
              .map(
                (feature) =>
                  `It is built with its default features. If your tools need another, add to \`build\`: "--features", "${feature}"`,
              ),
          ],
          recipe: () => ({
            build: [[...buildOf([name]), ...cargoFlagsFor(site)]],
            command: [programOf(name)],
          }),
        }),
      );
    },
  );
  const alone = sources
    .filter(
      (file) => /\bfn main\(/.test(folder.text(file)) && !built.some((each) => each.file === file),
    )
    .flatMap((file): Candidate | [] => {
      const owner = packages.find(({ home }) => isIn(home, file));
      if (owner?.obstacle === null) return [];
      const crate = USES_CRATE.exec(folder.text(file))?.[1];
      return {
        file,
        readsStdin: READS_STDIN.test(folder.text(file)),
        obstacle:
          owner?.obstacle ??
          (crate &&
            `it uses the crate ${crate}, but is in no Cargo package. Move it into one's src/bin/, and run \`seedbed init\` again.`),
        recipe: (output) => ({
          build: [["rustc", ...rustcFlagsFor(site, folder.root), "-o", output, file]],
          command: [`./${output}`],
        }),
      };
    });
  return [...built, ...alone];
}

/** The manifest that a command of cargo names, and the command without it. */
function splitManifest(command: Command): [manifest: string, rest: Command] {
  const flag = command.findIndex((argument) => argument.startsWith("--manifest-path"));
  if (flag < 0) return [MANIFEST, command];
  const joined = command[flag].split("=").at(1);
  return [joined ?? command.at(flag + 1) ?? MANIFEST, command.toSpliced(flag, joined ? 1 : 2)];
}

function withProjectOf(command: Command, folder: string): Command {
  const [manifest, rest] = splitManifest(command);
  const path = resolve(folder, manifest);
  return isFile(path) ? rest.toSpliced(2, 0, "--manifest-path", path) : command;
}

function filesUsedBy(command: Command, folder: string): string[] {
  if (command[0] !== "cargo") return [];
  const cwd = dirname(resolve(folder, splitManifest(command)[0]));
  // Cargo.lock is left out, because cargo itself writes it when it first runs.
  return globSync([MANIFEST, "src/**/*.rs"], { cwd, absolute: true }).sort();
}

export const rust: Language = {
  name: "Rust",
  endings: [".rs"],
  projectFiles: [MANIFEST, "Cargo.lock"],
  ignoredFolders: ["target"],
  toolVariables: [
    { sign: /\.rs$/, names: /^(RUSTUP_TOOLCHAIN|RUST_MIN_STACK)$/ },
    { sign: /Cargo\.toml$/, names: /^((CARGO_(BUILD|ENCODED)_)?RUSTFLAGS|CARGO_PROFILE_\w+)$/ },
  ],
  findSolvers,
  templates: RUST_TEMPLATES,
  libraryFolder: RUST_LIBRARY,
  findCode: findRustCode,
  directCall(command, folder) {
    const files = rustcFiles({ command, folder });
    return files && { sources: [files.main] };
  },
  buildsWhenRun: ([program, verb]) => program === "cargo" && verb === "run",
  buildFolders: (command) => (isAbsolute(splitManifest(command)[0]) ? [] : ["target"]),
  withProjectOf,
  filesUsedBy,
  withExplicitFiles: (command) =>
    command[0] === "cargo" && !command.some((argument) => argument.startsWith("--manifest-path"))
      ? command.toSpliced(2, 0, "--manifest-path", MANIFEST)
      : command,
  choiceFunction({ name, kind, argument, argumentKind, branches, otherwise }) {
    const body = [
      ...branches.map(({ condition, value }) => `if ${condition} { ${value} }`),
      `{ ${otherwise} }`,
    ].join(" else ");
    const values = [otherwise, ...branches.map(({ value }) => value)];
    const result =
      kind === "whole" && !values.some((value) => value.startsWith("-"))
        ? "usize"
        : TYPES[kind].replace("&", "&'static ");
    const isCount =
      argumentKind === "whole" && !branches.some(({ condition }) => condition.includes("-"));
    return `fn ${name}(${argument}: ${isCount ? "usize" : TYPES[argumentKind]}) -> ${result} {\n    ${body}\n}`;
  },
  constant: (name, literal, kind) => `const ${name}: ${TYPES[kind]} = ${literal};`,
};
