import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changeDataOf } from "../../change-data.ts";
import type { ChangeData, RunEntry } from "../../data.ts";
import { joinBests } from "../figures/bests.ts";
import type { Page } from "../page.ts";
import { Remark } from "../parts/basics.tsx";
import { RunChoice, RunTag } from "../parts/run-tag.tsx";
import { showing } from "../selection.ts";
import { faultOf, useAnswer, useAnswers } from "../use-answers.ts";
import { SourceDiff } from "./source-diff.tsx";

interface Props {
  page: Page;
  entry: RunEntry;
  /** Against the run before. */
  change: ChangeData | undefined;
}

const CLAIMS = { better: "Better than", worse: "Worse than", undecided: "Undecided against" };

function Change({ page, entry, change }: Props): VNode | null {
  if (change === undefined) return null;
  const { from, edits, conclusion, figures } = change;
  const other = page.entry(from)?.shortName ?? (entry.isWinner ? "the defaults" : from);
  return (
    <>
      <p class="gain">
        <b class={conclusion === "worse" ? "bad" : ""}>{CLAIMS[conclusion]}</b> {other}: {figures}
      </p>
      <Remark text={edits} />
    </>
  );
}

/** The gain and the difference of the sources are both against the run that "Changes from" names. */
function Details({ page, entry, change: usual }: Props): VNode {
  const { address, catalogue, query } = page;
  const from = query.from ?? usual?.from;
  const ids = from === undefined ? [] : [from, entry.id];
  const sides = useAnswers(
    "run",
    ids.map((run) => ({ run })),
    ({ run }) => page.entry(run)?.stamp,
  );
  const bests = useAnswer("bests", from === usual?.from ? null : { run: entry.id });
  const [before, after] = sides.map(({ value }) => value);
  const fault = faultOf([...sides, bests]);
  const change =
    before && after && bests.value
      ? changeDataOf(before.run, after.run, {
          scale: catalogue.scale,
          bests: joinBests([{ data: after, bests: bests.value }], catalogue.objective),
        })
      : undefined;
  const compared = showing(from === undefined ? [entry.id] : ids, address, catalogue);
  return (
    <>
      <Change page={page} entry={entry} change={from === usual?.from ? usual : change} />
      <div class="details">
        <div class="controls">
          <a class="chip" href={page.link({ ...compared, run: "" }, "overview")}>
            Compare
          </a>
          <a class="chip" href={page.link({ run: entry.id }, "weak")}>
            Where is it weak?
          </a>
          <RunChoice page={page} label="Changes from" value={from} choose="from" />
        </div>
        {fault !== undefined && <Remark text={`Cannot show the changes: ${fault}`} />}
        {before && after && <SourceDiff before={before.run.header} after={after.run.header} />}
      </div>
    </>
  );
}

export function RunRow({ rating, ...props }: Props & { rating: string }): VNode {
  const { page, entry } = props;
  const isChosen = entry.id === page.chosenId;
  const isUsersChoice = entry.id === page.query.to;
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => {
    if (isUsersChoice) link.current?.scrollIntoView({ block: "nearest" });
  }, [isUsersChoice]);
  return (
    <li aria-current={isChosen}>
      <a ref={link} class="run" href={page.link({ to: entry.id, from: "" })}>
        <RunTag page={page} entry={entry} />
        <span class="standing">
          <b>{rating}</b>
          <small>{entry.id}</small>
        </span>
      </a>
      {isChosen ? <Details {...props} /> : <Change {...props} />}
    </li>
  );
}
