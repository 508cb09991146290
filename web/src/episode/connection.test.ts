import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection } from "./connection";
import { FakeServer } from "./fake-socket";
import { MEASURE_MS, PATIENCE_MS, PING_MS } from "./line";

const WAVE = { type: "wave" };

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

function entered() {
  const server = new FakeServer();
  const listener = { snapshot: vi.fn(), update: vi.fn(), status: vi.fn() };
  const connection = new Connection({ token: "secret", episode: "e1" }, listener, server.connect);
  connection.open();
  server.admit("first view", 4);
  return { server, listener, connection };
}

test("it enters, then numbers its commands and stamps them with the browser's clock", () => {
  vi.setSystemTime(1_700_000_000_250);
  const { server, connection } = entered();
  expect([connection.send(WAVE), connection.send(WAVE)]).toEqual([1, 2]);
  expect(server.socket.sent).toEqual([
    { type: "enter", token: "secret", episode: "e1" },
    { type: "do", n: 1, command: WAVE, client_at: 1_700_000_000.25 },
    { type: "do", n: 2, command: WAVE, client_at: 1_700_000_000.25 },
  ]);
});

test("an event that the snapshot or an earlier update held is not passed on again", () => {
  const { server, listener } = entered();
  const shown = (seq: number) => ({ seq, at: seq, event: { type: `e${seq}` } });
  server.socket.deliver({ type: "update", events: [shown(4), shown(6)], acked: 2 });
  server.socket.deliver({ type: "update", events: [shown(6), shown(9)] });
  expect(listener.update.mock.calls).toEqual([
    [[{ type: "e6" }], 2, []],
    [[{ type: "e9" }], 0, []],
  ]);
});

test("after a dropped line it takes a new snapshot, and sends nothing from the time between", () => {
  const { server, listener, connection } = entered();
  server.socket.onclose?.();
  expect(connection.send(WAVE)).toBeNull();
  vi.advanceTimersToNextTimer();
  server.admit("second view", 9);
  expect(listener.snapshot).toHaveBeenLastCalledWith("second view");
  expect(listener.status.mock.calls.flat()).toEqual(["live", "reconnecting", "live"]);
  expect(server.sockets.map(({ commands }) => commands)).toEqual([[], []]);
});

test("it keeps trying, with pauses that grow to a few seconds", () => {
  const { server } = entered();
  const pauses = Array.from({ length: 12 }, () => {
    const before = Date.now();
    server.socket.onclose?.();
    vi.advanceTimersToNextTimer();
    return Date.now() - before;
  });
  expect(server.sockets).toHaveLength(13);
  expect(pauses[0]).toBeLessThanOrEqual(250);
  for (const pause of pauses.slice(4)) expect(Math.abs(pause - 1_500)).toBeLessThanOrEqual(500);
});

test("a line that goes silent without closing is given up", () => {
  const { server, connection } = entered();
  vi.advanceTimersByTime(PING_MS + PATIENCE_MS);
  expect([server.socket.closed, connection.status]).toEqual([true, "reconnecting"]);
});

test("answered pings keep the line and measure the round trip", () => {
  const { server, connection } = entered();
  for (const delay of [30, 900, 40, 50, 20, 40, 60]) {
    vi.advanceTimersToNextTimer();
    const ping = server.socket.sent.at(-1);
    vi.advanceTimersByTime(delay);
    server.socket.deliver({ ...ping, type: "pong" });
  }
  expect(server.sockets).toHaveLength(1);
  expect([connection.takeRoundTrip(), connection.takeRoundTrip()]).toEqual([40, null]);
});

test("a busy line is pinged only to measure it, and given up as soon after it falls silent", () => {
  const { server, connection } = entered();
  const opened = performance.now();
  for (let ms = 0; ms < 2 * MEASURE_MS; ms += PING_MS / 2) {
    vi.advanceTimersByTime(PING_MS / 2);
    server.socket.deliver({ type: "update" });
  }
  expect(server.socket.sent.filter(({ type }) => type === "ping")).toHaveLength(2);
  expect(server.socket.sent[1]).toEqual({ type: "ping", t: opened + PING_MS });
  vi.advanceTimersByTime(PING_MS + PATIENCE_MS);
  expect(connection.status).toBe("reconnecting");
});

test("an unhealthy link pauses play on the same socket", () => {
  const { server, connection } = entered();
  server.socket.deliver({ type: "link", healthy: false });
  expect([connection.status, connection.send(WAVE)]).toEqual(["reconnecting", null]);
  server.socket.deliver({ type: "link", healthy: true });
  expect([connection.status, server.sockets.length]).toEqual(["live", 1]);
});

test("play goes on while the other side is away, and a new socket starts with nobody away", () => {
  const { server, listener, connection } = entered();
  listener.status.mockClear();
  server.socket.deliver({ type: "link", healthy: true, away: ["system"] });
  expect([connection.status, connection.away]).toEqual(["live", ["system"]]);
  expect(listener.status).toHaveBeenCalledOnce();
  server.socket.onclose?.();
  expect(connection.away).toEqual([]);
});

test.each([
  [undefined, "cancelled"],
  ["The participant was erased.", "erased"],
])("a cancelled episode with the detail %s ends as %s", (detail, ending) => {
  const { server, connection } = entered();
  const event = { type: "ended", outcome: "cancelled", detail };
  server.socket.deliver({ type: "update", events: [{ seq: 5, at: 1, event }] });
  expect(connection.outcome).toBe(ending);
});

test.each([
  ["replaced", "replaced", 1],
  ["over", "gone", 1],
  ["unauthorised", "gone", 1],
  ["too_fast", "reconnecting", 2],
])("the fatal error %s leaves it %s", (code, status, sockets) => {
  const { server, connection } = entered();
  server.socket.deliver({ type: "error", code, reason: "", fatal: true });
  server.socket.onclose?.();
  vi.advanceTimersByTime(PATIENCE_MS / 2);
  expect([connection.status, server.sockets.length]).toEqual([status, sockets]);
});

test("a quit made while the line is down is sent when it is back", () => {
  const { server, connection } = entered();
  server.socket.onclose?.();
  connection.quit();
  vi.advanceTimersToNextTimer();
  server.admit("view");
  expect(server.socket.commands).toEqual([{ type: "quit" }]);
});

test("the last event gives the outcome and closes the socket for good", () => {
  const { server, connection } = entered();
  server.socket.deliver({
    type: "update",
    events: [{ seq: 5, at: 1, event: { type: "ended", outcome: "won" } }],
  });
  expect([connection.status, connection.outcome, server.socket.closed]).toEqual(["ended", "won", true]);
  expect(vi.getTimerCount()).toBe(0);
});
