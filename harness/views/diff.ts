import type { FileChange, SolverDiff } from "../model/solver-diff.ts";
import { plain, plural } from "./format.ts";

const COLOURS: Record<string, number> = { "+": 32, "-": 31, "@": 36 };

function fileLines({ name, status, lines }: FileChange): string[] {
  if (lines === null) return [`${name} was ${status}; its lines cannot be shown.`];
  return [
    `--- ${status === "added" ? "/dev/null" : `a/${name}`}`,
    `+++ ${status === "removed" ? "/dev/null" : `b/${name}`}`,
    ...lines,
  ];
}

/** The parameters and commands first, then a unified diff that `patch -p1` can read. */
export function renderDiff(
  { before, after, params, commands, files }: SolverDiff,
  colour: boolean,
): string {
  const nameOf = ({ run, solver }: SolverDiff["before"]): string =>
    run === null ? `${solver} as it is now` : `${solver} in run ${run}`;
  const counts = [
    files.length > 0 && plural(files.length, "file"),
    params.length > 0 && plural(params.length, "parameter"),
    commands !== null && "the commands",
  ].filter((count) => count !== false);
  const summary =
    counts.length === 0 ? "no change in source or parameters" : `${counts.join(" and ")} changed`;
  const changed = (own: string[], other: string[]): string[] =>
    own.filter((command) => !other.includes(command));
  const lines = [
    `From ${nameOf(before)} to ${nameOf(after)}: ${summary}`,
    ...params.map((each) => `  ${each.name}: ${each.before ?? "none"} → ${each.after ?? "none"}`),
    ...(commands === null
      ? []
      : [
          ...changed(commands.before, commands.after).map((command) => `  old command: ${command}`),
          ...changed(commands.after, commands.before).map((command) => `  new command: ${command}`),
        ]),
    ...files.flatMap((file) => ["", ...fileLines(file)]),
  ];
  return lines
    .map((line) => line.split("\t").map(plain).join("\t"))
    .map((line) =>
      colour && line[0] in COLOURS ? `\x1b[${COLOURS[line[0]]}m${line}\x1b[0m\n` : `${line}\n`,
    )
    .join("");
}
