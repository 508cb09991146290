/** A socket that notices when it has died, and dials again. */

/** A line is pinged when it has been quiet for this long. */
export const PING_MS = 1_000;
/** A busy line needs no ping to show that it lives, but one now and then measures its delay. */
export const MEASURE_MS = 5_000;
export const PATIENCE_MS = 3_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2_000;

export interface Owner<Down> {
  /** Each new socket must begin with a frame that says who is calling. */
  opened(): void;
  received(frame: Down): void;
  dropped(): void;
}

export const dial = (path: string) =>
  new WebSocket(new URL(path, document.baseURI).href.replace(/^http/, "ws"));

export class Line<Up, Down> {
  private socket: WebSocket | null = null;
  private heartbeat?: ReturnType<typeof setTimeout>;
  private timeout?: ReturnType<typeof setTimeout>;
  private failures = 0;
  private pingedAt = 0;

  constructor(
    private readonly connect: () => WebSocket,
    private readonly owner: Owner<Down>,
  ) {}

  open(): void {
    this.close();
    const socket = this.connect();
    this.socket = socket;
    // Dialling takes several round trips, which on a very slow line need more time.
    this.expectAnswer(this.failures > 3 ? 2 * PATIENCE_MS : PATIENCE_MS);
    socket.onopen = () => {
      this.stopTimeout();
      this.owner.opened();
      // The first ping comes early even on a busy line, in time for the first report of conditions.
      this.pingedAt = performance.now() + PING_MS - MEASURE_MS;
      this.pingSoon();
    };
    socket.onmessage = ({ data }) => {
      this.stopTimeout();
      this.pingSoon();
      this.owner.received(JSON.parse(data));
    };
    socket.onclose = () => this.retry();
  }

  close(): void {
    clearTimeout(this.heartbeat);
    this.stopTimeout();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  /** The server has let us in, so the next retry can be quick again. */
  admitted(): void {
    this.failures = 0;
  }

  retry(): void {
    this.close();
    this.owner.dropped();
    // The random share keeps a thousand browsers from returning at the same moment.
    const delay = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++) * (1 - Math.random() / 2);
    this.timeout = setTimeout(() => this.open(), delay);
  }

  write(frame: Up | { type: "ping"; t: number }): void {
    this.socket?.send(JSON.stringify(frame));
  }

  private ping(): void {
    this.pingedAt = performance.now();
    this.write({ type: "ping", t: this.pingedAt });
    this.expectAnswer();
    this.pingSoon();
  }

  private pingSoon(): void {
    clearTimeout(this.heartbeat);
    const delay = Math.min(PING_MS, this.pingedAt + MEASURE_MS - performance.now());
    this.heartbeat = setTimeout(() => this.ping(), delay);
  }

  /** A line can die without closing, as when a phone leaves its wireless network. */
  private expectAnswer(ms = PATIENCE_MS): void {
    this.timeout ??= setTimeout(() => this.retry(), ms);
  }

  private stopTimeout(): void {
    clearTimeout(this.timeout);
    this.timeout = undefined;
  }
}
