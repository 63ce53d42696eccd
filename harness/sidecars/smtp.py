"""Runs a real SMTP server on loopback: prints its URL, and stops when standard input closes.

Each mail is parsed as a mail client would, and added to FOLDER/inbox as a line of JSON. It refuses `gone@…`
for good, and `busy@…` for now, for as long as FOLDER/busy exists. While FOLDER/locked exists,
it asks everyone to log in.
"""

import asyncio
import email
import email.policy
import json
import sys
from pathlib import Path

from aiosmtpd.smtp import SMTP, Envelope

FOLDER = Path(sys.argv[1])


class Inbox:
    async def handle_RCPT(self, _server: SMTP, _session: object, envelope: Envelope, to: str, _options: list[str]) -> str:
        if (FOLDER / "locked").exists():
            return "530 Authentication required"
        if to.startswith("gone@"):
            return "550 No such user"
        if to.startswith("busy@") and (FOLDER / "busy").exists():
            return "451 Try later"
        envelope.rcpt_tos.append(to)
        return "250 OK"

    async def handle_DATA(self, _server: SMTP, _session: object, envelope: Envelope) -> str:
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail = {name.lower(): str(value) for name, value in message.items()}
        for kind in ("plain", "html"):
            if part := message.get_body((kind,)):
                mail[kind] = part.get_content()
        with (FOLDER / "inbox").open("a") as inbox:
            inbox.write(json.dumps({**mail, "to": " ".join(envelope.rcpt_tos)}) + "\n")
        return "250 OK"


async def main() -> None:
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(Inbox(), hostname="localhost"), "127.0.0.1", 0)
    print(f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.to_thread(sys.stdin.read)


asyncio.run(main())
