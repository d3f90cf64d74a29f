import { posix } from "node:path";
import type { Candidate, Language } from "./language.ts";
import type { SourceFolder } from "./source-folder.ts";
import { stemOf } from "./source-folder.ts";

const TYPES = { whole: "int", real: "double", boolean: "bool", string: "string" };

const HAS_MAIN = /\bstatic\b[^;{}()]*\bMain\s*\(/;

function findSolvers(folder: SourceFolder): Candidate[] {
  const projects = folder
    .matching(/\.csproj$/)
    .filter((file) => /<OutputType>\s*Exe/i.test(folder.text(file)));
  const sources = folder.matching(/\.cs$/);
  const isIn = (project: string, file: string): boolean =>
    !posix.relative(posix.dirname(project), file).startsWith("..");
  const readsStdin = (files: string[]): boolean =>
    files.some((file) => /Console\.(ReadLine|In\b|OpenStandardInput)/.test(folder.text(file)));
  const built = projects.map((projectFile): Candidate => {
    const own = sources.filter((file) => isIn(projectFile, file));
    const name =
      /<AssemblyName>\s*([^<$]+?)\s*</.exec(folder.text(projectFile))?.[1] ?? stemOf(projectFile);
    return {
      file:
        own.find((file) => HAS_MAIN.test(folder.text(file))) ??
        own.find((file) => stemOf(file) === "Program") ??
        projectFile,
      name,
      projectFile,
      readsStdin: readsStdin(own),
      recipe: (output) => ({
        build: [["dotnet", "build", projectFile, "-c", "Release", "-o", `build/${output}`]],
        command: ["dotnet", `build/${output}/${name}.dll`],
        files: [`build/${output}/*`],
      }),
    };
  });
  const alone = sources.filter(
    (file) => HAS_MAIN.test(folder.text(file)) && !projects.some((project) => isIn(project, file)),
  );
  const obstacle =
    "it has no .csproj. Run `dotnet new console` beside it, delete the Program.cs that this makes, and run `seedbed init` again.";
  return [
    ...built,
    ...alone.map((file) => ({
      file,
      readsStdin: true,
      obstacle,
      recipe: () => ({ command: [file] }),
    })),
  ];
}

export const csharp: Language = {
  name: "C#",
  endings: [".cs"],
  otherEndings: [".csproj"],
  ignoredFolders: ["obj"],
  toolVariables: [{ sign: /\.cs$/, names: /^(DOTNET_(Tiered|TC_|ReadyToRun|gc|GC)\w*)$/ }],
  findSolvers,
  buildsWhenRun: ([program, verb]) => program === "dotnet" && verb === "run",
  buildFolders: () => ["bin", "obj"],
  constant: (name, literal, kind) => `const ${TYPES[kind]} ${name} = ${literal};`,
};
