import {
  BATCH,
  type LocalOptions,
  type LocalResult,
  type LocalState,
  LocalWalk,
} from "./local-search.ts";

export interface HillClimbOptions extends LocalOptions {
  /** Restart after this many proposals in a row without a gain. By default, never. */
  patience?: number;
}

/** Accepts every change that is no worse, and starts again when it is stuck. */
export function hillClimb<Solution>(
  state: LocalState<Solution>,
  options: HillClimbOptions,
): LocalResult<Solution> & { restarts: number } {
  const { deadline, patience = Number.POSITIVE_INFINITY } = options;
  const walk = new LocalWalk(state, options);
  let restarts = 0;
  let idle = 0;
  do {
    for (let step = 0; step < BATCH; step++) {
      idle = walk.step(0) > 0 ? 0 : idle + 1;
      if (idle >= patience && state.restart !== undefined) {
        walk.restart();
        restarts++;
        idle = 0;
      }
    }
  } while (!deadline.expired(BATCH));
  return { ...walk.result, restarts };
}
