import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { changedFiles, writtenFiles } from "../../../model/run.ts";
import { editsBetween } from "../../../statistics/change.ts";
import { changedLines } from "../../../views/changed-lines.ts";
import type { Page } from "../page.ts";
import { Notice, Remark, TextBox } from "../parts/basics.tsx";
import { isWaiting, useAnswers } from "../use-answers.ts";

const KINDS: Record<string, string> = { "+": "added", "-": "removed" };
const TIMEOUT_MS = 500;

/** A side without a hash does not have the file. */
function FileDiff({ name, hashes }: { name: string; hashes: (string | undefined)[] }): VNode {
  const known = hashes.filter((hash) => hash !== undefined);
  const sources = useAnswers(
    "source",
    known.map((hash) => ({ hash })),
    ({ hash }) => hash,
  );
  const [before, after] = hashes.map((hash) =>
    hash === undefined ? "" : sources[known.indexOf(hash)].value,
  );
  const lines = useMemo(
    () => (before == null || after == null ? null : changedLines(before, after, TIMEOUT_MS)),
    [before, after],
  );
  const absent = sources.some(isWaiting)
    ? "Loading…"
    : "It is too large, lost or not text. Try `seedbed diff`.";
  return (
    <div>
      <h3>{name}</h3>
      {lines === null ? (
        <Remark text={absent} />
      ) : (
        <TextBox>
          {lines.map((line, at) => (
            <div key={at} class={KINDS[line[0]]}>
              {line}
            </div>
          ))}
        </TextBox>
      )}
    </div>
  );
}

export function SourceDiff({ page, from, to }: { page: Page; from: string; to: string }): VNode {
  const sides = useAnswers(
    "run",
    [{ run: from }, { run: to }],
    ({ run }) => page.entry(run)?.stamp,
  );
  const [before, after] = sides.map(({ value }) => value?.run.header);
  if (before === undefined || after === undefined) {
    const fault = sides.find((side) => side.value === undefined && side.fault)?.fault;
    return fault === undefined ? (
      <Remark text="Loading…" />
    ) : (
      <Notice text={`Cannot show the other run: ${fault}`} />
    );
  }
  const files = [before, after].map(writtenFiles);
  return (
    <>
      {page.query.from !== undefined && (
        <Remark text={editsBetween(before, after).join("; ") || "The same solver and settings."} />
      )}
      {changedFiles(before, after).map((name) => (
        <FileDiff key={name} name={name} hashes={files.map((own) => own[name])} />
      ))}
    </>
  );
}
