/** What a search's traces say about its settings, where that is clear. docs/inside.md states the rules. */

import type { Trace, Traces } from "../../contracts/index.ts";
import { mean } from "./scores.ts";

const SEARCH_FAULTS = ["frozen", "stuck", "hot", "oneFamily"] as const;
export type SearchFault = (typeof SEARCH_FAULTS)[number];

/** A fault that at least half of a run's cases with such a search have. */
export interface SearchFinding {
  fault: SearchFault;
  cases: number;
  /** How many cases were looked at, and had such a search. */
  of: number;
  /** One of the cases. */
  seed: string;
}

/** A fault has no key if the case has no search that could have it. */
type Faults = Partial<Record<SearchFault, boolean>>;

const MIN_POINTS = 10;
/** Frozen: the share of the points at which the value changes, or else the share by which it moves. */
const FROZEN = { changes: 0.1, movement: 0.0003 };
const HOT = {
  /** The end is this share of the time. */
  end: 0.2,
  /** At this share of its points the value rises, and at as many it falls. */
  turns: 0.25,
  /** By how much: as a share of the value, and of all the values' range. */
  ofValue: 0.02,
  ofRange: 0.002,
  /** With so many proposals accepted, the range alone decides, because the value may have a large constant part. */
  acceptance: 0.3,
  ofRangeIfAccepting: 0.02,
};
/** A beam is judged from this many times the depth that it needs to fill its width. */
const SETTLED_DEPTHS = 3;
/** A narrower beam is judged as one of this width. */
const NARROW_WIDTH = 4;

const valuesOf = (trace: Trace): number[] => trace.map(([, value]) => value);
const rangeOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
const stepsOf = (values: number[]): number[] =>
  values.slice(1).map((value, at) => value - values[at]);
const lengthMs = (trace: Trace): number => trace[trace.length - 1][0] - trace[0][0];
const between = (trace: Trace, from: number, to: number): Trace =>
  trace.filter(([ms]) => ms >= from && ms <= to);

/** A case may anneal many times. Each time starts where the temperature rises. */
function longestCooling(temperature: Trace): Trace {
  const coolings: Trace[] = [];
  temperature.forEach((point, at) => {
    if (at === 0 || point[1] > temperature[at - 1][1]) coolings.push([]);
    coolings[coolings.length - 1].push(point);
  });
  return coolings.reduce((a, b) => (lengthMs(b) > lengthMs(a) ? b : a));
}

/** The last share of its time; or of its points, if they all have one time. */
function endOf(trace: Trace, share: number): Trace {
  const [lastMs] = trace[trace.length - 1];
  return lengthMs(trace) === 0
    ? trace.slice(-Math.ceil(share * trace.length))
    : between(trace, lastMs - share * lengthMs(trace), lastMs);
}

function isFrozen(current: Trace): boolean {
  const half = valuesOf(endOf(current, 0.5));
  const changes = stepsOf(half).filter((step) => step !== 0).length;
  const size = Math.min(Math.abs(mean(half)), rangeOf(valuesOf(current)));
  return (
    half.length >= MIN_POINTS / 2 &&
    (changes <= FROZEN.changes * (half.length - 1) || rangeOf(half) <= FROZEN.movement * size)
  );
}

/** A value that only drifts, as when an answer grows, is not hot. So the smaller of its rises and its falls counts. */
function isHot(current: Trace, acceptances: Trace[]): boolean {
  const end = endOf(current, HOT.end);
  const steps = stepsOf(valuesOf(end));
  const ways = [1, -1].map((sign) => steps.map((step) => sign * step).filter((step) => step > 0));
  if (ways.some(({ length }) => length === 0 || length < HOT.turns * steps.length)) return false;
  const swing = Math.min(...ways.map((own) => mean(own)));
  const shares = acceptances.flatMap((own) =>
    valuesOf(between(own, end[0][0], end[end.length - 1][0])),
  );
  const isAccepting =
    shares.length > 0 && shares.every((share) => share <= 1) && mean(shares) >= HOT.acceptance;
  const range = rangeOf(valuesOf(current));
  return (
    (swing >= HOT.ofValue * Math.abs(mean(valuesOf(end))) && swing >= HOT.ofRange * range) ||
    (isAccepting && swing >= HOT.ofRangeIfAccepting * range)
  );
}

function localFaults(traces: Traces): Faults {
  const { current = [], temperature }: Partial<Traces> = traces;
  if (current.length < MIN_POINTS) return {};
  if (temperature === undefined) return { stuck: isFrozen(current) };
  const cooling = longestCooling(temperature);
  const own = between(current, cooling[0][0], cooling[cooling.length - 1][0]);
  if (own.length < MIN_POINTS) return {};
  const acceptances = Object.entries(traces).filter(([name]) => /^accepted(\.|$)/.test(name));
  const frozen = isFrozen(own);
  return {
    frozen,
    hot:
      !frozen &&
      isHot(
        own,
        acceptances.map(([, trace]) => trace),
      ),
  };
}

/** With two moves from each state, one ancestor fills a width of w in log₂ w depths. */
function beamFaults({ ancestor = [], width = [], depth = [] }: Partial<Traces>): Faults {
  const beside = (trace: Trace, at: number): number | undefined =>
    (trace.length === ancestor.length
      ? trace[at]
      : trace.findLast(([ms]) => ms <= ancestor[at][0]))?.[1];
  const areNear = ancestor.flatMap(([, back], at) => {
    const near = Math.ceil(Math.log2(Math.max(NARROW_WIDTH, beside(width, at) ?? 0))) + 1;
    return (beside(depth, at) ?? at) < SETTLED_DEPTHS * near ? [] : [back <= near];
  });
  if (areNear.length < MIN_POINTS / 2) return {};
  return { oneFamily: areNear.filter(Boolean).length >= 0.75 * areNear.length };
}

export function searchFindings(
  cases: readonly { seed: string; traces: Traces }[],
): SearchFinding[] {
  const judged = cases.map(({ seed, traces }) => ({
    seed,
    ...localFaults(traces),
    ...beamFaults(traces),
  }));
  return SEARCH_FAULTS.flatMap((fault) => {
    const of = judged.filter((own) => own[fault] !== undefined).length;
    const found = judged.filter((own) => own[fault]);
    return found.length === 0 || found.length < of / 2
      ? []
      : { fault, cases: found.length, of, seed: found[0].seed };
  });
}
