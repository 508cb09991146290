/** What the player is shown: the server's situation, and on top of it the movements that it has yet to answer. */

import type { Floor, Target } from "./floor";
import type { HuntEvent, Movement, Situation } from "./protocol";

/** On a stalled line the view stops here, rather than run far ahead of the truth. */
export const MAX_UNANSWERED = 8;

export function situationAfter(situation: Situation, event: HuntEvent): Situation {
  switch (event.type) {
    case "moved":
    case "turned":
    case "walked":
    case "alarm_sounded":
      return { ...situation, pose: event.pose };
    case "pressed":
      return event.situation;
    case "taken":
      return { ...situation, trophy_taken: true };
    default:
      return situation;
  }
}

export class Prediction {
  private unanswered: { n: number; movement: Movement }[] = [];

  constructor(
    readonly floor: Floor,
    private confirmed: Situation,
  ) {}

  get situation(): Situation {
    let situation = this.confirmed;
    for (const { movement } of this.unanswered) {
      const pose = this.floor.after(situation, movement);
      if (typeof pose === "string") continue;
      situation = { ...situation, pose };
      if (this.floor.onArmedTile(situation)) break;
    }
    return situation;
  }

  get targets(): Target[] {
    return this.floor.withinReach(this.situation);
  }

  /** Whether the player must wait for the server. Only it knows what follows a step on an armed tile. */
  get waiting(): boolean {
    const { length } = this.unanswered;
    return length >= MAX_UNANSWERED || (length > 0 && this.floor.onArmedTile(this.situation));
  }

  expect(n: number, movement: Movement): void {
    this.unanswered.push({ n, movement });
  }

  /** A refused movement is acknowledged without an event, which undoes it. */
  acknowledge(acked: number): void {
    this.unanswered = this.unanswered.filter(({ n }) => n > acked);
  }

  apply(event: HuntEvent): void {
    this.confirmed = situationAfter(this.confirmed, event);
  }
}
