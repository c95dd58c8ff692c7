"""More connections than a server will take, or has descriptors for."""

import contextlib
import os
import resource
import socket
import struct
import unittest

import harness
from browser import Player, endpoint, fetch
from harness import PATIENCE, connect, serving, wait_for

MAX_CONNECTIONS = 8192


def descriptors(server):
    return len(os.listdir(f"/proc/{server.pid}/fd"))


@contextlib.contextmanager
def idle_connections(address, count):
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            tcp = stack.enter_context(socket.create_connection(address, PATIENCE))
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # So that no port lingers.
        yield


class Crowding(unittest.TestCase):
    def test_connections_past_the_cap_wait_their_turn(self):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if most < MAX_CONNECTIONS + 1000:
            self.skipTest("this process may not open so many files")
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        with serving() as server:
            before = descriptors(server)
            with idle_connections(endpoint(server), MAX_CONNECTIONS + 100), \
                    socket.create_connection(endpoint(server), PATIENCE) as last:
                last.sendall(b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
                for _ in range(20):
                    self.assertLessEqual(descriptors(server), before + MAX_CONNECTIONS + 10)
                self.assertRegex(last.makefile("rb").read(), b"^HTTP/1.1 200")  # Once the idle ones are cut.

    def test_both_ports_recover_from_having_no_descriptors(self):
        with serving() as server, Player(server) as player:
            limit = descriptors(server) + 10
            resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (limit, limit))
            host, port = server.grpc.rsplit(":", 1)
            with idle_connections((host, int(port)), 30):
                wait_for(lambda: "connections must wait" in server.log())
                with idle_connections(endpoint(server), 5):
                    player.hold()
                    player.until(lambda snapshot: snapshot.applied_inputs[0] == 1)
            self.assertEqual(fetch(server, "/healthz").body, b"ok\n")
            with connect(server.grpc) as channel, harness.Player(channel) as newcomer:
                self.assertTrue(newcomer.entity)


if __name__ == "__main__":
    unittest.main()
