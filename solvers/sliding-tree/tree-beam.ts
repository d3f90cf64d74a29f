import { defineSolver, treeBeamSearch } from "../search/index.ts";
import { COLD_RULES_MS, leaving, solveInTwoPhases } from "./parts/two-phase.ts";
import { Costs } from "./slide/costs.ts";
import { layOut } from "./slide/layout.ts";
import { CHOOSE, SlideState } from "./slide/slide-state.ts";
import { WEIGHTS } from "./slide/weights.ts";
import { TARGET_PARAMS } from "./targets/find-targets.ts";

/** With less time than this, the beam cannot even be set up. */
const COLD_BEAM_MS = 40;
/** A narrower beam loses its way, and it is better to leave the end to the rules. */
const MIN_WIDTH = 20;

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
  solve: (input, context): string =>
    solveInTwoPhases(input, context, (targets, answer) => {
      const { params, deadline, random, metric } = context;
      const { n, maxMoves } = answer.puzzle;
      // A full tree is certain from here on.
      answer.completeByRules([], targets[0], 1);
      if (deadline.remainingMs() < COLD_BEAM_MS) {
        if (answer.hasTime()) answer.completeByRules([], targets[0]);
        return;
      }
      const starts = targets.map((target) => layOut(n, target, answer.blank));
      const state = new SlideState(n, starts, new Costs(WEIGHTS), random);
      const start = performance.now();
      const result = treeBeamSearch(state, {
        deadline: leaving(deadline, COLD_RULES_MS / 2),
        minWidth: MIN_WIDTH,
        depth: maxMoves + 1,
        width: params.width || "auto",
        dedupe: params.dedupe,
      });
      metric("states", result.states);
      if (deadline.remainingMs() < Number.POSITIVE_INFINITY)
        metric("beamMs", performance.now() - start);
      metric("width", result.width);
      if (result.truncated) metric("truncated", true);
      const [choice, ...moves] = result.moves;
      if (result.finished) answer.offer(moves);
      else answer.completeByRules(moves, targets[choice - CHOOSE]);
    }),
});
