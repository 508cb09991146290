/** The two ways in: a password, and a one-time link. */

import { Heading } from "../../design";
import type { Account } from "../../protocol/console";
import { api } from "../api";
import { Field, Form } from "../ui";
import { NewName, useLinkKey } from "./link";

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
  const { key, found: link, instead } = useLinkKey<{ name: string | null }>("link");
  if (!link) return instead;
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
        {!link.name && <NewName />}
        <NewPassword label="Choose a password" />
      </Form>
    </>
  );
}
