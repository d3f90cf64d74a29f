import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseRecord } from "../../../model/case.ts";
import { formatMb, formatMs, formatNumber } from "../../../views/format.ts";
import type { CaseDetail } from "../../data.ts";
import type { Loaded } from "../connection.ts";
import type { Page, ShownRun } from "../page.ts";
import { Card, Notice, Remark, Sentence, TextBox } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import { CasePicture } from "./case-picture.tsx";

const COPIED_MS = 1200;

/** One run's case. */
export interface Side {
  run: ShownRun;
  record: CaseRecord;
  detail: Loaded<CaseDetail>;
}

function Copier({ title, text }: { title: string; text: string | null }): VNode {
  const [result, setResult] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    setResult(
      await navigator.clipboard.writeText(text ?? "").then(
        () => "Copied",
        () => "The browser refused",
      ),
    );
    setTimeout(() => setResult(null), COPIED_MS);
  };
  return (
    <button
      type="button"
      disabled={text === null}
      title={text === null ? "Not stored, or over 4 MB" : undefined}
      onClick={copy}
    >
      {result ?? title}
    </button>
  );
}

function Stored({ page, side, detail }: { page: Page; side: Side; detail: CaseDetail }): VNode {
  const { input, output, noOutput } = detail;
  const { run } = side;
  return (
    <>
      {noOutput !== undefined && <Notice text={noOutput.replace(/^t/, "T")} />}
      <div class="controls">
        <Copier title="Copy input" text={input} />
        <Copier title="Copy output" text={output} />
        {page.catalogue.hasWebVisualiser && output !== null && (
          <a class="chip" href={page.link({ web: run.header.id })}>
            Open in the web visualiser
          </a>
        )}
      </div>
      {output !== null && run.header.problem.kind !== "built-in" && <CasePicture {...side} />}
    </>
  );
}

export function CaseCard({ page, side }: { page: Page; side: Side }): VNode {
  const { verdict, score, timeMs, memoryMb, message, metrics } = side.record;
  const { value, fault } = side.detail;
  const figures = Object.entries(metrics).map(
    ([name, own]) => `${name}=${typeof own === "number" ? formatNumber(own) : own}`,
  );
  const scored = score === null ? "no score" : `score ${formatNumber(score)}`;
  return (
    <Card title={<RunTag page={page} entry={side.run.entry} />}>
      <Sentence
        kind={verdict === "OK" ? "" : "worse"}
        text={`${verdict} · ${scored} · ${formatMs(timeMs)} · ${formatMb(memoryMb)}`}
      />
      {message && <TextBox>{message}</TextBox>}
      {figures.length > 0 && <p class="remark">{figures.join(" · ")}</p>}
      {value !== undefined && <Stored page={page} side={side} detail={value} />}
      {value === undefined && (
        <Remark text={fault === undefined ? "Loading…" : `No input, output or log: ${fault}`} />
      )}
    </Card>
  );
}
