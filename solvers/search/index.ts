/** `seedbed/search`: the solver's side of seedbed. It knows no problem and no harness. */
export type {
  Deadline,
  ParamDeclarations,
  ParamSpec,
  ParamsOf,
  Random,
  SolveContext,
  Solver,
} from "../../contracts/index.ts";
export { type AnnealOptions, anneal } from "./annealing.ts";
export { type BeamOptions, type BeamResult, beamSearch } from "./beam.ts";
export { type ChokudaiOptions, type ChokudaiResult, chokudaiSearch } from "./chokudai.ts";
export { type Clock, stepDeadline, timeDeadline } from "./deadline.ts";
export { defineSolver } from "./define-solver.ts";
export type { Offers } from "./frontier.ts";
export { type HillClimbOptions, hillClimb } from "./hill-climb.ts";
export type { LocalOptions, LocalResult, LocalState } from "./local-search.ts";
export { createRandom } from "./random.ts";
export type { Offer, SearchSpace, SpaceOptions, SpaceResult } from "./search-space.ts";
export {
  type TreeBeamOptions,
  type TreeBeamResult,
  type TreeState,
  treeBeamSearch,
} from "./tree-beam.ts";
export { Zobrist } from "./zobrist.ts";
