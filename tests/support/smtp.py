"""A mail server that keeps what it is sent."""

import asyncio
import email
import email.policy
from contextlib import asynccontextmanager, suppress


class MailServer:
    """While `down`, it hangs up. It knows no `nobody@`. With a `tls` context it offers STARTTLS."""

    def __init__(self, tls):
        self.tls, self.down, self.port = tls, False, None
        self.calls, self.commands, self.messages = 0, [], []

    def to(self, address):
        return [message for recipients, message in self.messages if recipients == [address]]

    async def serve(self, reader, writer):
        self.calls += 1
        with suppress(OSError):
            if not self.down:
                await self._talk(reader, writer)
        writer.close()

    async def _talk(self, reader, writer):
        writer.write(b"220 mock\r\n")
        recipients = []
        while line := (await reader.readline()).decode().strip():
            self.commands.append(line)
            verb, reply = line.split()[0].upper(), "250 OK"
            if verb == "EHLO":
                reply = "250-mock\r\n" + "250-STARTTLS\r\n" * bool(self.tls) + "250 AUTH PLAIN"
            elif verb == "STARTTLS":
                writer.write(b"220 go on\r\n")
                await writer.start_tls(self.tls)
                continue
            elif verb == "AUTH":
                reply = "235 welcome"
            elif verb == "RCPT" and "<nobody@" in line:
                reply = "550 no such user"
            elif verb == "RCPT":
                recipients.append(line.partition("<")[2].rstrip(">"))
            elif verb == "DATA":
                writer.write(b"354 go on\r\n")
                data = (await reader.readuntil(b"\r\n.\r\n"))[:-3].replace(b"\r\n", b"\n")
                self.messages.append(
                    (recipients, email.message_from_bytes(data, policy=email.policy.default))
                )
            writer.write(f"{reply}\r\n".encode())


@asynccontextmanager
async def mail_server(*, starttls=None, tls=None):
    mail = MailServer(starttls)
    async with await asyncio.start_server(mail.serve, "127.0.0.1", 0, ssl=tls, limit=2**22) as server:
        mail.port = server.sockets[0].getsockname()[1]
        yield mail
