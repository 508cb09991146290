/** A preview link, which can begin at any page and in any condition. */

import { useEffect, useState } from "preact/hooks";
import type { StudyDetails } from "../../protocol/console";
import type { PreviewTargets } from "../../protocol/generated/rehearsal";
import { absolute, useLoad } from "../api";
import { Choice, Copyable } from "../ui";

const options = (first: string, names: string[] = []) => ({
  "": first,
  ...Object.fromEntries(names.map((name) => [name, name])),
});

export function Preview({ study }: { study: StudyDetails }) {
  const { data, reload } = useLoad<PreviewTargets>(`studies/${study.id}/preview`);
  const [page, setPage] = useState("");
  const [condition, setCondition] = useState("");
  useEffect(reload, [study.version]);
  const link = new URL(absolute(study.links.preview));
  if (page) link.searchParams.set("page", page);
  if (condition) link.searchParams.set("condition", condition);
  return (
    <>
      <div class="row inline-form">
        <Choice
          label="Begin at"
          options={options("The first page", data?.pages.slice(1))}
          value={page}
          onChange={setPage}
        />
        <Choice
          label="In the condition"
          options={options("Any", data?.conditions)}
          value={condition}
          onChange={setCondition}
        />
      </div>
      <Copyable label="Preview link" text={link.href}>
        <a class="button" href={link.href} target="_blank" rel="noopener">
          Open the preview
        </a>
      </Copyable>
    </>
  );
}
