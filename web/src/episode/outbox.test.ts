import { afterEach, expect, test, vi } from "vitest";
import { Connection } from "./connection";
import { FakeServer } from "./fake-socket";

afterEach(() => vi.useRealTimers());

test.each([
  [4, [5]],
  [5, []],
])("after a drop with key %i applied, the keys %j are sent again", (applied, again) => {
  vi.useFakeTimers();
  const server = new FakeServer();
  const listener = { snapshot() {}, update() {}, status() {} };
  const connection = new Connection({ token: "t", episode: "e" }, listener, server.connect);
  const enter = (key: number) => {
    connection.open();
    server.socket.deliver({ type: "snapshot", seq: 1, at: 0, view: {}, key });
  };
  const keys = () => server.socket.sent.map(({ key }) => key);
  enter(4);
  connection.deliver("first");
  expect(keys()).toEqual([5]);
  server.socket.onclose?.();
  connection.deliver("second");
  enter(applied);
  expect(keys()).toEqual([...again, 6]);
  server.socket.deliver({ type: "update", acked: server.socket.sent.at(-1)?.n });
  expect(connection.undelivered).toEqual([]);
});
