import { Button } from "../../design";
import { request, useAction } from "../api";
import { Failure } from "./parts";

/** Has the browser save a file. */
export function saveAs(name: string, content: Blob) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function save(path: string) {
  const response = await request("GET", path);
  const name = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
  saveAs(name, await response.blob());
}

export function Download({ path, children }: { path: string; children: string }) {
  const action = useAction();
  return (
    <>
      <Button busy={action.busy} onClick={() => action.run(() => save(path))}>
        {action.busy ? "Preparing…" : children}
      </Button>
      <Failure problem={action.problem} />
    </>
  );
}

/** The ways to have a report. `at` gives its path in a format. */
export function ReportLinks({ at }: { at: (format: "html" | "json") => string }) {
  return (
    <div class="row">
      <a class="button button-primary" href={`api/${at("html")}`} target="_blank" rel="noopener">
        Open the report
      </a>
      <Download path={at("html")}>Save as HTML</Download>
      <Download path={at("json")}>Save as JSON</Download>
    </div>
  );
}
