import { Heading } from "../../design";
import type { Account } from "../../protocol/console";
import { NewName, useLinkKey } from "../account/link";
import { api } from "../api";
import { Field, Form } from "../ui";

interface Invitation {
  challenge: string;
  team: string;
}

/** Where a team's invitation leads. */
export function Join({ account, onEnter }: { account: Account | null; onEnter: (who: Account) => void }) {
  const { key, found: invitation, instead } = useLinkKey<Invitation>("invitation");
  if (!invitation) return instead;
  const join = (value: (name: string) => string) =>
    api<Account>("POST", "join", { key, name: value("name").trim(), password: value("password") }).then(
      onEnter,
    );
  return (
    <>
      <Heading>{`Join ${invitation.team}`}</Heading>
      <p>
        You are invited to take part in <strong>{invitation.challenge}</strong>. Choose a name and a password,
        or give those of your account if you have one here.
      </p>
      <Form submit="Join the team" onSubmit={join}>
        <NewName suggested={account?.name} />
        <Field label="Password" help="At least 10 characters.">
          {(control) => <input {...control} name="password" type="password" minLength={10} required />}
        </Field>
      </Form>
    </>
  );
}
