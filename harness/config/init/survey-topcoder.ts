/** Works out the `[problem]` of a folder that has Topcoder's tester. */

import { posix } from "node:path";
import type { FolderFinding } from "../../model/folder-finding.ts";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { stemOf } from "../../programs/languages/source-folder.ts";
import { isFrameworkJar } from "../../programs/testers/topcoder.ts";
import { readIfThere } from "../../system/files/read-file.ts";
import { findProgram } from "../../system/processes/find-program.ts";
import { askTester } from "../rules/ask-tester.ts";
import type { Contest } from "./survey-contest.ts";

const TOPCODER_FLAGS = ["-exec", "{command}", "-seed", "{seed}", "-novis"];
/** Topcoder counts no negative score. */
const TOPCODER_INVALID_SCORE = -1;

/** Null if the folder has no such tester. */
export async function surveyTopcoder(folder: SourceFolder): Promise<Contest | null> {
  const jars = folder.matching(/(tester|vis)[^/]*\.jar$/i);
  const sources = folder
    .matching(/(Vis|Visualizer|Tester)\.java$/)
    .filter((file) => /"-exec"|com\.topcoder\.marathon/.test(folder.text(file)));
  const [file, ...others] = jars.length > 0 ? jars : sources;
  if (file === undefined) return null;
  const bytes = readIfThere(folder.pathOf(file))?.toString("latin1") ?? "";
  const isSource = jars.length === 0;
  const start = isSource ? ["java", "-cp", "build/tester", stemOf(file)] : ["java", "-jar", file];
  // A tester from before 2020 has no -pr. Its solver is timed by seedbed.
  const isOld = isSource
    ? !bytes.includes("com.topcoder")
    : bytes.startsWith("PK") && bytes.includes(".class") && !isFrameworkJar(folder.pathOf(file));
  const findings: FolderFinding[] = [
    { kind: "found", text: `Topcoder's tester, which also makes the inputs: ${file}` },
    ...others.map(
      (other): FolderFinding => ({
        kind: "passed over",
        text: `${other}, another tester. To use it, put it in place of ${file}.`,
      }),
    ),
  ];
  const home = posix.dirname(file);
  const sourcesBeside = (isSource ? folder.matching(/\.java$/) : [])
    .map((each) => posix.relative(home, each))
    .filter((each) => !each.startsWith("../"));
  const { objective, invalidScore = TOPCODER_INVALID_SCORE } = await askTester(
    folder.pathOf(home),
    posix.basename(file),
    sourcesBeside,
  );
  if (findProgram("java") === undefined)
    findings.push({ kind: "check", text: "The tester needs Java, which is not on the PATH." });
  else if (objective === undefined && findProgram("javac") === undefined)
    findings.push({
      kind: "check",
      text: "To ask the tester for the objective, init needs a JDK.",
    });
  const name = isSource ? stemOf(file) : (/\0(\w+(?:Tester|Vis))\.class/.exec(bytes)?.[1] ?? "");
  return {
    build: isSource ? [["javac", "-d", "build/tester", "-sourcepath", home, file]] : [],
    tester: [...start, ...TOPCODER_FLAGS, ...(isOld ? [] : ["-pr"])],
    topcoder: name.replace(/(Tester|Vis|Visualizer)$/, ""),
    invalidScore,
    testerRules: {
      name: `isMaximize() of ${file}`,
      rules: { objective },
      contests: ["Topcoder's"],
    },
    toolFiles: sources,
    findings,
  };
}
