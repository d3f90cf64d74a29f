import type { CaseResult, Verdict } from "../model/case.ts";
import type { Diagnosis, SourcePlace } from "../model/diagnosis.ts";
import { formatNumber, plain } from "./format.ts";
import { joinParts, paragraph } from "./table.ts";

const MAX_FAULTS = 5;
const MAX_NAME = 70;
const LOG_LINES = 15;

/** A fault, with the places in the solver's own files. Each has the text of its line. */
export interface Fault extends Omit<Diagnosis, "places"> {
  places: (SourcePlace & { text: string })[];
}

const PATHS = {
  followed: "It was replayed with its recorded clock and random bytes.",
  left: "In the replay it left the recorded path. Check threads, addresses and unset variables.",
  unknown:
    "It was replayed with its recorded clock and random bytes, but may have taken another path.",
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

function endOfLog({ result, log }: Debugged): string {
  const end = result.message?.includes("it ended with")
    ? []
    : log.trimEnd().split("\n").slice(-LOG_LINES).filter(Boolean);
  return plain(
    `${[result.message ?? "", ...(end.length > 0 ? ["", "End of the log:", ...end] : [])].join("\n")}\n`,
  );
}

function answerOf({ seed, before, result, faults }: Debugged): string {
  const place = (faults.find(({ fatal }) => fatal) ?? faults[0])?.places[0];
  const now = result.score === null ? result.verdict : `OK (score ${formatNumber(result.score)})`;
  if (place !== undefined) return `Seed ${seed} (${before}): look at ${place.file}:${place.line}`;
  const found =
    faults.length > 0 ? "The fault is not in a line of yours" : "The checks found no fault";
  return `${found}. Seed ${seed} was ${before}, and is now ${now}`;
}

export function renderDebug(debugged: Debugged, verbose = false): string {
  const { before, result, faults, path } = debugged;
  const isFound = faults.some(({ fatal }) => fatal);
  const doubts = [
    (verbose || path === "left" || (path !== "followed" && !isFound)) && PATHS[path],
    before !== "OK" &&
      result.verdict === "OK" &&
      (before === "TLE"
        ? "`debug` allows more time, so the solver is too slow but not stuck. Try: seedbed run --profile"
        : "It passed this time. The cause may be timing, the limits, or a variable that was never set."),
  ];
  const rest = faults.length - MAX_FAULTS;
  return joinParts([
    paragraph(answerOf(debugged), ...doubts.flatMap((doubt) => (doubt ? `  ${doubt}` : []))),
    ...faults.slice(0, MAX_FAULTS).map(describeFault),
    rest > 0 && paragraph(`And ${rest} more. For all that was printed, add --log.`),
    result.verdict !== "OK" && !isFound && endOfLog(debugged),
  ]);
}
