import { defineSolver, treeBeamSearch } from "../search/index.ts";
import { solveInTwoPhases } from "./parts/two-phase.ts";
import { Costs } from "./slide/costs.ts";
import { layOut } from "./slide/layout.ts";
import { CHOOSE, SlideState } from "./slide/slide-state.ts";
import { WEIGHTS } from "./slide/weights.ts";
import { TARGET_PARAMS } from "./targets/find-targets.ts";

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
      if (deadline.expired(0)) return;
      const starts = targets.map((target) => layOut(n, target, answer.blank));
      const state = new SlideState(n, starts, new Costs(WEIGHTS), random);
      const result = treeBeamSearch(state, {
        deadline,
        depth: maxMoves + 1,
        width: params.width || "auto",
        dedupe: params.dedupe,
      });
      metric("states", result.states);
      metric("width", result.width);
      if (result.truncated) metric("truncated", true);
      const [choice, ...moves] = result.moves;
      if (result.finished) answer.offer(moves);
      else answer.completeByRules(moves, targets[choice - CHOOSE]);
    }),
});
