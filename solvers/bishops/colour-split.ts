import { defineSolver } from "../search/index.ts";
import { backtrack } from "./parts/backtracking.ts";
import { diagonalGuard } from "./parts/guards.ts";

export default defineSolver({
  description:
    "backtracks over each colour of squares apart, with a bound from the cells that remain",
  solve: (input, context): string =>
    backtrack(input, diagonalGuard, { split: true, bound: true }, context),
});
