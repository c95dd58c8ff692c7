"""Measures 200 bots alone, and then with 20 bad clients among them. docs/performance.md has the command."""

import json
import time

from bad_clients import misbehaving
from browser import metrics
from harness import memory, serving, start

SECONDS = 240  # The event log fills for the first minute.


def measure(bad):
    with serving() as server, start("bots", "--server", server.grpc, "--players", 200, "--ramp-up", 3,
                                    "--seconds", SECONDS, "--json") as bots, misbehaving(server, bad):
        samples = []
        for _ in range(4):
            time.sleep(SECONDS / 4)
            samples.append(f"{memory(server) / 1e6:.0f}")
        ended = sum(value for name, value in metrics(server).items() if name.startswith("footfall_disconnects"))
        report = json.loads(bots.communicate()[0])
    print(f"{bad} bad clients, whose streams ended {ended:.0f} times: the good got "
          f"{report['snapshots_received'] / report['snapshots_expected']:.2%} of their snapshots, "
          f"and {report['disconnects']} were lost; the server held {', '.join(samples)} MB")


if __name__ == "__main__":
    measure(0)
    measure(20)
