"""A DialPort server that needs only Python. Fill in `start` and `respond`, then: python server.py [PORT]"""

import json
import os
import sys
import traceback
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

VERSION = "1.0"


class Conversation:
    """There is one of these for each conversation, so keep its state on `self`."""

    def start(self):
        """Return the first thing that the system says."""
        self.items = []
        return "What shall I put on your shopping list? Say 'done' to finish."

    def respond(self, text, confidence):
        """Return the answer to `text`, and whether that ends the conversation."""
        if text.strip().lower() == "done":
            return f"Your list: {', '.join(self.items) or 'nothing'}. Goodbye!", True
        if confidence < 0.5:
            return "Sorry, could you say that again?", False
        self.items.append(text)
        return f"I have added {text}. Anything else?", False


# The rest is the protocol, and needs no change.

conversations = {}


def answer(path, request):
    session = request["sessionID"]
    if path == "/init":
        conversations[session] = Conversation()
        text, terminal = conversations[session].start(), False
    elif path == "/end":
        text, terminal = "Goodbye", True
    elif session in conversations:
        text, terminal = conversations[session].respond(request["text"], request.get("asrConf", 1))
    else:
        return 404, {"error": "There is no such session."}
    if terminal:
        conversations.pop(session, None)
    now = datetime.now().strftime("%Y-%m-%dT%H-%M-%S.%f")[:-3]
    return 200, {
        "sessionID": session,
        "sys": text,
        "version": VERSION,
        "timeStamp": now,
        "terminal": terminal,
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, {"version": VERSION})

    def do_POST(self):
        try:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            known = self.path in ("/init", "/next", "/end")
            status, reply = answer(self.path, json.loads(body)) if known else (404, {"error": "Not found."})
        except Exception as error:
            traceback.print_exc()
            status, reply = 500, {"error": repr(error)}
        self.reply(status, reply)

    def reply(self, status, fields):
        body = json.dumps(fields).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


if __name__ == "__main__":
    host = os.environ.get("BIND", "127.0.0.1")
    server = Server((host, int(sys.argv[1]) if sys.argv[1:] else 3000), Handler)
    print(f"Listening at http://{host}:{server.server_port}", flush=True)
    server.serve_forever()
