import { useEffect, useState } from "preact/hooks";
import { Heading, Loading, Message } from "../../design";
import type { Account, Problem } from "../../protocol/console";
import { api, problemOf } from "../api";
import { Field, Form } from "../ui";

interface Invitation {
  challenge: string;
  team: string;
}

/** Where a team's invitation leads. */
export function Join({ account, onEnter }: { account: Account | null; onEnter: (who: Account) => void }) {
  const key = location.hash.slice(1);
  const [invitation, setInvitation] = useState<Invitation>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    api<Invitation>("POST", "invitation", { key }).then(setInvitation, (error) =>
      setProblem(problemOf(error)),
    );
  }, [key]);

  if (problem)
    return (
      <Message icon="warning" title="This invitation does not work" problem>
        <p>{problem.reason}</p>
        <a href=".">Go to the console</a>
      </Message>
    );
  if (!invitation) return <Loading />;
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
        <Field label="Name" help="A short name or an email address, with no spaces.">
          {(control) => (
            <input
              {...control}
              name="name"
              autocomplete="username"
              pattern="[A-Za-z0-9][A-Za-z0-9_.+@\-]*"
              defaultValue={account?.name}
              required
            />
          )}
        </Field>
        <Field label="Password" help="At least 10 characters.">
          {(control) => <input {...control} name="password" type="password" minLength={10} required />}
        </Field>
      </Form>
    </>
  );
}
