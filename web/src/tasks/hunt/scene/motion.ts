/** How what is shown catches up with what is true. Times are in seconds. */

import type { Pose } from "../protocol";

const MOVE_TIME = 0.24;
/** Free movement is reported this often. */
const REPORT_TIME = 0.2;
/** So many of its poses may queue before the view hurries, which evens out their arrival. */
const BUFFERED = 2;
/** A longer way than this is a jump, such as the return to a start, and is not walked. */
const LONGEST_STEP = 1.5;

export function ease(progress: number): number {
  const t = Math.min(Math.max(progress, 0), 1);
  return t * t * (3 - 2 * t);
}

/** A number from 0 to 1 that moves steadily to its target, and tells `show` each new value. */
export class Slider {
  private value = 0;
  private target = 0;

  constructor(
    private readonly duration: number,
    private readonly show: (value: number) => void,
  ) {
    show(0);
  }

  set(on: boolean, animate: boolean) {
    this.target = Number(on);
    if (!animate) this.advance(Number.POSITIVE_INFINITY);
  }

  /** Jumps to 1 and runs back to 0. */
  pulse() {
    this.value = 1;
    this.target = 0;
  }

  /** Returns whether there is more to come. */
  advance(elapsed: number): boolean {
    if (this.value === this.target) return false;
    const step = elapsed / this.duration;
    this.value = Math.min(Math.max(this.target, this.value - step), this.value + step);
    this.show(this.value);
    return this.value !== this.target;
  }
}

function turnBetween(from: Pose, to: Pose): number {
  return ((((to.heading - from.heading) % 360) + 540) % 360) - 180;
}

const onGrid = ({ x, y, heading }: Pose) => [x, y, heading / 90].every(Number.isInteger);

/** What carries the camera. */
export interface Mover {
  readonly pose: Pose;
  /** Returns whether there is more to come. */
  advance(elapsed: number): boolean;
}

/** Passes through every pose in turn, so that it cuts no corner, and hurries when it falls behind. */
export class Walk implements Mover {
  pace = 1;
  /** Poses off the grid are samples of one movement, and are passed at an even speed. */
  private free = false;
  private ahead: Pose[] = [];
  private progress = 0;

  constructor(private from: Pose) {}

  go(pose: Pose, animate: boolean) {
    this.free ||= !onGrid(pose);
    const last = this.ahead.at(-1) ?? this.from;
    const distance = Math.hypot(pose.x - last.x, pose.y - last.y);
    if (!animate || distance > LONGEST_STEP) {
      [this.from, this.ahead, this.progress] = [pose, [], 0];
    } else if (distance > 0 || turnBetween(last, pose) !== 0) {
      this.ahead.push(pose);
    }
  }

  /** Returns whether there is more to come. */
  advance(elapsed: number): boolean {
    const waiting = this.ahead.length;
    const hurry = Math.max(1, (waiting - this.progress) / BUFFERED);
    this.progress += elapsed * (this.free ? (this.pace * hurry) / REPORT_TIME : waiting / MOVE_TIME);
    for (; this.progress >= 1 && this.ahead[0]; this.progress -= 1) {
      this.from = this.ahead[0];
      this.ahead.shift();
    }
    if (!this.ahead.length) this.progress = 0;
    return this.ahead.length > 0;
  }

  get pose(): Pose {
    const { from } = this;
    const to = this.ahead[0] ?? from;
    // Half eased: it starts at once on the key press, and a run of steps does not stutter.
    const t = this.free ? this.progress : (this.progress + ease(this.progress)) / 2;
    return {
      x: from.x + (to.x - from.x) * t,
      y: from.y + (to.y - from.y) * t,
      heading: from.heading + turnBetween(from, to) * t,
    };
  }
}
