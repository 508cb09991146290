/** For tests: a world service at the far end of a slow line, on the test's clock. */

import { FakeServer } from "../../../episode/fake-socket";
import type { Floor } from "../floor";
import { situationAfter } from "../prediction";
import type { HuntCommand, HuntEvent, Point, Situation, Walk } from "../protocol";
import { distance, type Passable, SLACK_SECONDS, SPEED, slide } from "./body";

/** One direction of a socket. It keeps the order, so a late frame holds up those behind it. */
class Line {
  private readonly queue: { due: number; arrive: () => void }[] = [];

  constructor(private readonly delay: () => number) {}

  carry(arrive: () => void): void {
    this.queue.push({ due: performance.now() + this.delay(), arrive });
  }

  pump(): void {
    while ((this.queue[0]?.due ?? Number.POSITIVE_INFINITY) <= performance.now())
      this.queue.shift()?.arrive();
  }
}

export class FakeWorld extends FakeServer {
  /** While this is set, nothing arrives at either end. */
  stalled = false;
  /** How many walks went further than the speed limit allows. */
  cut = 0;
  private seq = 1;
  private walkedUntil = 0;
  private readonly up: Line;
  private readonly down: Line;

  /** `delay` gives the milliseconds that one frame takes one way. */
  constructor(
    private readonly floor: Floor,
    public situation: Situation,
    delay: () => number,
  ) {
    super();
    [this.up, this.down] = [new Line(delay), new Line(delay)];
  }

  enter(): void {
    const { socket, situation, floor } = this;
    const options = { movement: "free" };
    this.admit({ scene: floor.scene, situation, instructions: [], lesson: null, options }, this.seq);
    socket.send = (text) => {
      const frame = JSON.parse(text);
      socket.sent.push(frame);
      this.up.carry(() => {
        if (socket.closed) return;
        const answer = frame.type === "do" ? this.obey(frame.n, frame.command) : { ...frame, type: "pong" };
        this.down.carry(() => socket.deliver(answer));
      });
    };
  }

  pump(): void {
    if (this.stalled) return;
    this.up.pump();
    this.down.pump();
  }

  private obey(acked: number, command: HuntCommand): object {
    const events = command.type === "walk" ? [this.walk(command)] : [];
    this.situation = events.reduce(situationAfter, this.situation);
    return { type: "update", acked, events: events.map((event) => ({ seq: ++this.seq, at: 0, event })) };
  }

  private walk({ heading, path = [] }: Walk): HuntEvent {
    const passable: Passable = (tile, wall) => !this.floor.obstacle({ tile, wall }, this.situation);
    const now = performance.now() / 1000;
    this.walkedUntil = Math.max(this.walkedUntil, now - SLACK_SECONDS);
    let at: Point = [this.situation.pose.x, this.situation.pose.y];
    for (const to of path) {
      if (this.walkedUntil + distance(at, to) / SPEED > now) {
        this.cut += 1;
        break;
      }
      const end = slide(passable, at, to[0] - at[0], to[1] - at[1]);
      this.walkedUntil += distance(at, end) / SPEED;
      at = end;
    }
    return { type: "walked", pose: { x: at[0], y: at[1], heading } };
  }
}
