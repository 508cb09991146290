"""A mock of Prolific's API on loopback. Like the real one, it pays a bulk bonus each time it is asked to."""

import json
import threading
from contextlib import contextmanager
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "made-up-prolific-token"
PAGE = 90
"""Smaller than the client asks for."""
MOVES = {("UNPUBLISHED", "PUBLISH"): "ACTIVE", ("ACTIVE", "PAUSE"): "PAUSED", ("PAUSED", "START"): "ACTIVE"}


class Prolific:
    def __init__(self):
        self.studies, self.submissions, self.bulks = {}, {}, {}
        self.faults = {}
        """By the last part of a POST's path, for one request: a status, or `lost` to act and hang up."""
        self.lock = threading.Lock()

    def submit(self, participant, status="AWAITING REVIEW", code=None):
        id = f"5{len(self.submissions):023x}"
        found = {"id": id, "participant_id": participant, "status": status, "study_code": code}
        self.submissions[id] = found | {"bonus_payments": []}
        return self.submissions[id]

    def bonuses(self):
        return {
            s["participant_id"]: s["bonus_payments"] for s in self.submissions.values() if s["bonus_payments"]
        }

    def answer(self, method, path, query, body):
        def page(found):
            return 200, {"results": list(found.values())[int(query["offset"]) :][:PAGE]}

        match method, *path:
            case "GET", "users", "me":
                return 200, {"id": "researcher"}
            case "GET", "studies":
                return page(self.studies)
            case "POST", "studies":
                id = f"6{len(self.studies):023x}"
                self.studies[id] = {"id": id, "status": "UNPUBLISHED", "currency_code": "GBP"}
                return 201, self.answer("PATCH", ["studies", id], query, body)[1]
            case "GET" | "PATCH", "studies", id if id in self.studies:
                (study := self.studies[id]).update(body or {})
                return 200, study | {"total_cost": study["reward"] * study["total_available_places"] * 4 / 3}
            case "POST", "studies", id, "transition" if (
                move := (self.studies[id]["status"], body["action"])
            ) in MOVES:
                self.studies[id]["status"] = MOVES[move]
                return 200, self.studies[id]
            case "GET", "studies", _, "submissions":
                return page(self.submissions)
            case "POST", "submissions", "bulk-approve":
                for id in body["submission_ids"]:
                    self.submissions[id]["status"] = "APPROVED"
                return 200, "The request to bulk approve has been made successfully."
            case "POST", "submissions", "bonus-payments":
                lines = [line.split(",") for line in body["csv_bonuses"].splitlines()]
                if len(lines) > 200 or any(id not in self.submissions for id, _ in lines):
                    return 400, {"error": {"detail": "Bad list"}}
                self.bulks[id := f"7{len(self.bulks):023x}"] = [
                    (who, int(Decimal(n) * 100)) for who, n in lines
                ]
                amount = sum(cents for _, cents in self.bulks[id])
                return 201, {"id": id, "amount": amount, "total_amount": amount * 4 / 3}
            case "POST", "bulk-bonus-payments", id, "pay":
                for who, cents in self.bulks[id]:
                    self.submissions[who]["bonus_payments"].append(cents)
                return 202, "Accepted"
        return 404, {"error": {"detail": "Not found"}}


@contextmanager
def mock_prolific(monkeypatch):
    """Serve a `Prolific`, and point this process and its children at it."""
    prolific = Prolific()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("content-length", 0)))
            path = url.path.removeprefix("/api/v1/").split("/")[:-1]
            with prolific.lock:
                fault = prolific.faults.pop(path[-1], None) if self.command == "POST" else None
                if self.headers["authorization"] != f"Token {TOKEN}":
                    status, said = 401, {}
                elif isinstance(fault, int):
                    status, said = fault, {"error": {"detail": f"Failed for {self.headers['authorization']}"}}
                else:
                    query = dict(parse_qsl(url.query))
                    status, said = prolific.answer(self.command, path, query, json.loads(body or "null"))
                text = json.dumps(said).encode()
            if fault != "lost":
                self.send_response(status)
                self.end_headers()
                self.wfile.write(text)

        do_GET = do_POST = do_PATCH = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("GIVE_PROLIFIC_URL", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield prolific
        finally:
            server.shutdown()
