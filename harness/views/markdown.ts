import type { Run } from "../model/run.ts";
import type { Comparison } from "../statistics/compare.ts";
import { comparisonRows, comparisonTitle, sentence } from "./comparison.ts";
import { plain } from "./format.ts";

/** Text that no Markdown reader takes for markup. */
function literal(text: string): string {
  return plain(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>|&#~$!]/g, "\\$&");
}

export function comparisonMarkdown(
  runs: readonly Run[],
  comparisons: readonly Comparison[],
): string {
  const [head, ...rows] = comparisonRows(runs, comparisons).map((row) => row.map(literal));
  const rule = head.map((_, place) => (place === 0 || place === head.length - 1 ? "---" : "---:"));
  const table = [head, rule, ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
  const sentences = comparisons.map((each) => `- ${literal(sentence(runs, each))}`).join("\n");
  return `${sentences}\n\n${literal(comparisonTitle(runs, comparisons))}:\n\n${table}\n`;
}
