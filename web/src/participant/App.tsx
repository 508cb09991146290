import "./participant.css";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Button, Heading, Loading, Notice, Progress, Shell } from "../design";
import { StudyText, TextFormat } from "../design/StudyText";
import { t } from "../i18n";
import type { Joined } from "../protocol/pages";
import { Banner } from "./Banner";
import { Consent } from "./pages/Consent";
import { Final } from "./pages/Final";
import { Questions } from "./pages/Questions";
import { Refused } from "./pages/Refused";
import { Trouble } from "./pages/Trouble";
import { Waiting } from "./pages/Waiting";
import { WithdrawalLink } from "./pages/Withdrawal";
import { type Participation, useParticipation } from "./participation";
import { WithTask } from "./tasks";

function Step({ joined: { token, page }, participation }: { joined: Joined; participation: Participation }) {
  const { busy, failure, reply, refresh, startAgain } = participation;
  useEffect(() => {
    document.title = page.title;
    window.scrollTo(0, 0);
  }, []);

  // The final page is the last step, and nobody would count it.
  const frame = (content: ComponentChildren) => (
    <Shell
      title={page.page === "introduction" ? undefined : page.title}
      aside={page.page !== "final" && <Progress noun={t("Step")} at={page.step + 1} of={page.steps - 1} />}
    >
      {content}
      {page.page !== "consent" && page.page !== "final" && <WithdrawalLink secret={page.withdrawal} />}
    </Shell>
  );
  const trouble = failure && <Notice problem>{failure.message}</Notice>;
  const onward = (label: string) => (
    <>
      {trouble}
      <div class="row">
        <Button kind="primary" busy={busy} onClick={() => reply({})}>
          {label}
        </Button>
      </div>
    </>
  );

  switch (page.page) {
    case "introduction":
      return (
        <WithTask task={page.task} entry={{ device: page.device, participation }} frame={frame}>
          {({ Primer }) =>
            frame(
              <>
                <Heading>{page.title}</Heading>
                <StudyText text={page.text} />
                {Primer && <Primer />}
                {onward(t("Start"))}
              </>,
            )
          }
        </WithTask>
      );
    case "consent":
      return frame(<Consent page={page} participation={participation} />);
    case "instructions":
      return frame(
        <>
          <Heading>{t("Instructions")}</Heading>
          <StudyText text={page.text} />
          {onward(t("Continue"))}
        </>,
      );
    case "questionnaire":
      return frame(<Questions page={page} token={token} participation={participation} />);
    case "waiting":
      return frame(<Waiting page={page} participation={participation} />);
    case "episode":
      return (
        <WithTask task={page.task} frame={frame}>
          {({ Episode }) => {
            if (busy) return frame(<Loading />);
            if (failure) return frame(<Trouble reason={failure.message} onRetry={refresh} />);
            return (
              <main class="whole-window">
                <Episode
                  key={page.episode}
                  ticket={{ token, episode: page.episode, seat: page.seat }}
                  labels={page.labels}
                  seconds={page.seconds}
                  letter={page.letter}
                  number={page.number}
                  of={page.of}
                  instructions={page.instructions}
                  onFinished={refresh}
                />
              </main>
            );
          }}
        </WithTask>
      );
    case "final":
      return frame(
        <Final page={page}>
          {trouble}
          {page.may_repeat && (
            <Button busy={busy} onClick={startAgain}>
              {t("Take part again")}
            </Button>
          )}
        </Final>,
      );
  }
}

export function App({ study }: { study: string }) {
  const participation = useParticipation(study);
  const [crash] = useErrorBoundary((error) => console.error(error));
  const { joined, busy, failure, refresh } = participation;
  if (joined && !crash) {
    const { token, page } = joined;
    return (
      <TextFormat.Provider value={page}>
        <Banner page={page} participation={participation} />
        <Step key={`${token} ${page.step} ${page.page}`} joined={joined} participation={participation} />
      </TextFormat.Provider>
    );
  }
  return (
    <Shell>
      {crash ? (
        <Trouble reason={t("This page has run into a fault. Your progress is saved.")} />
      ) : failure ? (
        <Refused problem={failure.problem} busy={busy} onRetry={refresh} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}
