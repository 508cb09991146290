/** The socket of one episode, for any task. It numbers commands, notices a dead line and reconnects. */

import type { FromBrowser, Outcome, Refusal, SharedCommand, Shown, ToBrowser } from "../protocol/episode";
import { Outbox } from "./outbox";

export interface Ticket {
  token: string;
  episode: string;
}

/**
 * `replaced`: another tab has the episode, until `open` is called again. `ended`: it ended before our eyes.
 * `gone`: it is over or not ours, and only the page can say what comes next.
 */
export type Status = "connecting" | "live" | "reconnecting" | "replaced" | "ended" | "gone";

export interface Listener<View, Event> {
  /** Replaces all that was known. Commands that were not acknowledged before it never will be. */
  snapshot(view: View): void;
  /** Once `events` are applied, every command up to `acked` is accounted for. */
  update(events: Event[], acked: number, refusals: Refusal[]): void;
  status(status: Status): void;
}

export const PING_MS = 1_000;
export const PATIENCE_MS = 3_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2_000;

function dial(): WebSocket {
  return new WebSocket(new URL("api/episode", document.baseURI).href.replace(/^http/, "ws"));
}

export class Connection<View, Event extends { type: string }, Command> {
  status: Status = "connecting";
  outcome: Outcome | null = null;
  /** The episode's clock at the latest snapshot or event. */
  at = 0;
  private socket: WebSocket | null = null;
  private heartbeat?: ReturnType<typeof setInterval>;
  private timeout?: ReturnType<typeof setTimeout>;
  private hasSnapshot = false;
  private quitting = false;
  private failures = 0;
  private n = 0;
  private seq = 0;
  private roundTrips: number[] = [];
  private readonly outbox: Outbox<Command>;

  constructor(
    private readonly ticket: Ticket,
    private readonly listener: Listener<View, Event>,
    private readonly connect: () => WebSocket = dial,
  ) {
    this.outbox = new Outbox(ticket.episode);
  }

  /** What was given to `deliver`, and the server has yet to apply or refuse. */
  get undelivered(): Command[] {
    return this.outbox.commands;
  }

  open(): void {
    this.close();
    if (this.status === "replaced") this.become("connecting");
    const socket = this.connect();
    this.socket = socket;
    // Dialling takes several round trips, which on a very slow line need more time.
    this.expectAnswer(this.failures > 3 ? 2 * PATIENCE_MS : PATIENCE_MS);
    socket.onopen = () => {
      this.stopTimeout();
      this.write({ type: "enter", token: this.ticket.token, episode: this.ticket.episode });
      this.heartbeat = setInterval(() => this.ping(), PING_MS);
    };
    socket.onmessage = ({ data }) => {
      this.stopTimeout();
      this.receive(JSON.parse(data));
    };
    socket.onclose = () => this.retry();
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.stopTimeout();
    this.hasSnapshot = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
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
        this.failures = 0;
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
        if (!frame.healthy) this.become("reconnecting");
        else if (this.hasSnapshot) this.become("live");
        if (frame.healthy && this.quitting) this.quit();
        break;
      case "error":
        if (!frame.fatal) console.warn(`The server refused a frame: ${frame.reason}`);
        else if (frame.code === "replaced") this.finish("replaced");
        else if (frame.code === "over" || frame.code === "unauthorised") this.finish("gone");
        else this.retry();
    }
  }

  private apply(shown: Shown<Event>[], acked: number, refusals: Refusal[]): void {
    const events: Event[] = [];
    for (const { seq, at, event } of shown) {
      if (seq <= this.seq) continue;
      this.seq = seq;
      this.at = at;
      if (event.type === "ended" && "outcome" in event) this.outcome = event.outcome;
      else events.push(event as Event);
    }
    this.outbox.acknowledge(acked);
    this.listener.update(events, acked, refusals);
    if (this.outcome) this.finish("ended");
  }

  private number(command: Command | SharedCommand, key?: number): number {
    this.write({ type: "do", n: ++this.n, command, client_at: Date.now() / 1000, key });
    return this.n;
  }

  private flush(): void {
    if (this.hasSnapshot) this.outbox.flush((command, key) => this.number(command, key));
  }

  private ping(): void {
    this.write({ type: "ping", t: performance.now() });
    this.expectAnswer();
  }

  /** A line can die without closing, as when a phone leaves its wireless network. */
  private expectAnswer(ms = PATIENCE_MS): void {
    this.timeout ??= setTimeout(() => this.retry(), ms);
  }

  private stopTimeout(): void {
    clearTimeout(this.timeout);
    this.timeout = undefined;
  }

  private retry(): void {
    this.finish("reconnecting");
    // The random share keeps a thousand browsers from returning at the same moment.
    const delay = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++) * (1 - Math.random() / 2);
    this.timeout = setTimeout(() => this.open(), delay);
  }

  private finish(status: Status): void {
    this.close();
    if (status === "ended" || status === "gone") this.outbox.clear();
    this.become(status);
  }

  private become(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.listener.status(status);
  }

  private write(frame: FromBrowser<Command>): void {
    this.socket?.send(JSON.stringify(frame));
  }
}
