"""Plain-text mail, through the server that `GIVE_SMTP_URL` names."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
PATIENCE_SECONDS = 15

_ATOM = r"[A-Za-z0-9_+'=&#-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")


def is_address(text: str) -> bool:
    """Whether this is one bare address, which can stand in a header as it is."""
    return len(text) <= 254 and bool(_ADDRESS.fullmatch(text))


def compose(sender: str, recipient: str, subject: str, text: str) -> EmailMessage:
    """Put no user's text into `subject`: mail programs decode `=?…?=` there."""
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    message["From"], message["To"], message["Subject"] = sender, recipient, subject
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text)
    return message


def send(url: str, message: EmailMessage) -> None:
    """Blocks until the server has taken the message. It fails with an `OSError` or a `ValueError`."""
    parts = urlsplit(url)
    host, port = parts.hostname or "", parts.port or PORTS[parts.scheme]
    server = (
        smtplib.SMTP_SSL(host, port, timeout=PATIENCE_SECONDS, context=ssl.create_default_context())
        if parts.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=PATIENCE_SECONDS)
    )
    with closing(server):
        if parts.scheme == "smtp+starttls":
            server.starttls(context=ssl.create_default_context())
        if parts.username:
            server.login(unquote(parts.username), unquote(parts.password or ""))
        server.send_message(message)
        with suppress(OSError):
            server.quit()


def is_final(error: Exception) -> bool:
    """Whether the server has refused the recipient for good."""
    refused = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return any(code >= 500 for code, _ in refused)
