"""Runs the examples of docs/backend.md, in order, against a real server.

A `sh` block must succeed. A `python` block must print the `text` block that follows it, or nothing if none does.
Debian has no grpcurl, so the JSON of a `console` block goes through the stubs that the examples have made.
"""

import contextlib
import io
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import grpc
from google.protobuf import json_format
from harness import FOOTFALL, ROOT, connect, serving

BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", (ROOT / "docs/backend.md").read_text(), re.MULTILINE | re.DOTALL)


def declared_methods():
    return {f"/footfall.v1.{service}/{method}"
            for proto in (ROOT / "proto").rglob("*.proto")
            for service, body in re.findall(r"^service (\w+) {(.*?)^}", proto.read_text(), re.MULTILINE | re.DOTALL)
            for method in re.findall(r"^\s*rpc (\w+)", body, re.MULTILINE)}


class Calls(grpc.UnaryUnaryClientInterceptor, grpc.UnaryStreamClientInterceptor, grpc.StreamUnaryClientInterceptor,
            grpc.StreamStreamClientInterceptor):
    def __init__(self):
        self.methods = set()

    def note(self, proceed, details, request):
        self.methods.add(details.method)
        return proceed(details, request)

    intercept_unary_unary = intercept_unary_stream = intercept_stream_unary = intercept_stream_stream = note


class Manual(unittest.TestCase):
    def test_the_examples_print_what_they_say_and_call_every_method(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "proto").symlink_to(ROOT / "proto")
        self.enterContext(contextlib.chdir(folder))
        server = self.enterContext(serving("mannequin"))
        calls = Calls()
        channel = grpc.intercept_channel(self.enterContext(connect(server.grpc)), calls)
        self.enterContext(mock.patch("grpc.insecure_channel", {"127.0.0.1:7470": channel}.__getitem__))

        # The examples get only the stubs that they generate.
        self.enterContext(mock.patch("sys.path", [str(folder), *(path for path in sys.path if "generated" not in path)]))
        for name in [name for name in sys.modules if name.split(".")[0] == "footfall"]:
            del sys.modules[name]

        path = f"{Path(FOOTFALL).parent}:{os.environ['PATH']}"
        session = {}
        for (language, code), (next_language, output) in zip(BLOCKS, [*BLOCKS[1:], ("", "")]):
            if language == "sh":
                subprocess.run(["sh", "-ec", code], check=True, env={**os.environ, "PATH": path})
            elif language == "console":
                request, method = re.fullmatch(r"\$ grpcurl .*'(.*)'.* footfall.v1.Backend/(\w+)\n", code, re.DOTALL).groups()
                getattr(session["backend"], method)(json_format.Parse(request, getattr(session["pb"], method + "Request")()))
            elif language == "python":
                with contextlib.redirect_stdout(io.StringIO()) as printed:
                    exec(code, session)
                self.assertEqual(printed.getvalue(), output if next_language == "text" else "", code)

        self.assertEqual(calls.methods, declared_methods())


if __name__ == "__main__":
    unittest.main()
