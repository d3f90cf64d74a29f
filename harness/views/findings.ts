import type { FolderFinding, InitResult } from "../model/folder-finding.ts";

const LIST = new Intl.ListFormat("en-GB");
const TITLES: Record<FolderFinding["kind"], string> = {
  missed: "Not found:",
  check: "Check:",
  found: "Found:",
  "passed over": "Passed over:",
};

/** What `init` has seen, under a title for each kind. */
function renderFindings(findings: readonly FolderFinding[]): string {
  const sections = Object.entries(TITLES).map(([kind, title]) => {
    const lines = new Set(
      findings.filter((each) => each.kind === kind).map(({ text }) => `  ${text}\n`),
    );
    return lines.size === 0 ? "" : `${title}\n${[...lines].join("")}`;
  });
  return sections.join("");
}

function nextStep({ added, missing }: InitResult): string {
  if (missing.includes("objective")) return "Next: seedbed init --objective max (or min)";
  if (added !== undefined) return `Next: seedbed run ${added}`;
  const isReady = missing.every((name) => name === "memoryLimitMb");
  return isReady ? "Next: seedbed run" : "Add what was not found. Then: seedbed run";
}

/** A library's many files are named by their folder. */
const asWritten = (file: string): string => file.replace(/(?<=\bseedbed[\\/])\w+\.rs$/, "");

/** What `init` has written and what to do next, then what it has seen. */
export function renderInitSummary(result: InitResult): string {
  const { findings, files, backup } = result;
  const lines = [
    `Wrote ${LIST.format(new Set(files.map(asWritten)))}. ${nextStep(result)}\n`,
    backup === undefined ? "" : `  The old config is now ${backup}.\n`,
    findings.length === 0 ? "" : `\n${renderFindings(findings)}`,
  ];
  return lines.join("").trimEnd();
}
