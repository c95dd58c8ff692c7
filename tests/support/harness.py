"""A real server and real players, for tests on generated stubs. FOOTFALL names the program."""

import contextlib
import os
import queue
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import grpc
from footfall.v1 import play_pb2, play_pb2_grpc

FOOTFALL = os.environ["FOOTFALL"]
ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60  # Seconds. Only a test that fails waits so long.
SANITIZED = b"__asan_init" in Path(FOOTFALL).read_bytes()  # It then takes several times the memory.


def footfall(*arguments, stdin=None, env=None):
    return subprocess.run([FOOTFALL, *map(str, arguments)], input=stdin, capture_output=True, text=True,
                          timeout=2 * PATIENCE, env={**os.environ, **(env or {})})


def start(*arguments):
    return subprocess.Popen([FOOTFALL, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def memory(process, field="VmRSS"):
    """Bytes. VmHWM is the most that it has ever held."""
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


def wait_for(condition):
    """The first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def connect(address, *options):
    """A connection of its own, through no proxy."""
    return grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1), *options])


@contextlib.contextmanager
def serving(*arguments, env=None, program=(FOOTFALL, "serve")):
    """The process of `footfall serve`, with .grpc and .http for its addresses, and .log() for its stderr."""
    command = [*program, *map(str, arguments)]
    if "--listen" not in command and "--config" not in command:
        command += ["--listen", "127.0.0.1:0"]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True,
            env={**os.environ, **(env or {})}) as server:
        try:
            server.log = lambda: Path(log.name).read_text()
            listening = re.fullmatch(r"listening grpc=(\S+) http=(\S+)\n", server.stdout.readline())
            assert listening, server.log()
            server.grpc, server.http = listening.groups()
            yield server
            server.terminate()
            assert server.wait(PATIENCE) == 0, server.log()
        finally:
            server.kill()


class Player:
    """A Play stream that acknowledges its snapshots. Keywords are fields of Join. A refusal raises grpc.RpcError."""

    def __init__(self, channel, spawns=({},), **join):
        self.snapshots = []
        self._sequence = 0
        self._outbox = queue.SimpleQueue()
        self.send(join=play_pb2.Join(protocol_version=1, spawns=spawns, **join))
        self._call = play_pb2_grpc.GameStub(channel).Play(iter(self._outbox.get, None))
        try:
            self.welcome = next(self._call).welcome
        except grpc.RpcError:
            self._outbox.put(None)
            raise
        self.entity = next(iter(self.welcome.entities), 0)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leave()

    def _read(self):
        with contextlib.suppress(grpc.RpcError):
            for message in self._call:
                self.snapshots.append(message.snapshot)
                self.send(acknowledged_tick=message.snapshot.tick)
        self._outbox.put(None)

    def send(self, **message):
        self._outbox.put(play_pb2.ClientMessage(**message))

    def hold(self, *buttons, **fields):
        """Holds these buttons of the room's first character, and these fields of PlayerInput, until the next call."""
        names = list(self.welcome.characters[0].buttons)
        self._sequence += 1
        self.send(inputs=[{"entity": self.entity, "sequence": self._sequence, "hold": True,
                           "buttons": sum(1 << names.index(button) for button in buttons), **fields}])
        wait_for(lambda: self.snapshots and self.snapshots[-1].applied_inputs[0] >= self._sequence)

    def press(self, button, **fields):
        self.hold(button, **fields)
        self.hold(**fields)

    def ended(self):
        """Waits for the end of the stream, and gives its status code and message."""
        self._reader.join(PATIENCE)
        assert not self._reader.is_alive(), "the stream did not end"
        return self._call.code(), self._call.details()

    def leave(self):
        self._outbox.put(None)
        return self.ended()

    def drop(self):
        self._call.cancel()
        self.ended()
