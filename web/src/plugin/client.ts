/** What a plug-in's `page.js` is given, and the connection behind it. */

import { Connection, type Ticket } from "../episode/connection";
import { fromServer, language, t } from "../i18n";
import type { Values } from "../i18n/translator";
import { MAX_FRAME_BYTES } from "../protocol/generated/browser";

/** A command or an event: `type` is its tag, and the other keys are its fields. */
export type Tagged = { type: string } & Record<string, unknown>;

export interface Client<View = unknown, Event = Tagged, Command = Tagged> {
  /** The seat that this participant holds. */
  readonly seat: string;
  /** The study's language, as a BCP 47 tag. */
  readonly language: string;
  /** Fills in one of `texts`, which is an ICU message and so may have plurals. */
  format(key: string, values?: Values): string;
  /** The `texts` of the task's spec, in the study's language. */
  readonly texts: Readonly<Record<string, string>>;
  /** Applies a command exactly once, even if the connection drops. Rejects with a `Refused`. */
  send(command: Command): Promise<void>;
  /** Called at the start and after each reconnection. The view replaces all that the page knew. */
  onView(listener: (view: View) => void): void;
  /** Called for each event that this seat is shown after the latest view. */
  onEvent(listener: (event: Event) => void): void;
}

/** The export `mount` of `page.js`. It adds its listeners before it returns, or before its promise resolves. */
export type Mount = (root: HTMLElement, client: Client) => unknown;

/** Why a command changed nothing. `code` is for programs, `reason` for people. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    readonly reason: string,
  ) {
    super(reason);
  }
}

const MAX_PENDING = 50;
/** The rest of a frame is its envelope. */
const MAX_COMMAND_BYTES = MAX_FRAME_BYTES - 256;
const over = () => new Refused("over", t("This part has ended."));

export interface Host {
  /** The status, the clock or who is away may have changed. */
  changed(): void;
  /** A view has arrived, and is about to be passed on. */
  showing(): void;
  /** One of the page's listeners has thrown. */
  failed(error: unknown): void;
}

export function connect(ticket: Ticket, texts: Client["texts"], host: Host, dial?: () => WebSocket) {
  const viewers: ((view: unknown) => void)[] = [];
  const watchers: ((event: Tagged) => void)[] = [];
  const pending = new Map<Tagged, (refused?: Refused) => void>();
  const isOver = () => connection.status === "ended" || connection.status === "gone";

  function tell<T>(listeners: ((value: T) => void)[], value: T) {
    for (const listener of listeners) {
      try {
        listener(value);
      } catch (error) {
        host.failed(error);
      }
    }
  }
  function settle(command: Tagged, refused?: Refused) {
    pending.get(command)?.(refused);
    pending.delete(command);
  }

  const connection: Connection<unknown, Tagged, Tagged> = new Connection<unknown, Tagged, Tagged>(
    ticket,
    {
      snapshot(view) {
        host.showing();
        tell(viewers, view);
        for (const command of pending.keys()) if (!connection.undelivered.includes(command)) settle(command);
        host.changed();
      },
      update(events) {
        for (const event of events) tell(watchers, event);
        host.changed();
      },
      settled: (command, refusal) =>
        settle(command, refusal && new Refused(refusal.code, fromServer(refusal.reason))),
      status() {
        if (isOver()) for (const command of pending.keys()) settle(command, over());
        host.changed();
      },
    },
    dial,
  );

  const client: Client = {
    seat: ticket.seat ?? "",
    language,
    texts,
    format: (key, values = {}) => t(texts[key] ?? key, values),
    onView: (listener) => void viewers.push(listener),
    onEvent: (listener) => void watchers.push(listener),
    send: (command) =>
      new Promise((resolve, reject) => {
        const json = JSON.stringify(command);
        if (isOver()) throw over();
        if (pending.size >= MAX_PENDING) throw new Refused("too_fast", t("Please wait a moment."));
        if (new Blob([json]).size > MAX_COMMAND_BYTES) throw new Refused("too_large", t("That is too long."));
        // A copy, since the page may change its object or send it again.
        const copy: Tagged = JSON.parse(json);
        pending.set(copy, (refused) => (refused ? reject(refused) : resolve()));
        connection.deliver(copy);
      }),
  };
  return { client, connection };
}
