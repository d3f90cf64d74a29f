import type { SolveContext } from "../../contracts/index.ts";
import { defineSolver, treeBeamSearch } from "../search/index.ts";
import { type Answer, leaving, RULES_MS, solveInTwoPhases } from "./parts/two-phase.ts";
import { Costs } from "./slide/costs.ts";
import { Goal } from "./slide/goal.ts";
import { directionOf } from "./slide/moves.ts";
import { SlideState } from "./slide/slide-state.ts";
import { WEIGHTS } from "./slide/weights.ts";
import { TARGET_PARAMS } from "./targets/find-targets.ts";
import { reachableForms } from "./targets/parity.ts";

/** With less room than this, the costs cannot be laid out in time, and the rules do all the sliding. */
const BEAM_ROOM = 2500;
/** Setting up the goals cannot be interrupted, so each needs this much of the time that is left. */
const MS_PER_GOAL = 5;
/** With less time than this, targets are chosen by distances alone, which finds one sooner. */
const LEARNED_TARGETS_MS = 700;
/** Even this narrow, the beam mostly finds its way, and a shorter one than the rules do. */
const MIN_WIDTH = 2;
/** The least width grows with the root of the room. So the first layers are not narrow just because V8 is still compiling. */
const ROOM_PER_SQUARED_WIDTH = 2500;
/** With less time than this left after the targets, there is none for a trial beam. */
const TRIAL_MS = 1000;
const TRIAL_SHARE = 0.12;
/** The main beam has seven times as long as the trial, so it can surely be this many times as wide. */
const TRIAL_WIDENING = 5;

type BeamContext = SolveContext<{ width: number; dedupe: boolean }>;

/**
 * Runs a short trial beam, offers its answer, and returns the least width of the main beam. Without
 * it, the main beam would be narrow until V8 has compiled it, just when it chooses among the targets.
 */
function widthByTrial(
  state: SlideState,
  answer: Answer,
  minWidth: number,
  context: BeamContext,
): number {
  const { params, deadline } = context;
  if (params.width > 0 || deadline.remainingMs() < TRIAL_MS) return minWidth;
  const { finished, moves, states } = treeBeamSearch(state, {
    deadline: deadline.slice(TRIAL_SHARE),
    minWidth,
    depth: answer.puzzle.maxMoves + 1,
    width: "auto",
    dedupe: params.dedupe,
  });
  if (!finished) return minWidth;
  answer.offer(moves.slice(1).map(directionOf));
  return Math.max(minWidth, Math.floor((TRIAL_WIDENING * states) / moves.length));
}

function slideByBeam(
  targets: Int8Array[],
  answer: Answer,
  costs: Costs,
  room: number,
  context: BeamContext,
): void {
  const { params, deadline, random, metric } = context;
  const { puzzle } = answer;
  const goals = targets
    .slice(0, Math.ceil(deadline.remainingMs() / MS_PER_GOAL))
    .map((target) => new Goal(puzzle, target));
  const state = new SlideState(goals, costs, random);
  const safeWidth = Math.max(MIN_WIDTH, Math.floor(Math.sqrt(room / ROOM_PER_SQUARED_WIDTH)));
  const minWidth = widthByTrial(state, answer, safeWidth, context);
  const startMs = performance.now();
  const result = treeBeamSearch(state, {
    deadline: leaving(deadline, RULES_MS),
    minWidth,
    depth: puzzle.maxMoves + 1,
    width: params.width || "auto",
    dedupe: params.dedupe,
  });
  metric("goals", goals.length);
  metric("states", result.states);
  if (deadline.remainingMs() < Number.POSITIVE_INFINITY)
    metric("beamMs", performance.now() - startMs);
  metric("width", result.width);
  if (result.truncated) metric("truncated", true);
  const directions = result.moves.slice(1).map(directionOf);
  if (result.finished) {
    answer.offer(directions);
  } else if (result.moves.length > 0) {
    for (const move of result.moves) state.apply(move);
    answer.completeByRules(
      directions,
      state.placement.target(puzzle, answer.boardAfter(directions)),
    );
  }
}

// The finished path is not searched again: doing that, forward or backward, gains at most 200 points in 500 ms.
export default defineSolver({
  description: "anneals for full trees, then slides to one by a copy-free beam search",
  params: {
    width: {
      type: "int",
      default: 0,
      min: 0,
      max: 2_000_000,
      description: "boards kept at each depth; 0: as many as the time allows",
    },
    dedupe: { type: "bool", default: true, description: "drop boards that were seen before" },
    ...TARGET_PARAMS,
  },
  solve(input, context): string {
    const { deadline } = context;
    const learned = deadline.remainingMs() < LEARNED_TARGETS_MS ? null : new Costs(WEIGHTS);
    return solveInTwoPhases(input, context, learned, (targets, answer, room) => {
      const [best] = reachableForms(answer.puzzle, targets[0], 1);
      // A full tree is certain from here on.
      answer.completeByRules([], best, 1);
      const costs = learned ?? (room < BEAM_ROOM ? null : new Costs(WEIGHTS));
      if (costs === null) answer.solveEachByRules(targets);
      else slideByBeam(targets, answer, costs, room, context);
    });
  },
});
