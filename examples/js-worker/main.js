/** Serves the guide over RabbitMQ. docs/reference/worker-protocol.md says how to run it. */

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "amqplib";
import { Guide } from "./guide.js";
import { Worker } from "./session.js";

const { GIVE_AMQP_URL: url, GIVE_NAMESPACE: namespace = "give" } = process.env;
const [system, option] = process.argv.slice(2);
if (!url || !system) {
  console.error("Usage: GIVE_AMQP_URL=… GIVE_NAMESPACE=… node main.js SYSTEM [--trace]");
  process.exit(2);
}
const prefix = `${namespace}.system.${system}`;
const trace = (way, batch) => option === "--trace" && console.log(JSON.stringify({ [way]: batch }));

let channel;
const worker = new Worker({
  hello: { system, task: "hunt", version: "1", capacity: 100 },
  System: Guide,
  publish(route, batch) {
    trace("sent", batch);
    const body = Buffer.from(JSON.stringify(batch));
    channel?.publish(`${prefix}.replies`, route, body, { contentType: "application/json" });
  },
  async leave(reason) {
    if (reason) console.error(`Rejected: ${reason}`);
    const last = channel;
    channel = undefined;
    await last?.close().catch(() => {});
    process.exit(reason ? 1 : 0);
  },
});
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => worker.stop());

/** Serves until the channel closes, as it does while the exchange is not there. */
async function serve(connection) {
  const opened = await connection.createChannel();
  const closed = once(opened, "close").catch((error) => console.error(error.message));
  opened.on("close", () => {
    channel = undefined;
  });
  const { queue } = await opened.assertQueue(`${prefix}.worker.${worker.id}`, {
    exclusive: true,
    durable: false,
  });
  function deliver(message) {
    if (!message) {
      channel = undefined; // The queue was deleted.
      return opened.close().catch(() => {});
    }
    const batch = JSON.parse(message.content);
    trace("received", batch);
    worker.receive(batch);
  }
  await opened.consume(queue, deliver, { noAck: true });
  channel = opened;
  worker.open();
  await closed;
}

for (;;) {
  let connection;
  try {
    connection = await connect(url, { noDelay: true });
    connection.on("error", (error) => console.error(error.message));
    await serve(connection);
  } catch (error) {
    console.error(error.message);
  }
  await connection?.close().catch(() => {});
  await sleep(1000);
}
