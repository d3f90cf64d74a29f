/** What a state offers its moves to, in every beam. */
export interface Offers<Move = number> {
  /**
   * `value` ranks the state after the move among those of its depth; higher is better. States of
   * equal `hash` (32 bits) are duplicates, at any depth; a state with no hash is never one. `group`
   * is a small integer from 0 that says which states are alike, for `groupShare`.
   */
  offer(move: Move, value: number, hash?: number, group?: number): void;
  /** Ends the search: this move completes an answer. */
  finish(move: Move): void;
}
