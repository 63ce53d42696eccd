"""Puts TLS in front of the server at URL: prints its own URL, and stops when standard input closes.

Its certificate, which is also its only authority, is FOLDER/certificate.pem.
"""

import asyncio
import contextlib
import ssl
import subprocess
import sys
from urllib.parse import urlsplit

UPSTREAM = urlsplit(sys.argv[1])
CERTIFICATE, KEY = (f"{sys.argv[2]}/{name}.pem" for name in ("certificate", "key"))


async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()


async def relay(client_reader: asyncio.StreamReader, client_writer: asyncio.StreamWriter) -> None:
    reader, writer = await asyncio.open_connection(UPSTREAM.hostname, UPSTREAM.port)
    await asyncio.gather(copy(client_reader, writer), copy(reader, client_writer))


def make_certificate() -> None:
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=farol -addext subjectAltName=IP:127.0.0.1"
    extra = ["-addext", "basicConstraints=CA:FALSE", "-keyout", KEY, "-out", CERTIFICATE]
    subprocess.run(request.split() + extra, check=True, capture_output=True)


async def main() -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(CERTIFICATE, KEY)
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    print(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.to_thread(sys.stdin.read)


make_certificate()
asyncio.run(main())
