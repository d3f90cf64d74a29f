import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CaseMessage, FrameMessage } from "../frames/messages.ts";
import type { Page } from "../page.ts";
import { Card, Notice } from "../parts/basics.tsx";
import { RunTag } from "../parts/run-tag.tsx";
import { useAnswer } from "../use-answers.ts";
import type { Side } from "./case-card.tsx";
import { FittedFrame } from "./fitted-frame.tsx";

const MAX_FAULTS = 5;
/** AtCoder's visualisers have these two. */
const LANGUAGE = navigator.language.startsWith("ja") ? "ja" : "en";

function Filled({ src, name, given }: { src: string; name: string; given: CaseMessage }): VNode {
  const [faults, setFaults] = useState<string[]>([]);
  const onMessage = ({ isReady, fault }: FrameMessage, frame: Window): void => {
    if (isReady) frame.postMessage(given, "*");
    if (typeof fault === "string")
      setFaults((known) => [...new Set([...known, fault])].slice(0, MAX_FAULTS));
  };
  return (
    <>
      <FittedFrame source={{ src: `${src}?lang=${LANGUAGE}` }} name={name} onMessage={onMessage} />
      {faults.map((fault) => (
        <Notice key={fault} text={fault} />
      ))}
    </>
  );
}

/** The saved copy of the contest's web visualiser, with one case's input and output filled in. */
export function WebVisualiser({
  page,
  side: { run, record, detail },
}: {
  page: Page;
  side: Side;
}): VNode {
  const { value: src, fault } = useAnswer("webVisualiser", {});
  const { input, output } = detail.value ?? {};
  const top = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => top.current?.scrollIntoView({ block: "nearest" }), [run.header.id]);
  return (
    <Card title={<RunTag page={page} entry={run.entry} />}>
      <a ref={top} href={page.link({ web: "" })}>
        Close the web visualiser
      </a>
      {src === undefined && fault !== undefined && (
        <Notice text={`Cannot open the web visualiser: ${fault}`} />
      )}
      {src !== undefined && output != null && (
        <Filled
          key={`${src} ${run.header.id} ${record.seed}`}
          src={src}
          name={`${run.header.label}, seed ${record.seed}`}
          given={{ seed: record.seed, input: input ?? null, output }}
        />
      )}
    </Card>
  );
}
