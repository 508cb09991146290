/** Folds a hunt's stored events into what a replay shows. No rule is run again. */

import { OUTCOMES } from "../../../episode/outcomes";
import type { Ended, LogRecord, With } from "../../../protocol/episode";
import type * as episode from "../../../protocol/generated/episode";
import type { World } from "../map";
import type { HuntEvent, Pointers, Pose, Situation } from "../protocol";

export type { LogRecord };

export type Started = With<episode.Started, { config: { world: World } }>;

type Logged =
  | Exclude<HuntEvent, { type: "pressed" | "instructed" }>
  | { type: "pressed"; button: string; situation: Situation; code_progress?: number }
  | ({ type: "instructed"; text: string; refers_to?: string | null } & Pointers)
  | { type: "pointer_refused"; pointer: string; reason: string }
  | { type: "noted"; text: string; data?: Record<string, unknown> }
  | { type: "connected" | "disconnected"; role: string }
  | { type: "stalled"; seconds: number }
  | Ended;

/** The game after one event. */
export interface Frame {
  at: number;
  event: Logged | null;
  situation: Situation;
  codeProgress: number;
  /** The last two, oldest first. */
  instructions: readonly string[];
  refersTo: string | null;
  pointers?: Pointers;
  /** How many poses of the trail have been reached. */
  walked: number;
}

export interface Entry {
  frame: number;
  at: number;
  kind: "instruction" | "note" | "help" | "said" | "press" | "remark" | "end";
  text: string;
  detail?: string;
}

export class Timeline<Start extends Pick<Started, "config"> = Started> {
  readonly world: World;
  readonly frames: Frame[];
  readonly entries: Entry[] = [];
  readonly trail: Pose[];
  ended: Ended | null = null;
  seconds = 0;
  private seq = 1;
  private readonly away = new Set<string>();

  constructor(
    readonly started: Start,
    codeProgress = 0,
  ) {
    this.world = started.config.world;
    const situation = this.world.start;
    this.trail = [situation.pose];
    this.frames = [
      { at: 0, event: null, situation, codeProgress, instructions: [], refersTo: null, walked: 1 },
    ];
  }

  /** Takes in those of the log's records that are new. */
  read(records: readonly Pick<LogRecord, "seq" | "at" | "data">[]): void {
    for (const { seq, at, data } of records) {
      if (seq <= this.seq) continue;
      this.seq = seq;
      this.add(data as Logged, at);
    }
  }

  add(event: Logged, at = this.seconds): void {
    this.seconds = Math.max(this.seconds, at);
    const [change, entry] = [this.change(event), this.describe(event)];
    if (!change && !entry) return;
    if (entry) this.entries.push({ ...entry, frame: this.frames.length, at: this.seconds });
    this.frames.push({ ...this.frame(this.frames.length - 1), ...change, at: this.seconds, event });
  }

  frame(index: number): Frame {
    return this.frames[Math.max(0, Math.min(index, this.frames.length - 1))] as Frame;
  }

  /** The index of the last frame at or before a time. */
  indexAt(time: number): number {
    let [low, high] = [0, this.frames.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.frame(middle).at <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private change(event: Logged): Partial<Frame> | undefined {
    const { situation, instructions, codeProgress } = this.frame(this.frames.length - 1);
    switch (event.type) {
      case "moved":
      case "turned":
      case "walked":
      case "alarm_sounded":
        return { situation: { ...situation, pose: event.pose }, walked: this.trail.push(event.pose) };
      case "pressed":
        return { situation: event.situation, codeProgress: event.code_progress ?? codeProgress };
      case "taken":
        return { situation: { ...situation, trophy_taken: true } };
      case "instructed":
        return {
          instructions: [...instructions.slice(-1), event.text],
          refersTo: event.refers_to ?? null,
          pointers: { arrow: event.arrow, highlight: event.highlight },
        };
      case "ended":
        this.ended = event;
        return {};
    }
  }

  private describe(event: Logged): Pick<Entry, "kind" | "text" | "detail"> | undefined {
    switch (event.type) {
      case "instructed":
        return { kind: "instruction", text: event.text, detail: aims(event) };
      case "pointer_refused":
        return { kind: "remark", text: `The ${event.pointer} was not shown`, detail: event.reason };
      case "noted": {
        const pairs = Object.entries(event.data ?? {}).map(([key, v]) => `${key}=${JSON.stringify(v)}`);
        return { kind: "note", text: event.text, detail: pairs.join(", ") };
      }
      case "said": {
        const sure =
          typeof event.confidence !== "number" ? "" : `, confidence ${event.confidence.toFixed(2)}`;
        return { kind: "said", text: event.text, detail: event.spoken ? `spoken${sure}` : undefined };
      }
      case "help_requested":
        return { kind: "help", text: "Asked for help" };
      case "pressed": {
        const colour = this.world.scene.buttons.find(({ id }) => id === event.button)?.colour;
        return { kind: "press", text: `Pressed ${event.button}`, detail: colour };
      }
      case "taken":
        return { kind: "remark", text: "Took the trophy" };
      case "alarm_sounded":
        return { kind: "remark", text: `Set off the alarm at ${event.source}` };
      case "disconnected":
        this.away.add(event.role);
        return { kind: "remark", text: `The ${event.role} was disconnected` };
      case "connected":
        return this.away.delete(event.role)
          ? { kind: "remark", text: `The ${event.role} is back` }
          : undefined;
      case "stalled":
        return { kind: "remark", text: `The platform stood still for ${event.seconds.toFixed(1)} s` };
      case "ended":
        return { kind: "end", text: OUTCOMES[event.outcome] ?? event.outcome, detail: event.detail };
    }
  }
}

function aims({ refers_to, arrow, highlight }: Pointers & { refers_to?: string | null }): string | undefined {
  const parts = [
    refers_to && `→ ${refers_to}`,
    arrow && `arrow at ${arrow.x}, ${arrow.y}`,
    highlight && `highlights ${highlight}`,
  ];
  return parts.filter(Boolean).join(" · ") || undefined;
}

export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
