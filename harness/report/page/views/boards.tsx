import type { VNode } from "preact";
import type { Animation } from "../../../../contracts/index.ts";
import type { Verdict } from "../../../model/case.ts";
import type { RunEntry } from "../../data.ts";
import type { Page } from "../page.ts";
import { RunTag } from "../parts/run-tag.tsx";
import { Player } from "./player.tsx";

export interface Board {
  /** Undefined if the run has no answer to play. */
  animation: Animation | undefined;
  entry: RunEntry;
  verdict: Verdict;
}

function Frame({
  page,
  board: { animation, entry, verdict },
  move,
}: {
  page: Page;
  board: Board;
  move: number;
}): VNode {
  const { svg, caption } = animation?.frame(Math.min(move, animation.frames - 1)) ?? {
    svg: "",
    caption: `${verdict}: no answer to show.`,
  };
  return (
    <div>
      <RunTag page={page} entry={entry} />
      {/* The SVG comes from seedbed's own problems, never from a user. */}
      <div class={svg && "board"} dangerouslySetInnerHTML={{ __html: svg }} />
      <p class="remark caption">
        {verdict === "WA" && svg
          ? `A wrong answer, which got no score. Its legal part: ${caption}`
          : caption}
      </p>
    </div>
  );
}

/** Plays the answers to a built-in problem, in step. */
export function Boards({ page, boards }: { page: Page; boards: readonly Board[] }): VNode {
  return (
    <Player frames={Math.max(...boards.map(({ animation }) => animation?.frames ?? 0))}>
      {(move) => (
        <div class="boards">
          {boards.map((board) => (
            <Frame key={board.entry.id} page={page} board={board} move={move} />
          ))}
        </div>
      )}
    </Player>
  );
}
