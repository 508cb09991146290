import { Button, Loading, Message } from "../../../design";
import "./play.css";
import { pages } from "..";
import { leaveFocus } from "../Controls";
import { Game } from "../Game";
import { refusalsIn, restart, type State, usePlay } from "./api";
import { Callbacks, MapPanel, Notes, Output, Plan } from "./panels";

const unsuitable = pages.device?.suitable() ? undefined : pages.device;

function Failure({ title, text }: { title: string; text: string }) {
  return (
    <div class="play-failure stack" role="alert">
      <h2>{title}</h2>
      <pre>{text}</pre>
      <p class="soft">Save a change, and a new game begins.</p>
    </div>
  );
}

function Stage({ state, offline }: { state: State | null; offline: boolean }) {
  if (offline) {
    return (
      <Message icon="info" title="give play has stopped">
        <p>Run it again with the same --port, and this page carries on.</p>
      </Message>
    );
  }
  if (state?.problem) return <Failure title="The game cannot run" text={state.problem} />;
  if (!state?.game) return <Loading label="Starting the system…" />;
  const { episode, seconds, outcome, detail } = state.game;
  if (outcome === "system_failed") return <Failure title="The system failed" text={detail} />;
  if (outcome === "cancelled" && detail) return <Loading label="Restarting…" />;
  return (
    <Game key={episode} ticket={{ token: state.token, episode }} seconds={seconds} onFinished={restart} />
  );
}

export function App() {
  const [state, offline] = usePlay();
  const game = state?.game ?? null;
  return (
    <div class="play whole-window">
      <header class="play-bar">
        <h1>give play</h1>
        {state && (
          <p class="soft">
            <code>{state.system}</code> in <code>{state.world}</code>
            {game && ` · version ${game.version}`}
          </p>
        )}
        <Button disabled={offline} onMouseDown={leaveFocus} onClick={restart}>
          Restart
        </Button>
      </header>
      <main class="play-stage dark">
        {unsuitable ? (
          <Message icon="warning" title="This browser cannot show the game" problem>
            <unsuitable.Advice />
          </Message>
        ) : (
          <Stage state={state} offline={offline} />
        )}
      </main>
      <MapPanel game={game} />
      <Plan game={game} />
      <Callbacks
        entries={game?.entries ?? []}
        refusals={game ? refusalsIn(state?.output ?? "", game.episode) : []}
      />
      <Notes entries={game?.entries ?? []} />
      <Output text={state?.output ?? ""} />
    </div>
  );
}
