/** The state of a rating episode in the browser. */

import { Connection, type Ticket } from "../../episode/connection";
import type { Presented, Rate, RaterView } from "../../protocol/generated/rating";

export class Session {
  readonly connection: Connection<RaterView, Presented, Rate>;
  view: RaterView | null = null;
  refusal: string | null = null;
  /** Answers that are not yet stored. They name their item, so sending them twice does no harm. */
  pending: Rate | null = null;
  private sent: number | null = null;

  constructor(
    ticket: Ticket,
    private readonly changed: () => void,
  ) {
    this.connection = new Connection(ticket, {
      snapshot: (view) => {
        this.sent = null;
        this.show(view);
        changed();
      },
      update: (events, _acked, refusals) => {
        const refused = refusals.find(({ n }) => n === this.sent);
        if (refused) {
          this.pending = this.sent = null;
          this.refusal =
            refused.code === "too_large" ? "Your answers are too long. Please shorten them." : refused.reason;
        }
        for (const { card } of events) if (this.view) this.show({ ...this.view, card });
        changed();
      },
      status: () => {
        this.flush();
        changed();
      },
    });
  }

  rate(number: number, answers: Rate["answers"]): void {
    this.pending = { type: "rate", number, answers };
    this.refusal = null;
    this.flush();
    this.changed();
  }

  private show(view: RaterView): void {
    if (view.card?.number !== this.view?.card?.number) this.pending = this.sent = this.refusal = null;
    this.view = view;
    this.flush();
  }

  private flush(): void {
    if (this.pending && this.sent === null) this.sent = this.connection.send(this.pending);
  }
}
