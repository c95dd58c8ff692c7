"""The shared libraries, the examples and the C# binding, against the real program.

Usage: programs_test.py BUILD_FOLDER [CASE...]
"""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from footfall.v1 import backend_pb2, backend_pb2_grpc
from harness import FOOTFALL, PATIENCE, ROOT, connect, serving

BUILD = Path(sys.argv.pop(1))
LIBRARIES = BUILD / "client/c"
ENVIRONMENT = {**os.environ, "LD_LIBRARY_PATH": str(LIBRARIES)}


def run(*command):
    done = subprocess.run(list(map(str, command)), env=ENVIRONMENT, text=True, capture_output=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_walk(*command):
    with serving() as server:
        report = run(*command, server.grpc)
    places = re.findall(r"^at z (\S+), Hips at height (\S+), 1 in view$", report, re.MULTILINE)
    assert len(places) == 6, report
    assert float(places[-1][0]) > 3, report  # Three seconds or more, at 1.5 m/s.
    assert all(0.8 < float(height) < 1.1 for _, height in places), report


@contextlib.contextmanager
def relay_to(address):
    """Yields an address that leads to the other, and a function that cuts the connections made so far."""
    host, port = address.rsplit(":", 1)
    ends = []

    def copy(source, sink):
        with contextlib.suppress(OSError), source:
            while data := source.recv(65536):
                sink.sendall(data)

    def accept(listener):
        with contextlib.suppress(OSError):
            while True:
                pair = listener.accept()[0], socket.create_connection((host, int(port)))
                ends.extend(pair)
                for way in (pair, pair[::-1]):
                    threading.Thread(target=copy, args=way, daemon=True).start()

    def cut():
        for end in list(ends):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener,), daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}", cut
        cut()


class Native(unittest.TestCase):
    def test_the_examples_join_walk_and_read_a_pose(self):
        check_walk(BUILD / "examples/walk")
        check_walk(BUILD / "examples/walk_c")

    def test_each_library_exports_the_header_and_nothing_else(self):
        header = (ROOT / "client/c/include/footfall/footfall.h").read_text()
        declared = set(re.findall(r"\b(footfall_\w+)\(", header))
        for name in ("libfootfall.so", "libfootfall-core.so"):
            symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARIES / name).split()
            self.assertEqual({symbol.split("@")[0] for symbol in symbols} - {"FOOTFALL_0.1"}, declared)
            self.assertIn(f"soname: [{name}.0]", run("readelf", "--dynamic", LIBRARIES / name))

    def test_the_core_library_needs_no_grpc(self):
        self.assertIn("grpc", run("readelf", "--dynamic", LIBRARIES / "libfootfall.so"))
        self.assertNotIn("grpc", run("readelf", "--dynamic", LIBRARIES / "libfootfall-core.so"))


class CSharp(unittest.TestCase):
    TESTS = ("mono", BUILD / "csharp/tests.exe")

    def test_the_example_joins_walks_and_reads_a_pose(self):
        check_walk("mono", BUILD / "csharp/walk.exe")

    def test_plays(self):
        for case in ("space", "garbage", "errors", "hosted"):
            with self.subTest(case), serving() as server:
                print(run(*self.TESTS, case, server.grpc), end="")

    def test_sees_a_hit(self):
        with serving() as server, connect(server.grpc) as channel, subprocess.Popen(
                [*self.TESTS, "hit", server.grpc], env=ENVIRONMENT, text=True, stdout=subprocess.PIPE) as game:
            hit = {"hitbox": "Head", "point": {"x": 1, "y": 2, "z": 3}, "cause": "arrow", "blocked": True}
            backend_pb2_grpc.BackendStub(channel).Apply(backend_pb2.ApplyRequest(
                room="main", commands=[{"entity": int(game.stdout.readline()), "report_hit": hit}]))
            self.assertEqual(game.wait(2 * PATIENCE), 0)

    def test_resumes_after_its_connection_is_cut(self):
        with serving() as server, relay_to(server.grpc) as (address, cut), subprocess.Popen(
                [*self.TESTS, "resume", address], env=ENVIRONMENT, text=True, stdout=subprocess.PIPE) as game:
            game.stdout.readline()
            cut()
            self.assertEqual(game.wait(4 * PATIENCE), 0)

    def test_joins_with_tls_and_a_token(self):
        with tempfile.TemporaryDirectory() as folder:
            keys, certificate, key = (Path(folder, name) for name in ("keys.txt", "cert.pem", "key.pem"))
            run(FOOTFALL, "key", "-o", keys)
            token = run(FOOTFALL, "token", "--key-file", keys, "--player", "ann").strip()
            run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key)
            with serving("--key-file", keys, "--tls-cert", certificate, "--tls-key", key) as server:
                run(*self.TESTS, "secure", server.grpc, certificate, token)


if __name__ == "__main__":
    unittest.main()
