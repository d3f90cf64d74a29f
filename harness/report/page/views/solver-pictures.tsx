import type { VNode } from "preact";
import { describeLeftOut } from "../../../model/solver-files.ts";
import { someOf } from "../../../views/format.ts";
import type { FilesData, PictureSeries } from "../../data.ts";
import type { Loaded } from "../connection.ts";
import type { Page } from "../page.ts";
import { Card, Remarks } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import { useAnswers } from "../use-answers.ts";
import type { Side } from "./case-card.tsx";
import { FittedFrame } from "./fitted-frame.tsx";
import { Player } from "./player.tsx";

/** A short series is played so slowly that it takes about this long. */
const PLAY_SECONDS = 5;
const FRAMES_A_SECOND = { least: 2, most: 20 };

interface Shown {
  side: Side;
  series: PictureSeries;
}

function Frame({ page, side, series, at }: Shown & { page: Page; at: number }): VNode {
  const { frames, isPage } = series;
  const { name, html } = frames[Math.min(at, frames.length - 1)];
  const isSwapped = !isPage && frames.length > 1;
  return (
    <div class="stack">
      <p class="picture-name">
        <RunTag page={page} entry={side.run.entry} /> <code>{name}</code>
      </p>
      <FittedFrame
        title="The solver's own picture"
        name={`${side.run.header.label}, ${name}`}
        source={{ srcdoc: isSwapped ? frames[frames.length - 1].html : html }}
        body={isSwapped ? html : undefined}
      />
    </div>
  );
}

/** The runs' pictures of one name, side by side and in step. */
function Series({ page, shown }: { page: Page; shown: readonly Shown[] }): VNode {
  const frames = Math.max(...shown.map(({ series }) => series.frames.length));
  const { least, most } = FRAMES_A_SECOND;
  return (
    <Player frames={frames} framesASecond={Math.max(least, Math.min(most, frames / PLAY_SECONDS))}>
      {(at) => (
        <div class="columns">
          {shown.map((own) => (
            <Frame key={own.side.run.header.id} page={page} {...own} at={at} />
          ))}
        </div>
      )}
    </Player>
  );
}

function notesOf({ run, record }: Side, { value, fault }: Loaded<FilesData>): string[] {
  const { id, label } = run.header;
  const { others = [], leftOut = 0 } = value ?? {};
  return [
    fault !== undefined && `${label}: its files are not shown: ${fault}`,
    others.length > 0 &&
      `${label} wrote ${someOf(others)}. To get one: \`seedbed output ${id} ${record.seed} --file NAME\``,
    leftOut > 0 && `${label}: ${describeLeftOut(leftOut)}`,
  ].filter((note) => note !== false);
}

/** What the solvers wrote into `SEEDBED_FILES`. */
export function SolverPictures({ page, sides }: { page: Page; sides: readonly Side[] }): VNode {
  const writers = sides.filter(({ detail }) => detail.value?.hasFiles);
  const answers = useAnswers(
    "files",
    writers.map(({ run, record }) => ({ run: run.header.id, seed: record.seed })),
    (query) => JSON.stringify(writers.find(({ run }) => run.header.id === query.run)?.record),
  );
  const all = writers.flatMap((side, at) =>
    (answers[at].value?.series ?? []).map((series) => ({ side, series })),
  );
  const notes = writers.flatMap((side, at) => notesOf(side, answers[at]));
  return (
    <>
      {[...new Set(all.map(({ series }) => series.key))].map((key) => (
        <Series key={key} page={page} shown={all.filter(({ series }) => series.key === key)} />
      ))}
      {notes.length > 0 && (
        <Card title="The solver's other files">
          <Remarks lines={notes} />
        </Card>
      )}
    </>
  );
}
