/** What the pages behind a one-time link share. */

import { useEffect, useState } from "preact/hooks";
import { Loading, Message } from "../../design";
import type { Problem } from "../../protocol/console";
import { api, problemOf } from "../api";
import { Field } from "../ui";

/** Looks up the key in the address. Until something is `found`, the page shows `instead`. */
export function useLinkKey<T>(kind: "link" | "invitation") {
  const key = location.hash.slice(1);
  const [answer, setAnswer] = useState<{ key: string; found?: T; problem?: Problem }>();
  useEffect(() => {
    let wanted = true;
    api<T>("POST", kind, { key }).then(
      (found) => wanted && setAnswer({ key, found }),
      (error) => wanted && setAnswer({ key, problem: problemOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [kind, key]);
  // Another link, opened in the same tab, changes only the key and does not load the page again.
  const { found, problem } = answer?.key === key ? answer : {};
  const instead = problem ? (
    <Message icon="warning" title={`This ${kind} does not work`} problem>
      <p>{problem.reason}</p>
      <a href=".">Go to the console</a>
    </Message>
  ) : (
    <Loading />
  );
  return { key, found, instead };
}

export function NewName({ suggested }: { suggested?: string | undefined }) {
  return (
    <Field label="Name" help="A short name or an email address, with no spaces.">
      {(control) => (
        <input
          {...control}
          name="name"
          autocomplete="username"
          pattern="[A-Za-z0-9][A-Za-z0-9_.+@\-]*"
          defaultValue={suggested}
          required
        />
      )}
    </Field>
  );
}
