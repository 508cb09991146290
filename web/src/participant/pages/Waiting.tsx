import { useState } from "preact/hooks";
import { Button, Confirm, Countdown, Icon, Message, Notice, Spinner } from "../../design";
import type { Lobby } from "../../protocol/generated/browser";
import type { PageOf } from "../../protocol/pages";
import type { Participation } from "../participation";
import "./waiting.css";
import { language, rich, t } from "../../i18n";

interface Props {
  page: PageOf<"waiting">;
  participation: Participation;
}

/** Who is here, of those that a group needs. */
function Group({ lobby: { present, seats } }: { lobby: Lobby }) {
  const roles = [...new Set(seats)].map((seat) => t(seat));
  const either = new Intl.ListFormat(language, { type: "disjunction" });
  return (
    <div class="lobby stack">
      <div class="row" aria-hidden="true">
        {seats.map((_, index) => (
          <span key={index} class={index < present ? "lobby-place lobby-taken" : "lobby-place"}>
            {index < present && <Icon name="check" />}
          </span>
        ))}
      </div>
      <p role="status">
        {rich(
          "{present, plural, =1 {<b>1 of {seats} people is here</b>: you.} other {<b># of {seats} people are here</b>, including you.}}",
          { present, seats: seats.length, b: (words) => <strong>{words}</strong> },
        )}
      </p>
      {roles.length > 1 && (
        <p class="soft">
          {t("Your role is drawn when the task starts: {roles}.", { roles: either.format(roles) })}
        </p>
      )}
    </div>
  );
}

function titleOf({ paused, lobby }: PageOf<"waiting">): string {
  if (paused) return t("This study is paused");
  if (!lobby) return t("Waiting for a free place");
  return lobby.seats.length > 2 ? t("Waiting for your group") : t("Waiting for a partner");
}

export function Waiting({ page, participation: { reply, failure } }: Props) {
  const [leaving, setLeaving] = useState(false);
  function leave(confirmed: boolean) {
    setLeaving(false);
    if (confirmed) reply({ leave: "waited_too_long" });
  }
  const title = titleOf(page);
  return (
    <Message key={title} icon="clock" title={title}>
      {page.paused ? (
        <>
          <p>{t("The researchers have paused it. This page moves on by itself when they resume.")}</p>
          <p>
            {t("You need not wait here: open the same link in this browser later, and go on where you are.")}
          </p>
        </>
      ) : (
        <>
          {page.lobby && <Group lobby={page.lobby} />}
          <p>
            {page.lobby
              ? t("Please keep this page open. It moves on by itself as soon as everybody is here.")
              : t("Please keep this page open. It moves on by itself as soon as it is your turn.")}
          </p>
          {page.mode !== "preview" && (
            <p class="row">
              <Spinner />
              <span>
                {rich("You will wait for <b>{time}</b> at most.", {
                  time: <Countdown seconds={page.seconds_left} />,
                  b: (words) => <strong>{words}</strong>,
                })}
              </span>
            </p>
          )}
          {page.lobby && !page.later && page.mode !== "preview" && (
            <p>{t("If the time runs out, the study ends for you. That does not count against you.")}</p>
          )}
          {page.paid && <p>{t("You are paid for the time that you wait.")}</p>}
        </>
      )}
      {page.later && (
        <p>{t("After that the study goes on without this part, and you can still complete it.")}</p>
      )}
      {page.mode === "preview" ? (
        <>
          <Notice>
            {page.lobby
              ? t("To fill another seat, open the preview link in a private window or another browser.")
              : t("A system is not connected, or has no room. In a preview you can go on without it.")}
          </Notice>
          <Button kind="primary" onClick={() => reply({ skip: true })}>
            {t("Skip this part")}
          </Button>
        </>
      ) : (
        <Button onClick={() => setLeaving(true)}>{t("Leave the study")}</Button>
      )}
      {failure && <Notice problem>{t("The connection is lost. We keep trying.")}</Notice>}
      {leaving && (
        <Confirm
          question={t("Leave the study?")}
          yes={t("Yes, leave")}
          no={t("Keep waiting")}
          onAnswer={leave}
        >
          {t(
            "The study ends here for you. The researchers will see that they kept you waiting, and for how long.",
          )}
        </Confirm>
      )}
    </Message>
  );
}
