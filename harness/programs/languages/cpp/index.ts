import { ATCODER } from "../../../model/sites/atcoder.ts";
import type { Site } from "../../../model/sites/site.ts";
import type { Candidate, ChoiceFunction, Language, Recipe, Surroundings } from "../language.ts";
import type { SourceFolder } from "../source-folder.ts";
import { findCppCode } from "./code.ts";
import { C_SOURCE, INCLUDE_VARIABLES } from "./compiler-call.ts";
import { INSTALLED_LIBRARY, installedPathOf, libraryVariables } from "./library.ts";
import { directCall } from "./precompiled.ts";
import { Projects } from "./projects.ts";
import { flagsFor, macroFlags, STACK_FLAGS } from "./site-flags.ts";
import type { CSources } from "./sources.ts";
import { hasMain, SourceFinder } from "./sources.ts";
import { CPP_TEMPLATES } from "./templates.ts";
import { buildHint, compilerNotes, usualCompiler } from "./usual-compiler.ts";

const TYPES = { whole: "int", real: "double", boolean: "bool", string: "char const*" };
const READS_STDIN = /\b(cin|scanf|getchar\w*|stdin|read\s*\(\s*0)\b/;

/** With no site, AtCoder's macros and its `-march` are taken where the source shows that they matter. */
function byCompiler(
  { compiled, includeFolders, code }: CSources,
  site: Site | null,
  macros: string[],
  output: string,
): Recipe {
  const isC = compiled.every((file) => file.endsWith(".c"));
  const isLikely = (name: string): boolean => new RegExp(`#.*\\b${name}\\b`).test(code);
  const build = [
    ...(isC ? ["gcc", "-O2", ...STACK_FLAGS] : [usualCompiler(), ...flagsFor(site)]),
    ...((isC || site === null) && /intrin\.h/.test(code) ? ["-march=native"] : []),
    ...macroFlags(site === null ? macros.filter(isLikely) : macros),
    ...includeFolders.flatMap((path) => ["-I", path]),
    ...["-o", output, ...compiled],
    ...(isC ? ["-lm"] : []),
  ];
  return { build: [build], command: [`./${output}`] };
}

/** C is found here too, since it has the same kinds of project. */
function findSolvers(folder: SourceFolder, { hasJudge, site }: Surroundings): Candidate[] {
  const mains = folder.matching(C_SOURCE).filter((file) => hasMain(folder, file));
  // With no judge, a solver has to print its own score, and that is usually in its local mode.
  const macros = hasJudge ? (site ?? ATCODER).cpp.macros : [];
  const projects = new Projects(folder, () =>
    site === null ? [] : [...flagsFor(site), ...macroFlags(macros)],
  );
  const finder = new SourceFinder(folder, mains, macros);
  return mains.map((file): Candidate => {
    const { projectFile, recipe, notes } = projects.buildOf(file);
    const text = folder.text(file);
    return {
      file,
      projectFile,
      // A header of its own may do the reading.
      readsStdin: READS_STDIN.test(text) || /#\s*include\s*"(?!bits|atcoder)/.test(text),
      recipe: (output) => recipe ?? byCompiler(finder.sourcesOf(file), site, macros, output),
      get notes() {
        if (recipe) return notes;
        const sources = finder.sourcesOf(file);
        return [...notes, ...compilerNotes(sources.code), ...sources.notes];
      },
    };
  });
}

export function choiceInC({
  name,
  kind,
  argument,
  argumentKind,
  branches,
  otherwise,
}: ChoiceFunction): string {
  const lines = [
    ...branches.map(({ condition, value }) => `if (${condition}) return ${value};`),
    `return ${otherwise};`,
  ];
  return `${TYPES[kind]} ${name}(${argumentKind === "string" ? "const std::string&" : TYPES[argumentKind]} ${argument}) {\n  ${lines.join("\n  ")}\n}`;
}

export const cpp: Language = {
  name: "C++",
  endings: [".cpp", ".cc", ".cxx"],
  otherEndings: [".hh", ".hpp", ".inc"],
  projectFiles: ["Makefile", "CMakeLists.txt"],
  pathVariables: INCLUDE_VARIABLES,
  toolVariables: [
    {
      sign: /\bc?make\b|Makefile$|CMakeLists\.txt$/,
      names: /^(CC|CXX|(C|CXX|CPP|LD)FLAGS|LDLIBS|CMAKE_BUILD_TYPE)$/,
    },
    { sign: /-fopenmp/, names: /^(OMP_\w+)$/ },
  ],
  findSolvers,
  templates: CPP_TEMPLATES,
  libraryFolder: INSTALLED_LIBRARY,
  libraryVariables,
  installedPathOf,
  findCode: findCppCode,
  directCall,
  buildHint,
  isForDebugging: (command) =>
    command.some((word) => /(^|\s)-(fsanitize=|D_GLIBCXX_DEBUG)/.test(word)),
  constant: (name, literal, kind) => `constexpr ${TYPES[kind]} ${name} = ${literal};`,
};
