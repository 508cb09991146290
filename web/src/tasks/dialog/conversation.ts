/** The participant's side of one dialog. */

import { Connection, type Ticket } from "../../episode/connection";
import type { Refusal } from "../../protocol/episode";
import type { DialogCommand, DialogEvent, DialogView, Line } from "./protocol";

export class Conversation {
  readonly connection: Connection<DialogView, DialogEvent, DialogCommand>;
  view: DialogView | null = null;
  /** Why the last command was refused, if it was. */
  problem = "";
  onReply: (text: string) => void = () => {};

  constructor(
    ticket: Ticket,
    private readonly changed: () => void,
  ) {
    this.connection = new Connection(ticket, {
      snapshot: (view) => {
        this.view = view;
        changed();
      },
      update: (events, _, refusals) => this.update(events, refusals),
      status: changed,
    });
  }

  /** With the utterance that is still on its way. */
  get lines(): Line[] {
    const unsent = this.connection.undelivered.flatMap((command): Line[] =>
      command.type === "say" && !this.replyDue ? [{ role: "participant", text: command.text }] : [],
    );
    return [...(this.view?.lines ?? []), ...unsent];
  }

  get replyDue(): boolean {
    return (this.view?.lines.length ?? 0) % 2 === 0;
  }

  get myTurn(): boolean {
    return !this.replyDue && this.connection.undelivered.length === 0;
  }

  /** How many utterances have been answered. */
  get turns(): number {
    return Math.max(0, Math.floor(((this.view?.lines.length ?? 0) - 1) / 2));
  }

  do(command: DialogCommand): void {
    this.problem = "";
    this.connection.deliver(command);
    this.changed();
  }

  private update(events: DialogEvent[], refusals: Refusal[]): void {
    for (const { type, text } of events) {
      if (type === "said") this.view?.lines.push({ role: "participant", text });
      if (type === "replied") {
        this.view?.lines.push({ role: "system", text });
        this.onReply(text);
      }
    }
    this.problem = refusals.at(-1)?.reason ?? this.problem;
    this.changed();
  }
}
