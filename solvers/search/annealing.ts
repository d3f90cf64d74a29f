import {
  BATCH,
  type LocalOptions,
  type LocalResult,
  type LocalState,
  LocalWalk,
} from "./local-search.ts";

export interface AnnealOptions extends LocalOptions {
  /** Both above 0. At temperature t, a loss of t in value is accepted 37% of the time. */
  startTemperature: number;
  endTemperature: number;
}

/** Simulated annealing. The temperature falls geometrically with the deadline's progress. */
export function anneal<Solution>(
  state: LocalState<Solution>,
  options: AnnealOptions,
): LocalResult<Solution> {
  const { deadline, random, startTemperature, endTemperature } = options;
  if (!(startTemperature > 0 && endTemperature > 0)) {
    throw new RangeError("anneal needs a startTemperature and an endTemperature above 0");
  }
  const walk = new LocalWalk(state, options);
  const cooling = endTemperature / startTemperature;
  do {
    const progress = deadline.progress();
    const temperature = startTemperature * cooling ** progress;
    walk.advance(progress);
    // Metropolis's rule, drawn before the proposal so that a hopeless one can stop early.
    for (let step = 0; step < BATCH; step++) walk.step(temperature * Math.log(1 - random.next()));
  } while (!deadline.expired(BATCH));
  return walk.result;
}
