"""Call a system that is an HTTP server, with limits on its address, its time and the size of its reply."""

from give._http.caller import REDIRECTS, UNHANDLED_REDIRECTS, Caller, CallError, Response, parse_url, shown
from give._http.health import Health
from give._http.policy import AddressPolicy
from give._http.probe import END_SECONDS, HEADERS, bad_status, excerpt, probe, text_of
from give._http.protocol import Check, ServerProtocol, Step, server_protocol

__all__ = [
    "END_SECONDS",
    "HEADERS",
    "REDIRECTS",
    "UNHANDLED_REDIRECTS",
    "AddressPolicy",
    "CallError",
    "Caller",
    "Check",
    "Health",
    "Response",
    "ServerProtocol",
    "Step",
    "bad_status",
    "excerpt",
    "parse_url",
    "probe",
    "server_protocol",
    "shown",
    "text_of",
]
