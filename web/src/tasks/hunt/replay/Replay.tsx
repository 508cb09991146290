import "./replay.css";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Loading, Notice } from "../../../design";
import { OUTCOMES } from "../../../episode/outcomes";
import type { ViewerProps } from "../../../replay/viewers";
import { Wiring, WorldMap } from "../map";
import { onKey, usePlayback } from "./playback";
import { Sight } from "./Sight";
import { Transcript } from "./Transcript";
import { Transport } from "./Transport";
import { type Started, Timeline } from "./timeline";

/** Plays a game back. It fetches nothing, and takes its width from its parent. */
export function Replay({ records, follow = false }: ViewerProps) {
  const [first] = records;
  if (!first) return <Loading label="Waiting for the game's first event…" />;
  if (first.type !== "started") return <Notice problem>The beginning of this game's log is missing.</Notice>;
  const started = first.data as Started;
  return <Game key={first.episode} episode={first.episode} {...{ started, records, follow }} />;
}

function Facts({ episode, timeline: { started, ended, world } }: { episode: string; timeline: Timeline }) {
  const { system, player } = started;
  const version = system?.version === "person" ? "(a person)" : system?.version;
  const facts = {
    System: system ? `${system.name} ${version}` : "none (tutorial)",
    World: started.material || world.name,
    Outcome: ended ? (OUTCOMES[ended.outcome] ?? ended.outcome) : "Not ended yet",
    Player: player === "person" ? "A person" : <mark>{`Simulated: ${player}`}</mark>,
    Study: started.study,
    Run: started.run,
    Episode: episode,
  };
  return (
    <dl class="replay-facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Above({ timeline, index }: { timeline: Timeline; index: number }) {
  const { world, trail } = timeline;
  const { situation, walked, refersTo, pointers, codeProgress } = timeline.frame(index);
  return (
    <section class="replay-above" aria-label="From above">
      <div>
        <WorldMap
          scene={world.scene}
          situation={situation}
          route={trail.slice(0, walked)}
          marked={refersTo === pointers?.highlight ? null : refersTo}
          pointers={pointers}
        />
      </div>
      <Wiring world={world} codeProgress={codeProgress} />
    </section>
  );
}

function Game({
  episode,
  started,
  records,
  follow,
}: Required<ViewerProps> & { episode: string; started: Started }) {
  const root = useRef<HTMLDivElement>(null);
  const timeline = useMemo(() => new Timeline(started), []);
  useMemo(() => timeline.read(records), [records.length]);
  const playback = usePlayback(timeline, follow);
  const { index, jumped, speed } = playback;

  // Under the console's headings, most of the view would begin below the window's edge.
  useEffect(() => {
    root.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const latest = useRef(playback);
  latest.current = playback;
  useEffect(() => {
    // Keys that are meant for another part of the page are left alone.
    const listen = (event: KeyboardEvent) => {
      if (event.target === document.body || root.current?.contains(event.target as Node)) {
        onKey(event, latest.current);
      }
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, []);

  // The clock moves on every frame of the display, and these only with an event.
  const panels = useMemo(
    () => (
      <div class="replay-panels">
        <Sight timeline={timeline} index={index} jumped={jumped} speed={speed} />
        <Above timeline={timeline} index={index} />
        <Transcript entries={timeline.entries} index={index} onJump={playback.show} />
      </div>
    ),
    [index, speed, timeline.entries.length],
  );
  return (
    <div ref={root} class="replay">
      <Facts episode={episode} timeline={timeline} />
      {panels}
      <Transport timeline={timeline} playback={playback} />
    </div>
  );
}
