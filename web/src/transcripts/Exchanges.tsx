/** The transcript of an episode of any task. The server words it, so that the report shows the same. */

import "./transcripts.css";
import { Fragment } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { byTask } from "../byTask";
import { Button, Loading, Notice } from "../design";
import type { Line, Transcript } from "../protocol/generated/task_runs";

/** A built-in task exports them as `words` from `tasks/NAME/words.ts`. */
export interface TranscriptWords {
  title: string;
  /** What an episode is about, such as "story". */
  item?: string;
}

const WORDS = byTask(
  import.meta.glob<TranscriptWords>("../tasks/*/words.ts", { import: "words", eager: true }),
);
const TURNS = 20;
const POLL_MS = 2000;

function Lines({ lines }: { lines: Line[] }) {
  return (
    <dl class="lines">
      {lines.map(({ label, spans }, row) => (
        <Fragment key={row}>
          <dt>{label}</dt>
          <dd dir="auto">
            {spans.map(({ text, mark }, index) => (
              <Fragment key={index}>
                <span class={mark ? `mark-${mark}` : undefined}>{text}</span>{" "}
              </Fragment>
            ))}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** `load` fetches the turns that a query names. An episode that is running grows. */
export function Exchanges({ load }: { load: (query: string) => Promise<Transcript> }) {
  const [offset, setOffset] = useState(0);
  const [found, setFound] = useState<Transcript>();
  const [problem, setProblem] = useState("");
  const top = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    let wanted = true;
    async function poll() {
      if (!wanted) return;
      try {
        const page = await load(`offset=${offset}&limit=${TURNS}`);
        if (!wanted) return;
        setFound(page);
        setProblem("");
        if (page.outcome) return;
      } catch (error) {
        setProblem(error instanceof Error ? error.message : String(error));
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      wanted = false;
    };
  }, [load, offset]);

  const failure = problem && <Notice problem>The transcript cannot be fetched. {problem}</Notice>;
  if (!found) return failure || <Loading />;
  const words = WORDS.get(found.task);
  const item = words?.item ? `${words.item} ${found.item}` : found.item;
  const last = Math.floor((found.total - 1) / TURNS) * TURNS;
  const button = (label: string, to: number) => (
    <Button
      disabled={to === offset}
      onClick={() => {
        setOffset(to);
        top.current?.scrollIntoView({ block: "nearest" });
      }}
    >
      {label}
    </Button>
  );
  const pager = last > 0 && (
    <div class="row">
      {button("First", 0)}
      {button("Earlier", Math.max(0, offset - TURNS))}
      {button("Later", Math.min(last, offset + TURNS))}
      {button("Last", last)}
      <span class="soft">{`${offset + 1} to ${Math.min(found.total, offset + TURNS)} of ${found.total}`}</span>
    </div>
  );
  return (
    <div class="exchanges stack">
      <div>
        <h2 ref={top} dir="auto">
          {[found.system, found.item !== found.task && item].filter(Boolean).join(" on ")}
        </h2>
        <p class="soft">{`${words?.title ?? found.task} · episode ${found.episode}`}</p>
      </div>
      {failure}
      {!found.outcome && <Notice>This episode has not ended.</Notice>}
      {found.outcome?.endsWith("_failed") && (
        <Notice problem>
          <p>{found.outcome === "system_failed" ? "The system failed." : "The episode was interrupted."}</p>
          <p class="exchanges-detail">{found.detail}</p>
        </Notice>
      )}
      <Lines lines={found.opening} />
      {pager}
      {found.turns.map(({ title, lines, picture }) => (
        <div key={title} class="turn">
          {picture && <img src={picture.url} alt={picture.caption} width={160} height={160} />}
          <div>
            <h3>{title}</h3>
            <Lines lines={lines} />
          </div>
        </div>
      ))}
      {pager}
    </div>
  );
}
