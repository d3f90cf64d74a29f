/** Asks CMake, by its file API, how it builds its programs. */

import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { split } from "shlex";
import { replaceFile } from "../../../system/files/atomic.ts";
import { namesIn } from "../../../system/files/folders.ts";
import { hashIfThere, sha256 } from "../../../system/files/hash.ts";
import { captureNow } from "../../../system/processes/capture.ts";
import type { PlacedCommand } from "../shell-words.ts";
import { SourceFolder } from "../source-folder.ts";
import { readSource } from "../source-text.ts";
import { BUILD_INPUT, inTrialCopy } from "../trial-copy.ts";

const QUERIES = ["codemodel-v2", "cmakeFiles-v1", "toolchains-v1"];
const VARIABLES = /^(PATH|CC|CXX|(C|CXX|LD)FLAGS|CMAKE_.*)=/;

interface Target {
  id: string;
  name: string;
  type: string;
  artifacts?: { path: string }[];
  dependencies?: { id: string }[];
  sources: { path: string; compileGroupIndex?: number }[];
  compileGroups?: {
    language: string;
    compileCommandFragments?: { fragment: string }[];
    defines?: { define: string }[];
    includes?: { path: string }[];
  }[];
  link?: { language: string; commandFragments?: { fragment: string }[] };
}

/** The fields of CMake's replies, joined. */
interface Reply {
  paths: { source: string };
  configurations: { name: string; targets: { jsonFile: string }[] }[];
  inputs: { path: string; isCMake?: boolean; isGenerated?: boolean }[];
  toolchains?: { language: string; compiler: { path: string } }[];
}

/** One call of the compiler that would make the same program as a target. */
export type TargetCall = PlacedCommand & { target: string };
type Answer = { calls: TargetCall[]; read: string[] };

export const isCMake = ({ command }: PlacedCommand): boolean =>
  basename(command[0], ".exe") === "cmake" && command[1] !== "-E";

function callOf(target: Target, all: Target[], reply: Reply, folder: string): TargetCall {
  const { name, link, artifacts, dependencies = [] } = target;
  const libraries = all.filter(
    ({ id, type }) => type !== "EXECUTABLE" && dependencies.some((each) => each.id === id),
  );
  const words = [target, ...libraries].flatMap(({ sources, compileGroups = [] }) => [
    ...compileGroups.flatMap(({ compileCommandFragments = [], defines = [], includes = [] }) => [
      ...compileCommandFragments.flatMap(({ fragment }) => split(fragment)),
      ...defines.map(({ define }) => `-D${define}`),
      ...includes.map(({ path }) => `-I${path}`),
    ]),
    ...sources
      .filter((source) => "compileGroupIndex" in source)
      .map(({ path }) => resolve(reply.paths.source, path)),
  ]);
  const compiler = reply.toolchains?.find(({ language }) => language === link?.language)?.compiler;
  const linking = link?.commandFragments?.flatMap(({ fragment }) => split(fragment)) ?? [];
  const command = [
    compiler?.path ?? "c++",
    ...words,
    ...linking,
    "-o",
    artifacts?.[0].path ?? name,
  ];
  return { target: name, command, folder };
}

/** Configures a copy of the project, in a build folder of ours. Null if that fails. */
function ask({ command, folder }: PlacedCommand, code: SourceFolder): Answer | null {
  const flag = command.findLastIndex((word) => word.startsWith("-B"));
  const out = resolve(folder, flag < 0 ? "." : command[flag].slice(2) || command[flag + 1]);
  return inTrialCopy(code, ({ spare, toCopy, toReal }) => {
    const api = join(spare, ".cmake/api/v1");
    for (const path of [join(api, "query"), toCopy(folder)]) mkdirSync(path, { recursive: true });
    for (const name of QUERIES) writeFileSync(join(api, "query", name), "");
    const words = command.toSpliced(flag, flag < 0 ? 0 : command[flag] === "-B" ? 2 : 1);
    if (!captureNow([...words.map(toCopy), "-B", spare], toCopy(folder)).ok) return null;
    const read = <Fields>(name: string): Fields =>
      JSON.parse(readSource(join(api, "reply", name)), (_, value: unknown) =>
        typeof value === "string" ? toReal(value).replaceAll(spare, () => out) : value,
      );
    const names = namesIn(join(api, "reply")).filter((name) =>
      QUERIES.some((query) => name.startsWith(query)),
    );
    if (names.length === 0) return null;
    const reply: Reply = Object.assign({}, ...names.map(read));
    const { configurations, inputs, paths } = reply;
    const { targets } = configurations.find(({ name }) => name === "Release") ?? configurations[0];
    const all = targets.map(({ jsonFile }) => read<Target>(jsonFile));
    return {
      calls: all
        .filter(({ type }) => type === "EXECUTABLE")
        .map((each) => callOf(each, all, reply, out)),
      read: [
        ...inputs.filter((input) => !input.isCMake && !input.isGenerated).map(({ path }) => path),
        ...["CMakePresets.json", "CMakeUserPresets.json"],
      ].map((path) => resolve(paths.source, path)),
    };
  });
}

/** Asking takes most of a second. So an answer is kept until a file that CMake read changes, or a source is added or removed. */
function answerTo(call: PlacedCommand, root: string): TargetCall[] {
  const code = new SourceFolder(root);
  const variables = Object.entries(process.env)
    .map((entry) => entry.join("="))
    .filter((text) => VARIABLES.test(text));
  const stateOf = ({ read }: Answer): string =>
    sha256(JSON.stringify([variables, code.matching(BUILD_INPUT), read.map(hashIfThere)]));
  const path = join(
    tmpdir(),
    `seedbed-cmake-${sha256(JSON.stringify([call, process.getuid?.()]))}`,
  );
  if (lstatSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) {
    const kept: Answer & { state: string } = JSON.parse(readSource(path));
    if (kept.state === stateOf(kept)) return kept.calls;
  }
  const answer = ask(call, code);
  if (answer === null) return [];
  const text = JSON.stringify({ ...answer, state: stateOf(answer) });
  replaceFile(path, (temporary) => writeFileSync(temporary, text, { mode: 0o600, flush: true }));
  return answer.calls;
}

/** The command that has configured a build folder, by what its cache holds. */
function configuredBy({ command, folder }: PlacedCommand): PlacedCommand {
  const cache = readSource(resolve(folder, command[2] ?? ".", "CMakeCache.txt"));
  const source = /^CMAKE_HOME_DIRECTORY:\w+=(.*)/m.exec(cache)?.[1] ?? ".";
  const settings = cache.match(/^\w+:(BOOL|STRING|UNINITIALIZED)=.*/gm) ?? [];
  return {
    command: [
      command[0],
      "-S",
      source,
      "-B",
      command[2] ?? ".",
      ...settings.map((each) => `-D${each}`),
    ],
    folder,
  };
}

/** The programs of the projects that some commands configure, or else only build. */
export function cmakeCalls(commands: readonly PlacedCommand[], root: string): TargetCall[] {
  const calls = commands.filter(isCMake);
  const configuring = calls.filter(
    ({ command }) => !/^(--(build|install|workflow)|-P)$/.test(command[1]),
  );
  const building = calls.filter(({ command }) => command[1] === "--build");
  return (configuring.length > 0 ? configuring : building.map(configuredBy)).flatMap((call) =>
    answerTo(call, root),
  );
}
