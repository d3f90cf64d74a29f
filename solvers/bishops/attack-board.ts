import { defineSolver } from "../search/index.ts";
import { backtrack, SEARCH_PARAMS } from "./parts/backtracking.ts";
import { attackGuard } from "./parts/guards.ts";

export default defineSolver({
  description: "backtracks with a board of attack counts, changed along the diagonals",
  params: SEARCH_PARAMS,
  solve: (input, context): string => backtrack(input, attackGuard, context.params, context),
});
