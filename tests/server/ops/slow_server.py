"""Runs slow_server.cpp, which SLOW_SERVER names. Its room ticks at 10 Hz, and is hung after a second."""

import contextlib
import os

from harness import PATIENCE, serving

FOR_EVER = 10**9


@contextlib.contextmanager
def slow_server(env=None):
    """As `serving`, with .take(milliseconds) to set the length of its ticks."""
    with serving(program=[os.environ["SLOW_SERVER"]], env=env) as server:
        server.take = lambda milliseconds: print(milliseconds, file=server.stdin, flush=True)
        yield server
        server.stdin.close()
        server.wait(PATIENCE)
