import { Loading, Shell } from "../../../design";
import "../../../participant/participant.css";
import "./giver.css";
import { useEffect, useErrorBoundary, useMemo, useReducer, useState } from "preact/hooks";
import { TextFormat } from "../../../design/StudyText";
import { t } from "../../../i18n";
import { Failure } from "../../../participant/api";
import { Refused } from "../../../participant/pages/Refused";
import { Trouble } from "../../../participant/pages/Trouble";
import { admit } from "./admission";
import { Desk } from "./Desk";
import { LineNotice } from "./LineNotice";
import { Lobby } from "./Lobby";
import { Shift } from "./shift";

function Admitted({ token }: { token: string }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const shift = useMemo(() => new Shift(token, redraw), []);
  useEffect(() => {
    shift.open();
    return () => shift.close();
  }, []);
  const { standing, game, status } = shift;
  useEffect(() => {
    if (standing && (!game || status === "withdrawn")) document.title = standing.title;
  }, [standing, game, status]);

  if (status === "withdrawn") {
    const problem = { code: status, reason: t("Your data has been erased. You can close this page.") };
    return (
      <Shell>
        <Refused problem={problem} busy={false} onRetry={() => shift.open()} />
      </Shell>
    );
  }
  if (status === "unauthorised") {
    return (
      <Shell>
        <Trouble
          title={t("This link no longer works")}
          reason={t("Open the link that you were given again, or press “Give instructions” in the console.")}
        />
      </Shell>
    );
  }
  if (standing && game)
    return (
      <TextFormat.Provider value={standing}>
        <Desk key={game.opening.episode} {...{ shift, standing, game }} />
      </TextFormat.Provider>
    );
  return (
    <Shell title={standing?.title} aside={<span class="soft">{t("You give the instructions")}</span>}>
      <LineNotice shift={shift} />
      {standing ? (
        <TextFormat.Provider value={standing}>
          <Lobby key={standing.stage} shift={shift} standing={standing} />
        </TextFormat.Provider>
      ) : (
        <Loading />
      )}
    </Shell>
  );
}

export function App({ study }: { study: string }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  const [entry, setEntry] = useState<string | Failure | null>(null);
  function knock() {
    setEntry(null);
    admit(study).then(setEntry, (error) => {
      if (!(error instanceof Failure)) throw error;
      setEntry(error);
    });
  }
  useEffect(knock, []);

  if (typeof entry === "string" && !crash) return <Admitted token={entry} />;
  return (
    <Shell>
      {crash ? (
        <Trouble reason={t("This page has run into a fault. If you try again at once, your game goes on.")} />
      ) : entry instanceof Failure ? (
        <Refused problem={entry.problem} busy={false} onRetry={knock} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}
