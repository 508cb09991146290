import asyncio
import base64
import ssl
import subprocess

import pytest

from give_runtime import smtp
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from tests.support.smtp import mail_server

MESSAGE = smtp.compose("give@example.org", "team@example.org", "Hello", "Grüße\n")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smtp")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    names = ["-subj", "/CN=mock", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *names], cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    return folder / "cert", context


@pytest.mark.parametrize(("scheme", "how"), [("smtps", "tls"), ("smtp+starttls", "starttls")])
async def test_a_password_goes_only_to_a_trusted_server(scheme, how, certificate, monkeypatch):
    file, context = certificate
    async with mail_server(**{how: context}) as mail:
        url = f"{scheme}://me%40here:p%2Fss@127.0.0.1:{mail.port}"
        with pytest.raises(ssl.SSLCertVerificationError):
            await asyncio.to_thread(smtp.send, url, MESSAGE)
        assert not any("AUTH" in command for command in mail.commands)
        monkeypatch.setenv("SSL_CERT_FILE", str(file))
        await asyncio.to_thread(smtp.send, url, MESSAGE)
    assert "AUTH PLAIN " + base64.b64encode(b"\0me@here\0p/ss").decode() in mail.commands
    assert [each.get_content().strip() for each in mail.to("team@example.org")] == ["Grüße"]


async def test_a_server_without_starttls_is_sent_nothing():
    async with mail_server() as mail:
        with pytest.raises(OSError, match="STARTTLS"):
            await asyncio.to_thread(smtp.send, f"smtp+starttls://me:pw@127.0.0.1:{mail.port}", MESSAGE)
    assert [command.split()[0] for command in mail.commands] == ["ehlo"]


@pytest.mark.parametrize(
    "text",
    ["", "a", "a@b", "a@b.org, c@d.org", "A <a@b.org>", "a@b.org\n", "a..b@c.org", "=?utf-8?q?x?=@b.org"],
)
def test_only_one_bare_address_is_an_address(text):
    assert smtp.is_address("o'neil+rte@cs.example.org") and not smtp.is_address(text)


@pytest.mark.parametrize(
    ("url", "sender", "cause"),
    [
        ("mail.example.org", "give@example.org", "not an address of the form"),
        ("smtps://me:secret@mail.example.org:port", "give@example.org", "not an address of the form"),
        ("smtp://me:secret@mail.example.org", "give@example.org", "unencrypted"),
        ("smtps://me:secret%C3%A9@mail.example.org", "give@example.org", "ASCII"),
        ("smtps://me:secret@mail.example.org", "", "GIVE_MAIL_FROM"),
    ],
)
def test_bad_settings_are_named_without_the_password(url, sender, cause, monkeypatch):
    monkeypatch.setenv("GIVE_SMTP_URL", url)
    monkeypatch.setenv("GIVE_MAIL_FROM", sender)
    with pytest.raises(UserError, match=cause) as caught:
        Settings.from_environment()
    assert "secret" not in str(caught.value)
