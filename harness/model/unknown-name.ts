import { closest, distance } from "fastest-levenshtein";

/** The name that starts with `wanted`, or else the nearest one, if at least half of its letters are right. */
function likelyName(wanted: string, known: readonly string[]): string | undefined {
  const completed = known.find((candidate) => wanted !== "" && candidate.startsWith(wanted));
  if (completed !== undefined) return completed;
  const nearest = closest(wanted, known);
  const length = Math.max(wanted.length, nearest.length);
  return distance(wanted, nearest) <= length / 2 ? nearest : undefined;
}

/** The message for a name that is not one of `known`, with the one that was probably meant. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const start = `unknown ${kind} ${JSON.stringify(name)}`;
  if (known.length === 0) return `${start}; there are none`;
  const folded = known.map((candidate) => candidate.toLowerCase());
  const likely = likelyName(name.toLowerCase(), folded);
  const hint = likely === undefined ? "." : `; did you mean "${known[folded.indexOf(likely)]}"?`;
  return `${start}${hint} Valid: ${known.join(", ")}`;
}
