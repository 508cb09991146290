/** All that a giver's page knows, kept up to date over one socket. */

import { dial, Line } from "../../../episode/line";
import { Outbox } from "../../../episode/outbox";
import { fromServer, t } from "../../../i18n";
import { type Started, Timeline } from "../replay/timeline";
import type { Choice, FromGiver, Instruct, Opening, Standing, Step, ToGiver } from "./protocol";

/** `replaced`: another tab has the desk, until `open` is called again. */
export type Status = "connecting" | "live" | "reconnecting" | "replaced" | "unauthorised" | "withdrawn";

export interface Game {
  opening: Opening;
  timeline: Timeline<Pick<Started, "config">>;
  outbox: Outbox<Instruct>;
  /** Null until the first has come. */
  plan: Step[] | null;
  /** Why the latest instruction was not delivered. */
  refusal: string;
}

export class Shift {
  status: Status = "connecting";
  standing: Standing | null = null;
  game: Game | null = null;
  /** The player has disconnected or gone silent, and may come back. */
  playerAway = false;
  /** The game has been opened on this socket, so it takes instructions. */
  private seated = false;
  private n = 0;
  private readonly line: Line<FromGiver, ToGiver>;

  constructor(
    token: string,
    private readonly onChange: () => void,
    connect = () => dial("api/giver"),
  ) {
    this.line = new Line(connect, {
      opened: () => this.line.write({ type: "enter", token }),
      received: (frame) => {
        if (frame.type === "pong") return;
        this.receive(frame);
        onChange();
      },
      dropped: () => this.stop("reconnecting"),
    });
  }

  open(): void {
    this.stop("connecting");
    this.line.open();
  }

  close(): void {
    this.line.close();
  }

  choose(choice: Choice): void {
    if (this.status === "live") this.line.write(choice);
  }

  /** It is delivered exactly once, even after a drop or a reload. */
  instruct(command: Instruct): void {
    if (!this.game) return;
    this.game.refusal = "";
    this.game.outbox.add(command);
    this.flush();
    this.onChange();
  }

  private receive(frame: ToGiver): void {
    const { game } = this;
    switch (frame.type) {
      case "standing":
        this.line.admitted();
        this.status = "live";
        this.standing = frame;
        if (frame.stage === "game" && frame.episode === game?.opening.episode) break;
        game?.outbox.clear();
        this.game = null;
        if (frame.stage === "final") this.line.close();
        break;
      case "opening":
        this.begin(frame);
        break;
      case "plan":
        if (game) game.plan = frame.steps;
        break;
      case "update":
        if (!game) break;
        // A system is not told its own instructions, so each is added once it is acknowledged.
        for (const { n, command } of game.outbox.acknowledge(frame.acked ?? 0)) {
          const refusal = frame.refusals?.find((each) => each.n === n);
          if (refusal)
            game.refusal = `${t("The player did not get “{text}”.", { text: command.text })} ${fromServer(refusal.reason)}`;
          else game.timeline.add({ ...command, type: "instructed" });
        }
        game.timeline.read(
          (frame.events ?? [])
            .filter(({ seq }) => seq > game.opening.seq)
            .map(({ seq, at, event }) => ({ seq, at, data: event })),
        );
        break;
      case "link":
        this.status = frame.healthy ? "live" : "reconnecting";
        this.playerAway = Boolean(frame.away?.length);
        break;
      case "error":
        if (!frame.fatal) console.warn(`The server refused a frame: ${frame.reason}`);
        else if (frame.code === "replaced" || frame.code === "unauthorised" || frame.code === "withdrawn")
          this.stop(frame.code);
        else this.line.retry();
    }
  }

  private begin(opening: Opening): void {
    const { episode, view, conversation } = opening;
    const world = { ...view.world, start: view.situation };
    const timeline = new Timeline({ config: { world } }, view.code_progress);
    timeline.read(conversation.map(({ seq, at, event }) => ({ seq, at, data: event })));
    const before = this.game?.opening.episode === episode ? this.game : null;
    const outbox = before?.outbox ?? new Outbox<Instruct>(`giver:${episode}`);
    outbox.resume(opening.key);
    this.game = { opening, timeline, outbox, plan: before?.plan ?? null, refusal: "" };
    this.seated = true;
    this.flush();
  }

  private flush(): void {
    if (!this.seated) return;
    this.game?.outbox.flush((command, key) => {
      this.line.write({ type: "do", n: ++this.n, key, command });
      return this.n;
    });
  }

  private stop(status: Status): void {
    this.line.close();
    this.seated = this.playerAway = false;
    this.status = status;
    this.onChange();
  }
}
