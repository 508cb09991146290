import { useRef, useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { BulkList, Payroll } from "../../protocol/generated/payments";
import { api, useAction } from "../api";
import { Failure, Field } from "../ui";
import { count } from "../words";

export const LISTS: Record<BulkList, string> = {
  approve: "Approvals",
  bonus: "Bonuses",
  waiting: "Pay for waiting",
};

interface Marking {
  list: BulkList;
  text: string;
}

const lines = (text: string) => count(text.trim().split("\n").length, "line");

function Part(props: { label: string; text: string; busy: boolean; onPaid: () => void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    box.current?.select();
    navigator.clipboard?.writeText(props.text).then(() => setCopied(true), console.warn);
  }
  return (
    <div class="stack">
      <Field label={`${props.label} (${lines(props.text)})`}>
        {(control) => <textarea {...control} ref={box} rows={4} readOnly value={props.text} />}
      </Field>
      <div class="row">
        <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>
        <Button busy={props.busy} onClick={props.onPaid}>
          Mark as paid
        </Button>
      </div>
    </div>
  );
}

interface Props {
  lists: Payroll["lists"];
  /** Where a list is marked as paid. */
  path: string;
  /** Resolves once `lists` is up to date. */
  refresh: () => Promise<unknown>;
}

/** What is still to be paid, in parts to paste into the recruitment platform. */
export function PaymentLists({ lists, path, refresh }: Props) {
  const action = useAction();
  const [last, setLast] = useState<Marking>();
  const mark = (marking: Marking, undo: boolean) =>
    action.run(async () => {
      await api("POST", path, { ...marking, undo });
      await refresh().finally(() => setLast(undo ? undefined : marking));
    });
  const parts = (Object.keys(LISTS) as BulkList[]).flatMap((list) =>
    (lists[list] ?? []).map((text, index, all) => (
      <Part
        key={list + text}
        label={LISTS[list] + (all.length > 1 ? `, part ${index + 1} of ${all.length}` : "")}
        text={text}
        busy={action.busy}
        onPaid={() => mark({ list, text }, false)}
      />
    )),
  );
  return (
    <>
      {last && (
        <Notice>
          {LISTS[last.list]}: {lines(last.text)} marked as paid.{" "}
          <button type="button" class="link" disabled={action.busy} onClick={() => mark(last, true)}>
            Undo
          </button>
        </Notice>
      )}
      <Failure problem={action.problem} />
      {parts.length ? <div class="columns">{parts}</div> : <p class="empty">Nothing is left to pay.</p>}
    </>
  );
}
