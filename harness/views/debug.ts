import type { CaseResult, Verdict } from "../model/case.ts";
import type { Diagnosis, SourcePlace } from "../model/diagnosis.ts";
import { formatNumber, plain } from "./format.ts";
import { paragraph } from "./table.ts";

const MAX_FAULTS = 5;
const MAX_NAME = 70;
const LOG_LINES = 15;

/** A fault, with the places in the solver's own files. Each has the text of its line. */
export interface Fault extends Omit<Diagnosis, "places"> {
  places: (SourcePlace & { text: string })[];
}

const PATHS = {
  followed: "It was replayed with its recorded clock and random bytes.",
  left: "It was replayed, but it left the recorded path. The solver may depend on something else: threads, addresses, a variable that was never set, or rounding.",
  unknown:
    "It was replayed with its recorded clock and random bytes. It is not known whether it stayed on the recorded path.",
  unrecorded:
    "It has no recorded clock, so a solver that stops by the clock may take another path.",
};

export type ReplayPath = keyof typeof PATHS;

export interface Debugged {
  path: ReplayPath;
  run: string;
  seed: string;
  before: Verdict;
  result: CaseResult;
  faults: Fault[];
  log: string;
}

function describePlace({ file, line, function: name }: SourcePlace): string {
  const short = name !== null && name.length > MAX_NAME ? `${name.slice(0, MAX_NAME)}…` : name;
  return `${file}:${line}${short === null ? "" : `, in ${short}`}`;
}

function describeFault({ cause, places, stackOverflow, fatal }: Fault): string {
  const [first, ...callers] = places;
  const lines = [
    `${fatal ? "Fault" : "Undefined behaviour"}: ${cause}`,
    ...(first === undefined ? [] : [`  at ${describePlace(first)}`, `      ${first.text}`]),
    ...callers.map((place) => `  called from ${describePlace(place)}`),
  ];
  const advice =
    "This is a stack overflow: a recursion is too deep or endless, or a local array is too large.";
  return plain(`${lines.join("\n")}\n`) + (stackOverflow ? paragraph(advice) : "");
}

function withoutFault({ before, result, log }: Debugged): string {
  if (result.verdict === "OK")
    return paragraph(
      before === "OK"
        ? "The checks found no fault."
        : "The checks found no fault, and the case passed this time. The failure may depend on timing, on the limits, which were wider, or on a variable that was never set.",
    );
  const end = result.message?.includes("it ended with")
    ? []
    : log.trimEnd().split("\n").slice(-LOG_LINES).filter(Boolean);
  return plain(
    `${[result.message ?? "", ...(end.length > 0 ? ["", "End of the log:", ...end] : [])].join("\n")}\n`,
  );
}

export function renderDebug(debugged: Debugged): string {
  const { run, seed, before, result, faults, path } = debugged;
  const now =
    result.score !== null ? `OK, with a score of ${formatNumber(result.score)}` : result.verdict;
  const rest = faults.length - MAX_FAULTS;
  const isUnexplained = result.verdict !== "OK" && !faults.some(({ fatal }) => fatal);
  return [
    paragraph(
      `Seed ${seed} was ${before} in run ${run}.${faults[0]?.fatal ? "" : ` With the checks it is ${now}.`}`,
      PATHS[path],
    ),
    ...faults.slice(0, MAX_FAULTS).map(describeFault),
    ...(rest > 0 ? [paragraph(`And ${rest} more. For all that was printed, add --log.`)] : []),
    ...(faults.length === 0 || isUnexplained ? [withoutFault(debugged)] : []),
  ].join("\n");
}
