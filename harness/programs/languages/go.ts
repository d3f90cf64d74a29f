import { posix } from "node:path";
import type { Candidate, Language } from "./language.ts";
import type { SourceFolder } from "./source-folder.ts";

/** A program is a file with `main`, and the files beside it that have none. */
function findSolvers(folder: SourceFolder): Candidate[] {
  const files = folder
    .matching(/(?<!_test)\.go$/)
    .filter((file) => /^package main\b/m.test(folder.text(file)));
  const mains = files.filter((file) => /^func main\(\)/m.test(folder.text(file)));
  return mains.map((file) => {
    const home = posix.dirname(file);
    const own = [
      file,
      ...files.filter((other) => posix.dirname(other) === home && !mains.includes(other)),
    ];
    // `go` looks for go.mod in its working folder and above.
    const isOwnModule = home !== "." && folder.has(`${home}/go.mod`);
    const [place, names] = isOwnModule
      ? [["-C", home], own.map((path) => posix.basename(path))]
      : [[], own];
    return {
      file,
      readsStdin: own.some((path) => /os\.Stdin|fmt\.Scan/.test(folder.text(path))),
      recipe: (output) => ({
        build: [
          [
            "go",
            "build",
            ...place,
            "-o",
            isOwnModule ? posix.relative(home, output) : output,
            ...names,
          ],
        ],
        command: [`./${output}`],
      }),
    };
  });
}

export const go: Language = {
  name: "Go",
  endings: [".go"],
  projectFiles: ["go.mod"],
  toolVariables: [{ sign: /\.go$/, names: /^(GO(AMD64|FLAGS|GC|MAXPROCS|MEMLIMIT))$/ }],
  findSolvers,
  buildsWhenRun: ([program, verb]) => program === "go" && verb === "run",
  constant: (name, literal) => `const ${name} = ${literal}`,
};
