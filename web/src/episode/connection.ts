/** The socket of one episode, for any task. It numbers commands, notices a dead line and reconnects. */

import type { Ended, FromBrowser, Refusal, Role, SharedCommand, Shown, ToBrowser } from "../protocol/episode";
import { dial, Line } from "./line";
import { Outbox } from "./outbox";
import { type Ending, endingOf } from "./outcomes";

export interface Ticket {
  token: string;
  episode: string;
  /** Left out, it is the seat `participant`. */
  seat?: string;
}

/**
 * `replaced`: another tab has the episode, until `open` is called again. `ended`: it ended before our eyes.
 * `gone`: it is over or not ours, and only the page can say what comes next.
 */
export type Status = "connecting" | "live" | "reconnecting" | "replaced" | "ended" | "gone";

export interface Listener<View, Event, Command = unknown> {
  /** Replaces all that was known. Commands that were not acknowledged before it never will be. */
  snapshot(view: View): void;
  /** Once `events` are applied, every command up to `acked` is accounted for. */
  update(events: Event[], acked: number, refusals: Refusal[]): void;
  /** A command that was given to `deliver` has been applied, or refused. */
  settled?(command: Command, refusal: Refusal | undefined): void;
  /** The status has changed, or who is `away`. */
  status(status: Status): void;
}

export class Connection<View, Event extends { type: string }, Command> {
  status: Status = "connecting";
  outcome: Ending | null = null;
  /** The other roles that have disconnected or gone silent. The episode goes on, and they may come back. */
  away: Role[] = [];
  /** The episode's clock at the latest snapshot or event. */
  at = 0;
  private hasSnapshot = false;
  private quitting = false;
  private n = 0;
  private seq = 0;
  private roundTrips: number[] = [];
  private readonly outbox: Outbox<Command>;
  private readonly line: Line<FromBrowser<Command>, ToBrowser<View, Event>>;

  constructor(
    private readonly ticket: Ticket,
    private readonly listener: Listener<View, Event, Command>,
    connect = () => dial("api/episode"),
  ) {
    this.line = new Line(connect, {
      opened: () => this.line.write({ type: "enter", ...ticket }),
      received: (frame) => this.receive(frame),
      dropped: () => this.finish("reconnecting"),
    });
    this.outbox = new Outbox(ticket.episode);
  }

  /** What was given to `deliver`, and the server has yet to apply or refuse. */
  get undelivered(): Command[] {
    return this.outbox.commands;
  }

  open(): void {
    this.close();
    if (this.status === "replaced") this.become("connecting");
    this.line.open();
  }

  close(): void {
    this.hasSnapshot = false;
    this.line.close();
  }

  /** Gives the command's number, or `null` if it was not sent. Nothing is queued: a late move is a wrong one. */
  send(command: Command | SharedCommand): number | null {
    return this.status === "live" ? this.number(command) : null;
  }

  /** For texts and answers: the command is applied exactly once, even after a drop or a reload. */
  deliver(command: Command): void {
    this.outbox.add(command);
    this.flush();
  }

  /** This command too is repeated after a reconnection. */
  quit(): void {
    this.quitting = true;
    this.send({ type: "quit" });
  }

  /** The median round trip since the last call, in milliseconds. */
  takeRoundTrip(): number | null {
    const sorted = this.roundTrips.splice(0).sort((a, b) => a - b);
    return sorted[Math.floor(sorted.length / 2)] ?? null;
  }

  private receive(frame: ToBrowser<View, Event>): void {
    switch (frame.type) {
      case "snapshot":
        this.seq = frame.seq;
        this.at = frame.at;
        this.hasSnapshot = true;
        this.line.admitted();
        this.outbox.resume(frame.key ?? 0);
        this.flush();
        this.listener.snapshot(frame.view);
        this.become("live");
        if (this.quitting) this.quit();
        break;
      case "update":
        this.apply(frame.events ?? [], frame.acked ?? 0, frame.refusals ?? []);
        break;
      case "pong":
        this.roundTrips = [...this.roundTrips.slice(-30), performance.now() - frame.t];
        break;
      case "link":
        this.noteAway(frame.away ?? []);
        if (!frame.healthy) this.become("reconnecting");
        else if (this.hasSnapshot) this.become("live");
        if (frame.healthy && this.quitting) this.quit();
        break;
      case "error":
        if (!frame.fatal) console.warn(`The server refused a frame: ${frame.reason}`);
        else if (frame.code === "replaced") this.finish("replaced");
        else if (frame.code === "over" || frame.code === "unauthorised") this.finish("gone");
        else this.line.retry();
    }
  }

  private apply(shown: Shown<Event>[], acked: number, refusals: Refusal[]): void {
    const events: Event[] = [];
    for (const { seq, at, event } of shown) {
      if (seq <= this.seq) continue;
      this.seq = seq;
      this.at = at;
      if (event.type === "ended" && "outcome" in event)
        this.outcome = endingOf(event as Ended, this.ticket.seat);
      else events.push(event as Event);
    }
    const settled = this.outbox.acknowledge(acked);
    this.listener.update(events, acked, refusals);
    for (const { command, n } of settled) {
      const refusal = refusals.find((each) => each.n === n);
      this.listener.settled?.(command, refusal);
    }
    if (this.outcome) this.finish("ended");
  }

  private noteAway(away: Role[]): void {
    if (String(away) === String(this.away)) return;
    this.away = away;
    this.listener.status(this.status);
  }

  private number(command: Command | SharedCommand, key?: number): number {
    this.line.write({ type: "do", n: ++this.n, command, client_at: Date.now() / 1000, key });
    return this.n;
  }

  private flush(): void {
    if (this.hasSnapshot) this.outbox.flush((command, key) => this.number(command, key));
  }

  private finish(status: Status): void {
    this.close();
    this.away = [];
    if (status === "ended" || status === "gone") this.outbox.clear();
    this.become(status);
  }

  private become(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.listener.status(status);
  }
}
