/** The token and the draft: the steps before any money is spent. */

import { Button } from "../../design";
import type { ProlificListing } from "../../protocol/generated/prolific";
import { api, useAction } from "../api";
import { Failure, Field, Form, Panel } from "../ui";

export function Token({ path, stored, onChanged }: { path: string; stored: boolean; onChanged: () => void }) {
  const deleting = useAction();
  return (
    <Panel
      title="Token"
      help="It is stored encrypted and never shown again. Everybody who shares this study can spend with it."
      aside={
        stored && (
          <Button
            busy={deleting.busy}
            onClick={() => deleting.run(() => api("DELETE", path).then(onChanged))}
          >
            Delete the token
          </Button>
        )
      }
    >
      <Failure problem={deleting.problem} />
      <Form
        inline
        submit="Store the token"
        onSubmit={(value) => api("PUT", path, { token: value("token") }).then(onChanged)}
      >
        <Field label={stored ? "New API token" : "API token"}>
          {(control) => <input {...control} name="token" type="password" autocomplete="off" required />}
        </Field>
      </Form>
    </Panel>
  );
}

interface DraftProps {
  path: string;
  listing: ProlificListing | null | undefined;
  onChanged: () => void;
}

export function Draft({ path, listing, onChanged }: DraftProps) {
  const number = (name: "reward" | "minutes" | "places", label: string, step = 1) => (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          name={name}
          type="number"
          min={step}
          step={step}
          defaultValue={listing ? String(listing[name]) : ""}
          required
        />
      )}
    </Field>
  );
  const id = (name: string, label: string) => (
    <Field label={label}>{(control) => <input {...control} name={name} pattern="[0-9a-fA-F]{24}" />}</Field>
  );
  const save = (value: (name: string) => string) =>
    api("PUT", path, {
      reward: Number(value("reward")),
      minutes: Number(value("minutes")),
      places: Number(value("places")),
      description: value("description"),
      project: value("project"),
      filter_set: value("filter_set"),
    }).then(onChanged);
  return (
    <Panel
      title="Draft"
      help="Prolific gets the study's title, link and completion codes. A draft costs nothing."
    >
      <Form submit={listing ? "Update the draft" : "Create the draft"} onSubmit={save}>
        <div class="row">
          {number("reward", "Reward for each person", 0.01)}
          {number("minutes", "Minutes")}
          {number("places", "Places")}
        </div>
        <Field label="Description" help="Left empty, it is the study's introduction.">
          {(control) => <textarea {...control} name="description" rows={3} />}
        </Field>
        <div class="row">
          {id("project", "Project id (optional)")}
          {id("filter_set", "Screener set id (optional)")}
        </div>
      </Form>
    </Panel>
  );
}
