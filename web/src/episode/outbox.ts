/** The commands that must arrive exactly once. They outlive a dropped line and a reload of the tab. */

import { recall, remember } from "../storage";

interface Entry<Command> {
  command: Command;
  /** Given when it is first sent. The server applies each key once. */
  key?: number;
  /** Its number on the current socket. */
  n?: number;
}

export class Outbox<Command> {
  private entries: Entry<Command>[];
  private key = 0;
  private readonly name: string;

  constructor(episode: string) {
    this.name = `outbox:${episode}`;
    this.entries = recall(this.name, "sessionStorage") ?? [];
  }

  get commands(): Command[] {
    return this.entries.map(({ command }) => command);
  }

  add(command: Command): void {
    this.keep([...this.entries, { command }]);
  }

  /** A snapshot has told up to which key the server has applied commands. The others are due again. */
  resume(applied: number): void {
    const due = this.entries.filter(({ key }) => key === undefined || key > applied);
    this.key = Math.max(applied, ...due.map(({ key }) => key ?? 0));
    this.keep(due.map(({ command, key }) => ({ command, key })));
  }

  /** Sends what is due. `write` gives the command's number. */
  flush(write: (command: Command, key: number) => number): void {
    for (const entry of this.entries) {
      entry.key ??= ++this.key;
      entry.n ??= write(entry.command, entry.key);
    }
    this.keep(this.entries);
  }

  /** Gives the entries that this settles. */
  acknowledge(acked: number): Entry<Command>[] {
    const settled = this.entries.filter(({ n }) => n !== undefined && n <= acked);
    if (settled.length) this.keep(this.entries.filter((entry) => !settled.includes(entry)));
    return settled;
  }

  clear(): void {
    this.keep([]);
  }

  private keep(entries: Entry<Command>[]): void {
    this.entries = entries;
    remember(this.name, entries.length ? entries : null, "sessionStorage");
  }
}
