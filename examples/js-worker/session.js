/** The worker's side of docs/reference/worker-protocol.md, whatever carries it. */

import { randomUUID } from "node:crypto";

const HEARTBEAT_MS = 500;
const SILENCE_MS = 4000;
/** Keeps a batch under 1 MiB while the commands are as short as instructions. */
const MAX_MESSAGES = 100;

export class Worker {
  id = randomUUID();
  episodes = new Map();

  /** `publish(route, batch)` may lose a batch. `leave(reason)` gets no reason after a requested stop. */
  constructor({ hello, System, publish, leave }) {
    Object.assign(this, { hello, System, publish, leave });
    setInterval(() => (Date.now() - this.heardAt > SILENCE_MS ? this.open() : this.flush()), HEARTBEAT_MS);
  }

  open() {
    Object.assign(this, { session: randomUUID(), route: undefined, sent: 0, received: 0, unsent: [] });
    this.heardAt = Date.now();
    const episodes = Object.fromEntries([...this.episodes].map(([id, { seq }]) => [id, seq]));
    this.send("hello", [{ type: "hello", worker: this.id, ...this.hello, episodes }]);
  }

  /** Takes no new episodes, and leaves after the last. */
  stop() {
    this.stopping = true;
    this.hello.capacity = 0;
    this.unsent?.push({ type: "capacity", capacity: 0 });
    this.flush();
  }

  send(route, messages) {
    this.publish(route, { session: this.session, n: ++this.sent, worker: this.id, v: 1, messages });
  }

  flush() {
    const finished = this.stopping && !this.episodes.size;
    if (this.route) {
      if (finished) this.unsent.push({ type: "goodbye" });
      do this.send(this.route, this.unsent.splice(0, MAX_MESSAGES));
      while (this.unsent.length);
    }
    if (finished) this.leave();
  }

  receive({ session, n, messages }) {
    const rejected = messages.find(({ type }) => type === "rejected");
    if (rejected) return this.leave(rejected.reason);
    if (session !== this.session) return;
    if (messages.some(({ type }) => type === "reset") || n > this.received + 1) return this.open();
    if (n <= this.received) return;
    this.received = n;
    this.heardAt = Date.now();
    for (const message of messages) this.handle(message);
    if (this.unsent.length) this.flush();
  }

  handle(message) {
    const { type, episode: id } = message;
    const episode = this.episodes.get(id);
    if (type === "welcome") {
      this.route = message.route;
      for (const { unacknowledged, latest } of this.episodes.values())
        this.unsent.push(...unacknowledged, ...(latest ? [latest] : []));
    } else if (type === "begin" && !episode) {
      this.episodes.set(id, { n: 0, unacknowledged: [], simulated: message.clock === "simulated" });
      this.respond(message);
    } else if (type === "dropped" || message.event?.type === "ended") {
      this.episodes.delete(id);
    } else if (type === "happened" && message.seq > episode?.seq) {
      this.respond(message);
    } else if (type === "acknowledged" && episode) {
      episode.unacknowledged = episode.unacknowledged.filter((act) => act.n > message.n);
      for (const { code, reason } of message.refusals ?? []) console.error(`Refused (${code}): ${reason}`);
    }
  }

  respond({ episode: id, seq, view, event }) {
    const episode = this.episodes.get(id);
    episode.seq = seq;
    if (episode.latest?.type === "failed") return;
    try {
      episode.system ??= new this.System(view);
      for (const command of episode.system.answer(event)) {
        const act = { type: "act", episode: id, n: ++episode.n, command, cause: seq };
        episode.unacknowledged.push(act);
        this.unsent.push(act);
      }
      if (episode.simulated) episode.latest = { type: "done", episode: id, seq };
    } catch (error) {
      episode.latest = { type: "failed", episode: id, error: String(error.stack).slice(0, 20_000) };
    }
    if (episode.latest) this.unsent.push(episode.latest);
  }
}
