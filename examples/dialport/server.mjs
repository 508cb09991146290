// A DialPort server that needs only Node.js. Fill in `start` and `respond`, then: node server.mjs [PORT]

import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const VERSION = "1.0";

/** There is one of these for each conversation, so keep its state on `this`. */
class Conversation {
  /** Return the first thing that the system says. */
  async start() {
    this.items = [];
    return "What shall I put on your shopping list? Say 'done' to finish.";
  }

  /** Return the answer to `text`, and whether that ends the conversation. */
  async respond(text, confidence) {
    if (text.trim().toLowerCase() === "done") {
      return { sys: `Your list: ${this.items.join(", ") || "nothing"}. Goodbye!`, terminal: true };
    }
    if (confidence < 0.5) return { sys: "Sorry, could you say that again?", terminal: false };
    this.items.push(text);
    return { sys: `I have added ${text}. Anything else?`, terminal: false };
  }
}

// The rest is the protocol, and needs no change.

const conversations = new Map();

async function answer(request) {
  if (request.method !== "POST") return [200, { version: VERSION }];
  if (!["/init", "/next", "/end"].includes(request.url)) return [404, { error: "Not found." }];
  const { sessionID, text, asrConf = 1 } = await json(request);
  let turn = { sys: "Goodbye", terminal: true };
  if (request.url === "/init") {
    conversations.set(sessionID, new Conversation());
    turn = { sys: await conversations.get(sessionID).start(), terminal: false };
  } else if (request.url === "/next") {
    if (!conversations.has(sessionID)) return [404, { error: "There is no such session." }];
    turn = await conversations.get(sessionID).respond(text, asrConf);
  }
  if (turn.terminal) conversations.delete(sessionID);
  const timeStamp = new Date().toISOString().slice(0, -1).replaceAll(":", "-");
  return [200, { sessionID, ...turn, version: VERSION, timeStamp }];
}

const server = createServer(async (request, response) => {
  const [status, reply] = await answer(request).catch((error) => {
    console.error(error);
    return [500, { error: String(error) }];
  });
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
});
const host = process.env.BIND ?? "127.0.0.1";
server.listen(Number(process.argv[2] ?? 3000), host, () => {
  console.log(`Listening at http://${host}:${server.address().port}`);
});
