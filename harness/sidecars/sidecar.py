"""What the scripts here share. Each runs throwaway servers on loopback, prints a URL, obeys lines such
as `stop NAME` and `start NAME`, and stops when standard input closes."""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, command: list[str], is_ready: Callable[[], bool], stop_signal: int = signal.SIGKILL, **options: object):
        self.command, self.is_ready, self.stop_signal, self.options = command, is_ready, stop_signal, options
        self.process: subprocess.Popen | None = None

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(self.command, stdin=quiet, stdout=quiet, stderr=quiet, **self.options)
        while not self.is_ready():
            if self.process.poll() is not None:
                sys.exit(f"{self.command} did not start")
            time.sleep(0.05)

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()


def run(url: str, servers: dict[str, Server]) -> None:
    try:
        for server in servers.values():
            server.start()
        print(url, flush=True)
        for line in sys.stdin:
            verb, name = line.split()
            getattr(servers[name], verb)()
            print("done", flush=True)
    finally:
        for server in servers.values():
            server.stop()
