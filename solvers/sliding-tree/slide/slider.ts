import { neighbours } from "../../../scorer/sliding-tree/board.ts";

/** Appends a move to a path, or cancels the move before it if it undoes that. */
export function extend(path: number[], direction: number): void {
  if (path.at(-1) === (direction ^ 2)) path.pop();
  else path.push(direction);
}

/** A board of distinct tiles, on which single tiles are steered past locked cells. */
export class Slider {
  readonly path: number[] = [];
  readonly locked: Uint8Array;
  /** The tile in each cell, and the cell of each tile. */
  readonly board: Int8Array;
  readonly cells: Int8Array;
  private readonly blankTile: number;
  private readonly next: Int8Array;
  private readonly queue: Int8Array;
  private readonly toGoal: Int8Array;
  private readonly fromBlank: Int8Array;

  constructor(n: number, board: Int8Array, blankTile: number) {
    this.next = neighbours(n);
    this.board = board.slice();
    this.blankTile = blankTile;
    this.cells = new Int8Array(n * n);
    for (let cell = 0; cell < n * n; cell++) this.cells[board[cell]] = cell;
    this.locked = new Uint8Array(n * n);
    this.queue = new Int8Array(n * n);
    this.toGoal = new Int8Array(n * n);
    this.fromBlank = new Int8Array(n * n);
  }

  get blank(): number {
    return this.cells[this.blankTile];
  }

  slide(direction: number): void {
    const { board, cells, blank } = this;
    const target = this.next[blank * 4 + direction];
    board[blank] = board[target];
    cells[board[blank]] = blank;
    board[target] = this.blankTile;
    cells[this.blankTile] = target;
    extend(this.path, direction);
  }

  /** Takes the blank to the nearest of some cells that it can reach. */
  approach(goals: readonly number[]): void {
    const { fromBlank } = this;
    let cell = this.spread(this.blank, fromBlank, goals);
    const back: number[] = [];
    while (fromBlank[cell] > 0) {
      let direction = 0;
      while (fromBlank[this.next[cell * 4 + direction]] !== fromBlank[cell] - 1) direction++;
      back.push(direction ^ 2);
      cell = this.next[cell * 4 + direction];
    }
    for (const direction of back.reverse()) this.slide(direction);
  }

  /** Steers a tile toward a cell, until it is there or in any of `enough`. */
  bring(tile: number, goal: number, enough: readonly number[] = []): void {
    const { cells, toGoal, locked, next } = this;
    if (cells[tile] !== goal) this.spread(goal, toGoal);
    while (cells[tile] !== goal && !enough.includes(cells[tile])) {
      const cell = cells[tile];
      const side = cell * 4;
      const around = [next[side], next[side + 1], next[side + 2], next[side + 3]];
      locked[cell] = 1;
      this.approach(around.filter((other) => other >= 0 && toGoal[other] === toGoal[cell] - 1));
      locked[cell] = 0;
      this.slide(around.indexOf(this.blank) ^ 2);
    }
  }

  /**
   * Puts tiles on cells in the fewest moves that stay inside a small window, which holds them and
   * the blank already. A breadth-first search over the places of just those tiles.
   */
  arrange(tiles: readonly number[], goals: readonly number[], window: readonly number[]): void {
    const start = {
      blank: this.blank,
      places: tiles.map((tile) => this.cells[tile]),
      moves: [] as number[],
    };
    const queue = [start];
    const seen = new Set<number>();
    for (const { blank, places, moves } of queue) {
      if (places.every((place, at) => place === goals[at])) {
        for (const direction of moves) this.slide(direction);
        return;
      }
      for (let direction = 0; direction < 4; direction++) {
        const target = this.next[blank * 4 + direction];
        if (!window.includes(target)) continue;
        const moved = places.map((place) => (place === target ? blank : place));
        const key = moved.reduce(
          (sum, place) => sum * 8 + window.indexOf(place),
          window.indexOf(target),
        );
        if (seen.has(key)) continue;
        seen.add(key);
        queue.push({ blank: target, places: moved, moves: [...moves, direction] });
      }
    }
    throw new Error("the target cannot be reached: its parity is wrong");
  }

  /** Each cell's distance from `start` over unlocked cells, or −1. It stops at a goal, and returns it. */
  private spread(start: number, distances: Int8Array, goals: readonly number[] = []): number {
    const { queue, next, locked } = this;
    distances.fill(-1);
    distances[start] = 0;
    queue[0] = start;
    for (let head = 0, size = 1; head < size; head++) {
      const cell = queue[head];
      if (goals.includes(cell)) return cell;
      for (let side = cell * 4; side < cell * 4 + 4; side++) {
        const other = next[side];
        if (other < 0 || locked[other] === 1 || distances[other] >= 0) continue;
        distances[other] = distances[cell] + 1;
        queue[size++] = other;
      }
    }
    return -1;
  }
}
