import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Button, Heading, Loading, Notice, Paragraphs, Progress, Shell } from "../design";
import { VERDICTS } from "../episode/outcomes";
import type { Joined } from "../protocol/pages";
import { Form } from "../questionnaire/Form";
import { Final } from "./pages/Final";
import { Trouble } from "./pages/Trouble";
import { Waiting } from "./pages/Waiting";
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
      aside={page.page !== "final" && <Progress noun="Step" at={page.step + 1} of={page.steps - 1} />}
    >
      {content}
    </Shell>
  );
  const trouble = failure && <Notice problem>{failure.message}</Notice>;

  switch (page.page) {
    case "introduction":
      return (
        <WithTask task={page.task} participation={participation} frame={frame}>
          {({ Primer }) =>
            frame(
              <>
                <Heading>{page.title}</Heading>
                <Paragraphs text={page.text} />
                <Primer />
                {trouble}
                <div class="row">
                  <Button kind="primary" busy={busy} onClick={() => reply({})}>
                    Start
                  </Button>
                </div>
              </>,
            )
          }
        </WithTask>
      );
    case "questionnaire": {
      const verdict = page.last_outcome && VERDICTS[page.last_outcome];
      return frame(
        <>
          {verdict && (
            <Notice>
              <strong>{verdict.title.endsWith("!") ? verdict.title : `${verdict.title}.`}</strong>{" "}
              {verdict.text}
            </Notice>
          )}
          <Form
            questionnaire={page.questionnaire}
            draft={`draft:${token.slice(-8)}:${page.step}`}
            busy={busy}
            problem={failure?.problem ?? null}
            onSubmit={(answers) => reply({ answers })}
          />
        </>,
      );
    }
    case "waiting":
      return frame(<Waiting secondsLeft={page.seconds_left} offline={failure !== null} />);
    case "episode":
      return (
        <WithTask task={page.task} participation={participation} frame={frame}>
          {({ Episode }) => {
            if (busy) return frame(<Loading />);
            if (failure) return frame(<Trouble reason={failure.message} onRetry={refresh} />);
            return (
              <main class="whole-window">
                <Episode
                  key={page.episode}
                  ticket={{ token, episode: page.episode }}
                  seconds={page.seconds}
                  onFinished={refresh}
                />
              </main>
            );
          }}
        </WithTask>
      );
    case "final":
      return frame(
        <Final exit={page.exit}>
          {trouble}
          {page.may_repeat && (
            <Button busy={busy} onClick={startAgain}>
              Take part again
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
    return <Step key={`${token} ${page.step} ${page.page}`} joined={joined} participation={participation} />;
  }
  return (
    <Shell>
      {crash ? (
        <Trouble reason="This page has run into a fault. Your progress is saved." />
      ) : failure ? (
        <Trouble title="The study did not open" reason={failure.message} busy={busy} onRetry={refresh} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}
