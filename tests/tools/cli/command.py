"""Runs the footfall command, which FOOTFALL names."""

import contextlib
import os
import re
import subprocess

FOOTFALL = os.environ["FOOTFALL"]


def footfall(*arguments, stdin=None):
    return subprocess.run([FOOTFALL, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=120)


def start(*arguments):
    return subprocess.Popen([FOOTFALL, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@contextlib.contextmanager
def serving(*arguments):
    with start("serve", *arguments, "--listen", "127.0.0.1:0") as server:
        try:
            line = server.stdout.readline()
            server.grpc, server.http = re.fullmatch(r"listening grpc=(\S+) http=(\S+)\n", line).groups()
            yield server
        finally:
            server.kill()
