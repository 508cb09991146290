/** The two ways in: a password, and a one-time link. */

import { useEffect, useState } from "preact/hooks";
import { Heading, Loading, Message } from "../../design";
import type { Account, Problem } from "../../protocol/console";
import { api, problemOf } from "../api";
import { Field, Form } from "../ui";

interface Props {
  onEnter: (account: Account) => void;
}

export function NewPassword({ label }: { label: string }) {
  return (
    <Field label={label} help="At least 10 characters.">
      {(control) => (
        <input
          {...control}
          name="password"
          type="password"
          autocomplete="new-password"
          minLength={10}
          required
        />
      )}
    </Field>
  );
}

export function SignIn({ onEnter }: Props) {
  return (
    <>
      <Heading>Sign in</Heading>
      <Form
        submit="Sign in"
        onSubmit={(value) =>
          api<Account>("POST", "session", { name: value("name"), password: value("password") }).then(onEnter)
        }
      >
        <Field label="Name">
          {(control) => <input {...control} name="name" autocomplete="username" required />}
        </Field>
        <Field label="Password">
          {(control) => (
            <input {...control} name="password" type="password" autocomplete="current-password" required />
          )}
        </Field>
      </Form>
      <p class="soft">No account yet, or no password any more? Ask an administrator for a one-time link.</p>
    </>
  );
}

export function Welcome({ onEnter }: Props) {
  const key = location.hash.slice(1);
  const [link, setLink] = useState<{ name: string | null }>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    api<{ name: string | null }>("POST", "link", { key }).then(setLink, (error) =>
      setProblem(problemOf(error)),
    );
  }, [key]);

  if (problem)
    return (
      <Message icon="warning" title="This link does not work" problem>
        <p>{problem.reason}</p>
        <a href=".">Go to the console</a>
      </Message>
    );
  if (!link) return <Loading />;
  return (
    <>
      <Heading>{link.name ? `Welcome, ${link.name}` : "Make the first account"}</Heading>
      <Form
        submit="Continue"
        onSubmit={(value) =>
          api<Account>("POST", "redeem", {
            key,
            password: value("password"),
            name: value("name").trim() || null,
          }).then(onEnter)
        }
      >
        {!link.name && (
          <Field label="Name" help="A short name or an email address, with no spaces.">
            {(control) => (
              <input
                {...control}
                name="name"
                autocomplete="username"
                pattern="[A-Za-z0-9][A-Za-z0-9_.+@\-]*"
                required
              />
            )}
          </Field>
        )}
        <NewPassword label="Choose a password" />
      </Form>
    </>
  );
}
