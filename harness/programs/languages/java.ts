import { posix } from "node:path";
import type { Candidate, Language, Recipe } from "./language.ts";
import type { SourceFolder } from "./source-folder.ts";
import { stemOf, withoutComments } from "./source-folder.ts";

const TYPES = { whole: "int", real: "double", boolean: "boolean", string: "String" };

function findSolvers(folder: SourceFolder): Candidate[] {
  return folder.matching(/\.java$/).flatMap((file): Candidate[] => {
    const code = withoutComments(folder.text(file));
    if (!/\bvoid\s+main\s*\(/.test(code) || /package com\.topcoder/.test(code)) return [];
    const packages = /^\s*package\s+([\w.]+)/m.exec(code)?.[1].split(".") ?? [];
    const top = posix.join(posix.dirname(file), ...packages.map(() => ".."));
    const classes = [...code.matchAll(/\bclass\s+(\w+)/g)].map(([, name]) => name);
    const name = classes.includes(stemOf(file))
      ? stemOf(file)
      : (classes.find((each) => each === "Main") ?? classes[0] ?? stemOf(file));
    const recipe = (output: string): Recipe => ({
      build: [["javac", "-encoding", "UTF-8", "-d", `build/${output}`, "-sourcepath", top, file]],
      command: ["java", "-cp", `build/${output}`, [...packages, name].join(".")],
      files: [`build/${output}/**/*.class`],
    });
    return [
      {
        file,
        readsStdin: code.includes("System.in"),
        startsPrograms: /ProcessBuilder|\.exec\(/.test(code),
        recipe,
      },
    ];
  });
}

export const java: Language = {
  name: "Java",
  endings: [".java"],
  toolVariables: [{ sign: /\bjava\b/, names: /^(JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS)$/ }],
  findSolvers,
  // Java refuses a stack above 1 GB.
  stack: {
    programs: ["java"],
    flag: /^-Xss/,
    flagFor: (megabytes) => `-Xss${Math.min(1024, Math.ceil(megabytes))}m`,
  },
  constant: (name, literal, kind) => `static final ${TYPES[kind]} ${name} = ${literal};`,
};
