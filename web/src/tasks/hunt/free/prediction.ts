/** Free movement as the player is shown it: the server's situation, and on top of it the way walked since. */

import type { Floor, Obstacle, Target } from "../floor";
import { MAX_UNANSWERED, situationAfter } from "../prediction";
import type { HuntEvent, Point, Pose, Situation, Walk } from "../protocol";
import {
  crossings,
  distance,
  MAX_WAYPOINTS,
  type Passable,
  RADIUS,
  SLACK_SECONDS,
  SPEED,
  settle,
  slide,
  TURN_RATE,
  tileAt,
} from "./body";
import type { Steering } from "./held";
import { withinReach } from "./reach";

/**
 * On a stalled line the player stops this many tiles ahead of the server. It is less than the server lets a player
 * save up, so however the network bunches the walks, none is cut short for speed.
 */
export const MAX_LEAD = 0.95 * SPEED * SLACK_SECONDS;
/** A smaller disagreement with the server comes from rounding. */
const TOLERANCE = { tiles: 0.02, degrees: 0.15 };

const pointOf = ({ x, y }: Pose): Point => [x, y];
const rounded = (value: number) => Math.round(value * 1000) / 1000;

export class FreePrediction {
  private pose: Pose;
  private unanswered: { n: number; walk: Walk }[] = [];
  private unsent: Point[] = [];
  private readonly passable: Passable = (tile, wall) => !this.floor.obstacle({ tile, wall }, this.confirmed);

  constructor(
    readonly floor: Floor,
    private confirmed: Situation,
  ) {
    this.pose = confirmed.pose;
  }

  get situation(): Situation {
    return { ...this.confirmed, pose: this.pose };
  }

  get targets(): Target[] {
    return withinReach(this.floor, this.situation);
  }

  /** What the server has yet to be told, if anything. */
  get due(): Walk | null {
    const told = this.unanswered.at(-1)?.walk.heading ?? this.confirmed.pose.heading;
    const turned = Math.abs(((this.pose.heading - told + 540) % 360) - 180) > TOLERANCE.degrees;
    if (!turned && !this.unsent.length) return null;
    return { type: "walk", heading: Math.round(this.pose.heading * 10) / 10, path: [...this.unsent] };
  }

  /** Whether so many walks are under way that the next should wait. */
  get congested(): boolean {
    return this.unanswered.length >= MAX_UNANSWERED;
  }

  /** Where steering for a moment would lead. Only the server knows what follows a step on an armed tile. */
  after({ drive, turn }: Steering, seconds: number): Pose {
    const turned = turn * TURN_RATE * seconds;
    const heading = (this.pose.heading + turned + 360) % 360;
    const way = this.way;
    const lead = way.reduce(
      (sum, to, i) => sum + distance(way[i - 1] ?? pointOf(this.confirmed.pose), to),
      0,
    );
    const waiting =
      this.unsent.length >= MAX_WAYPOINTS || (way.length > 0 && this.floor.onArmedTile(this.situation));
    const push = waiting ? 0 : drive * Math.min(SPEED * seconds, Math.max(MAX_LEAD - lead, 0));
    const course = ((this.pose.heading + turned / 2) * Math.PI) / 180;
    const [x, y] = slide(this.passable, pointOf(this.pose), push * Math.sin(course), push * Math.cos(course));
    return { x, y, heading };
  }

  /** Steers for a moment, and gives the distance covered. */
  step(steering: Steering, seconds: number): number {
    const { x, y, heading } = this.after(steering, seconds);
    const end: Point = [rounded(x), rounded(y)];
    const covered = distance(pointOf(this.pose), end);
    if (covered > 0) this.unsent.push(end);
    this.pose = { x: end[0], y: end[1], heading };
    return covered;
  }

  /** What the body is touching, in front (1) or behind (-1). */
  touching(drive: number): Obstacle | null {
    const { x, y, heading } = this.pose;
    const [length, course] = [drive * 1.5 * RADIUS, (heading * Math.PI) / 180];
    const [edge] = crossings([x, y], [x + length * Math.sin(course), y + length * Math.cos(course)]);
    return edge ? this.floor.obstacle({ tile: edge[0], wall: edge[1] }, this.confirmed) : null;
  }

  /** What was `due` has been sent under this number. */
  expect(n: number, walk: Walk): void {
    this.unanswered.push({ n, walk });
    this.unsent = [];
  }

  apply(event: HuntEvent): void {
    this.confirmed = situationAfter(this.confirmed, event);
  }

  /** Walks the rest of the way again from the server's pose, as the server will. The heading stays the player's. */
  acknowledge(acked: number): void {
    this.unanswered = this.unanswered.filter(({ n }) => n > acked);
    let at = settle(this.passable, pointOf(this.confirmed.pose));
    const reached = this.way.map((to) => {
      if (!this.floor.armed(tileAt(at), this.confirmed))
        at = slide(this.passable, at, to[0] - at[0], to[1] - at[1]);
      return at;
    });
    if (distance(at, pointOf(this.pose)) <= TOLERANCE.tiles) return;
    this.unsent = reached
      .slice(reached.length - this.unsent.length)
      .map(([x, y]) => [rounded(x), rounded(y)]);
    this.pose = { ...this.pose, x: rounded(at[0]), y: rounded(at[1]) };
  }

  /** Every point that the server has yet to confirm. */
  private get way(): Point[] {
    return [...this.unanswered.flatMap(({ walk }) => walk.path ?? []), ...this.unsent];
  }
}
