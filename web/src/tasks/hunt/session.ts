/** One game as the player has it. It joins the socket to the prediction, and knows nothing of the page. */

import { Connection, type Status, type Ticket } from "../../episode/connection";
import type { Refusal } from "../../protocol/episode";
import { Floor, type Target } from "./floor";
import { FreePrediction } from "./free/prediction";
import { Roaming } from "./free/roaming";
import { Prediction } from "./prediction";
import type { HuntCommand, HuntEvent, Lesson, Movement, PlayerView } from "./protocol";
import { type OnScreen, withInstruction } from "./reading";

/** A moment that deserves an animation, a sound or a word. */
export type Cue =
  | { kind: "step" | "instruction" | "alarm" | "trophy" | "resumed" }
  | { kind: "bump"; direction: "forward" | "backward" }
  | { kind: "press"; button: string }
  | { kind: "hint" | "unsaid"; text: string };

const BLOCKED = { wall: "A wall is in the way.", door: "This door is closed." };

export class Session {
  readonly connection: Connection<PlayerView, HuntEvent, HuntCommand>;
  /** Missing until the first snapshot. */
  prediction: Prediction | FreePrediction | null = null;
  /** Only in free movement. */
  roaming: Roaming | null = null;
  instructions: OnScreen[] = [];
  lesson: Lesson | null = null;
  options?: PlayerView["options"];
  private readonly listeners = new Set<(cue?: Cue) => void>();
  /** The numbers of the commands whose refusal would surprise the player. */
  private readonly hoped = new Set<number>();
  private displayed = 0;
  private displays: { n: number; number: number }[] = [];

  constructor(ticket: Ticket, connect?: () => WebSocket) {
    this.connection = new Connection(
      ticket,
      {
        snapshot: (view) => this.resume(view),
        update: (events, acked, refusals) => this.update(events, acked, refusals),
        status: (status) => {
          if (status !== "live") this.roaming?.held.releaseAll();
          this.tell();
        },
      },
      connect,
    );
  }

  get status(): Status {
    return this.connection.status;
  }

  get guideAway(): boolean {
    return this.connection.away.length > 0;
  }

  get targets(): Target[] {
    return (this.status === "live" && this.prediction?.targets) || [];
  }

  /** The listener is called after every change. Gives the function that unsubscribes it. */
  subscribe(listener: (cue?: Cue) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  move(movement: Movement): void {
    const { prediction } = this;
    if (!(prediction instanceof Prediction) || prediction.waiting) return;
    const result = prediction.floor.after(prediction.situation, movement);
    // A blocked step is sent too: a press that is still under way may have opened the door.
    const n = this.connection.send(movement);
    if (n === null) return;
    prediction.expect(n, movement);
    if (typeof result !== "string") {
      this.hoped.add(n);
      this.tell({ kind: "step" });
    } else if (movement.type === "move") {
      this.tell({ kind: "bump", direction: movement.direction });
      this.hint(BLOCKED[result]);
    }
  }

  use({ id, button }: Target): void {
    if (this.attempt(button ? { type: "press", button: id } : { type: "take" }) && button) {
      this.tell({ kind: "press", button: id });
    }
  }

  askForHelp(): void {
    if (!this.attempt({ type: "ask_for_help" })) return;
    this.hint(this.guideAway ? "Your request is kept until your guide is back." : "You have asked for help.");
  }

  hint(text: string): void {
    this.tell({ kind: "hint", text });
  }

  /** Call this when the instructions up to `latest` are on the screen. Each is reported once. */
  reportDisplayed(latest: number): void {
    for (const { number } of this.instructions) {
      if (number <= this.displayed || number > latest) continue;
      const n = this.connection.send({ type: "display", number });
      if (n === null) return;
      this.displays.push({ n, number });
      this.displayed = number;
    }
  }

  private attempt(command: HuntCommand): boolean {
    this.roaming?.flush();
    const n = this.connection.send(command);
    if (n !== null) this.hoped.add(n);
    return n !== null;
  }

  private resume(view: PlayerView): void {
    const floor = this.prediction?.floor ?? new Floor(view.scene);
    if (view.options?.movement === "free") this.roam(new FreePrediction(floor, view.situation));
    else this.prediction = new Prediction(floor, view.situation);
    this.lesson = view.lesson;
    this.options = view.options;
    this.hoped.clear();
    const [lost] = this.displays.splice(0);
    if (lost) this.displayed = lost.number - 1;
    for (const instruction of view.instructions) {
      this.instructions = withInstruction(this.instructions, instruction, performance.now());
    }
    this.tell({ kind: "resumed" });
  }

  private roam(prediction: FreePrediction): void {
    this.prediction = prediction;
    this.roaming ??= new Roaming(prediction, {
      send: (walk) => this.connection.send(walk),
      changed: () => this.tell(),
      paced: () => this.tell({ kind: "step" }),
      // Someone who has walked up to a button wanted to be at that wall.
      blocked: (by) => (by === "door" || !this.targets.length) && this.hint(BLOCKED[by]),
    });
    this.roaming.resume(prediction);
  }

  private update(events: HuntEvent[], acked: number, refusals: Refusal[]): void {
    const cues = events.flatMap((event) => this.apply(event) ?? []);
    for (const { n, reason } of refusals) if (this.hoped.has(n)) cues.push({ kind: "hint", text: reason });
    const unsaid = refusals.find(({ code }) => code === "too_talkative");
    if (unsaid) cues.push({ kind: "unsaid", text: unsaid.reason });
    for (const n of this.hoped) if (n <= acked) this.hoped.delete(n);
    this.displays = this.displays.filter(({ n }) => n > acked);
    if (this.roaming) this.roaming.reconcile(acked);
    else this.prediction?.acknowledge(acked);
    // Only now: between a move's event and its acknowledgement, the prediction counts it twice.
    this.tell();
    for (const cue of cues) this.tell(cue);
  }

  private apply(event: HuntEvent): Cue | undefined {
    this.prediction?.apply(event);
    switch (event.type) {
      case "instructed":
        this.instructions = withInstruction(this.instructions, event, performance.now());
        return { kind: "instruction" };
      case "lesson_advanced":
        this.lesson = event;
        return;
      case "alarm_sounded":
        // The practice puts the player back, and a held key would set the alarm off again.
        this.roaming?.held.releaseAll();
        return { kind: "alarm" };
      case "taken":
        return { kind: "trophy" };
    }
  }

  private tell(cue?: Cue): void {
    for (const listener of this.listeners) listener(cue);
  }
}
