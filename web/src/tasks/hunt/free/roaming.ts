/** Free movement in time: it turns held keys into steps, reports them, and gives the view a pose for any moment. */

import type { Obstacle } from "../floor";
import type { Pose, Walk } from "../protocol";
import type { Mover } from "../scene";
import { REPORT_SECONDS, SPEED } from "./body";
import { AT_REST, Held, type Steering } from "./held";
import type { FreePrediction } from "./prediction";

/** Steps have one length at every frame rate, so that a slow machine walks the same way as a fast one. */
const STEP_SECONDS = 0.04;
/** A page that froze for longer does not make up for it: the player would walk blind. */
const LONGEST_GAP_SECONDS = 0.3;
/** The view is eased over to a corrected pose, and has two thirds of the way behind it after this time. */
const CORRECTION_SECONDS = 0.1;

export interface Surroundings {
  /** Gives the command's number, or null if it was not sent. */
  send(walk: Walk): number | null;
  /** The player has set off or stopped, or other things are within reach. */
  changed(): void;
  /** The player has covered another tile's length. */
  paced(): void;
  blocked(by: Obstacle): void;
}

const now = () => performance.now() / 1000;

export class Roaming implements Mover {
  readonly held = new Held((steering) => this.steer(steering));
  private steering = AT_REST;
  /** The time up to which steps have been taken. */
  private clock = now();
  private reporting?: ReturnType<typeof setInterval>;
  private correction = { x: 0, y: 0, at: 0 };
  private paces = 0;
  private stuck = false;
  private reachable = "";

  constructor(
    private prediction: FreePrediction,
    private readonly surroundings: Surroundings,
  ) {}

  /** Between two steps, and with what is left of a correction. */
  get pose(): Pose {
    const { x, y, heading } = this.prediction.after(
      this.steering,
      Math.min(now() - this.clock, STEP_SECONDS),
    );
    const [dx, dy] = this.uncorrected;
    return { x: x + dx, y: y + dy, heading };
  }

  /** Takes the steps that are due. Returns whether there is more to come. */
  advance(): boolean {
    const time = now();
    this.clock = Math.max(this.clock, time - LONGEST_GAP_SECONDS);
    while (this.steered && time - this.clock >= STEP_SECONDS) this.step(STEP_SECONDS);
    return this.moving;
  }

  get moving(): boolean {
    return this.steered || Math.hypot(...this.uncorrected) > 0;
  }

  /** Tells the server where the player is, ahead of a command that depends on it. */
  flush(): void {
    this.catchUp();
    this.report();
  }

  /** Brings the prediction in line with the server, and hides any jump that this makes. */
  reconcile(acked: number): void {
    const before = this.prediction.situation.pose;
    this.prediction.acknowledge(acked);
    const after = this.prediction.situation.pose;
    const [dx, dy] = this.uncorrected;
    this.correction = { x: dx + before.x - after.x, y: dy + before.y - after.y, at: now() };
    this.noteReach();
    if (this.prediction.due) this.keepReporting();
  }

  /** Begins again from a snapshot. */
  resume(prediction: FreePrediction): void {
    this.prediction = prediction;
    this.clock = now();
    this.correction = { x: 0, y: 0, at: 0 };
    this.noteReach();
  }

  private get steered(): boolean {
    return this.steering.drive !== 0 || this.steering.turn !== 0;
  }

  private get uncorrected(): [number, number] {
    const { x, y, at } = this.correction;
    const left = Math.exp((at - now()) / CORRECTION_SECONDS);
    return Math.hypot(x, y) * left < 0.001 ? [0, 0] : [x * left, y * left];
  }

  private steer(steering: Steering): void {
    this.catchUp();
    if (steering.drive !== this.steering.drive) this.stuck = false;
    this.steering = steering;
    this.keepReporting();
    this.surroundings.changed();
  }

  private catchUp(): void {
    this.advance();
    if (this.steered) this.step(Math.min(now() - this.clock, STEP_SECONDS));
    else this.clock = now();
  }

  private step(seconds: number): void {
    const { prediction, surroundings } = this;
    const { drive } = this.steering;
    this.clock += seconds;
    const covered = prediction.step(this.steering, seconds);
    if (covered > 0 && prediction.floor.onArmedTile(prediction.situation)) this.report();
    if (this.noteReach()) surroundings.changed();
    this.paces += covered;
    if (this.paces >= 1) {
      this.paces -= 1;
      surroundings.paced();
    }
    const obstacle = drive && covered < (SPEED * seconds) / 3 ? prediction.touching(drive) : null;
    if (obstacle && !this.stuck) surroundings.blocked(obstacle);
    this.stuck = obstacle !== null;
  }

  /** Returns whether other things are within reach than before. */
  private noteReach(): boolean {
    const before = this.reachable;
    this.reachable = String(this.prediction.targets.map(({ id }) => id));
    return this.reachable !== before;
  }

  private keepReporting(): void {
    this.reporting ??= setInterval(() => {
      this.advance();
      if ((!this.prediction.congested && this.report()) || this.steered) return;
      clearInterval(this.reporting);
      this.reporting = undefined;
    }, 1000 * REPORT_SECONDS);
  }

  /** Returns whether anything was sent. */
  private report(): boolean {
    const walk = this.prediction.due;
    const n = walk && this.surroundings.send(walk);
    if (walk && n !== null) this.prediction.expect(n, walk);
    return n !== null;
  }
}
