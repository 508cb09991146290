/** For tests: the server's end of every socket that a connection dials. */

export class FakeSocket {
  onopen: (() => void) | null = null;
  onmessage: ((message: { data: string }) => void) | null = null;
  onclose: (() => void) | null = null;
  readonly sent: Record<string, unknown>[] = [];
  closed = false;

  get commands(): unknown[] {
    return this.sent.filter(({ type }) => type === "do").map(({ command }) => command);
  }

  send(text: string): void {
    this.sent.push(JSON.parse(text));
  }

  close(): void {
    this.closed = true;
  }

  deliver(frame: object): void {
    this.onmessage?.({ data: JSON.stringify(frame) });
  }
}

export class FakeServer {
  readonly sockets: FakeSocket[] = [];

  readonly connect = (): WebSocket => {
    this.sockets.push(new FakeSocket());
    return this.socket as unknown as WebSocket;
  };

  /** The one dialled last. */
  get socket(): FakeSocket {
    const socket = this.sockets.at(-1);
    if (!socket) throw new Error("nothing has been dialled");
    return socket;
  }

  admit(view: unknown, seq = 1): void {
    this.socket.onopen?.();
    this.socket.deliver({ type: "snapshot", seq, at: 0, view });
  }
}
