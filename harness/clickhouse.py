"""Runs a throwaway ClickHouse on loopback: prints its URL, and stops when standard input closes.

    clickhouse.py server    Debian's clickhouse-server, which has the real wire format
    clickhouse.py embedded  chdb, the makers' build of a current engine, behind a small HTTP front
"""

import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

CONFIG = """<yandex>
  <listen_host>127.0.0.1</listen_host><http_port>{port}</http_port>
  <path>{folder}/</path><mark_cache_size>5368709120</mark_cache_size>
  <logger><level>error</level><console>1</console></logger>
  <users_config>config.xml</users_config>
  <profiles><default/></profiles><quotas><default/></quotas>
  <users><default>
    <password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
  </default></users>
</yandex>"""


def serve_until_input_closes(port: int) -> None:
    print(f"http://127.0.0.1:{port}", flush=True)
    sys.stdin.read()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run_server(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = folder / "config.xml"
    config.write_text(CONFIG.format(port=port, folder=folder))
    program = shutil.which("clickhouse-server") or "/usr/sbin/clickhouse-server"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen([program, f"--config-file={config}"], cwd=folder, **quiet)
    try:
        while not is_listening(port):
            if server.poll() is not None:
                sys.exit("clickhouse-server did not start")
            time.sleep(0.05)
        serve_until_input_closes(port)
    finally:
        server.kill()
        server.wait()


def run_embedded(folder: Path) -> None:
    from chdb.session import Session

    session = Session(str(folder / "engine"))
    one_at_a_time = threading.Lock()

    def execute(options: dict[str, str], body: bytes) -> bytes:
        session.query(f"USE `{options.get('database', 'default')}`")
        if "query" not in options:
            return session.query(body.decode(), options.get("default_format", "TSV")).bytes()
        # An insert, with its rows in the body.
        rows = folder / "rows"
        rows.write_bytes(body)
        session.query(options["query"].replace(" FORMAT ", f" FROM INFILE '{rows}' FORMAT "))
        return b""

    class Front(BaseHTTPRequestHandler):
        def read_body(self) -> bytes:
            if "content-length" in self.headers:
                return self.rfile.read(int(self.headers["content-length"]))
            chunks = []
            while size := int(self.rfile.readline(), 16):
                chunks.append(self.rfile.read(size + 2)[:-2])
            self.rfile.readline()
            return b"".join(chunks)

        def do_POST(self) -> None:
            options, body = dict(parse_qsl(urlsplit(self.path).query)), self.read_body()
            try:
                with one_at_a_time:
                    status, answer = 200, execute(options, body)
            except RuntimeError as error:
                status, answer = 500, str(error).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, format: str, *args: object) -> None:
            pass

    front = ThreadingHTTPServer(("127.0.0.1", 0), Front)
    threading.Thread(target=front.serve_forever, daemon=True).start()
    serve_until_input_closes(front.server_port)
    session.close()


with tempfile.TemporaryDirectory(prefix="farol-clickhouse-") as scratch:
    {"server": run_server, "embedded": run_embedded}[sys.argv[1]](Path(scratch))
