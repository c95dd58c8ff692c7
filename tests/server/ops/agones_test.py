"""A server beside a mock of Agones's sidecar, which may start late or fail."""

import http.server
import json
import threading
import time
import unittest

import grpc
from browser import fetch
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from harness import PATIENCE, Player, connect, footfall, serving, wait_for
from slow_server import FOR_EVER, slow_server


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        sidecar = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        counter = self.path.removeprefix("/v1beta1/counters/")
        is_counter = self.command == "PATCH" and counter in sidecar.counters and list(body) == ["count"]
        is_state = self.command == "POST" and self.path in ("/ready", "/health", "/shutdown") and body == {}
        sidecar.tried.append(self.path)
        if sidecar.fault == "silence":
            time.sleep(1.5)
            return
        status = sidecar.fault or (200 if (is_counter or is_state) and self.headers["Content-Type"] == "application/json" else 404)
        if status == 200:
            sidecar.taken.append(self.path)
            if is_counter:
                sidecar.counters[counter] = int(body["count"])
        self.send_response(status)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")

    do_POST = do_PATCH = answer

    def log_message(self, *_):
        pass


class Sidecar(http.server.ThreadingHTTPServer):
    """It has its port from the start, and refuses connections until `start`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.env = {"AGONES_SDK_HTTP_PORT": str(self.server_address[1])}
        self.counters = {"players": None, "rooms": None}
        self.tried, self.taken = [], []
        self.fault = None
        self.started = False

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, daemon=True).start()
        self.started = True

    def __exit__(self, *_):
        if self.started:
            self.shutdown()
        self.server_close()

    def await_health(self, count=2):
        wanted = self.tried.count("/health") + count
        wait_for(lambda: self.tried.count("/health") >= wanted)


class Agones(unittest.TestCase):
    def setUp(self):
        self.sidecar = self.enterContext(Sidecar())

    def serve(self):
        self.server = self.enterContext(serving("--no-room", env=self.sidecar.env))
        self.channel = self.enterContext(connect(self.server.grpc))
        self.backend = backend_pb2_grpc.BackendStub(self.channel)

    def test_a_match_from_ready_to_shutdown(self):
        self.sidecar.start()
        self.serve()
        wait_for(lambda: "/ready" in self.sidecar.taken and self.sidecar.counters == {"players": 0, "rooms": 0})
        for name in ("one", "two"):
            self.backend.CreateRoom(pb.CreateRoomRequest(name=name))
        with Player(self.channel, room="one"), Player(self.channel, room="two"), Player(self.channel, spawns=[], room="two"):
            wait_for(lambda: self.sidecar.counters == {"players": 2, "rooms": 2})
        self.backend.CloseRoom(pb.CloseRoomRequest(room="one"))
        wait_for(lambda: self.sidecar.counters == {"players": 0, "rooms": 1})
        self.sidecar.await_health()
        self.assertNotIn("/shutdown", self.sidecar.tried)

        self.backend.CloseRoom(pb.CloseRoomRequest(room="two"))
        late = self.backend.CreateRoom.future(pb.CreateRoomRequest(name="three"))
        self.assertEqual(late.code(), grpc.StatusCode.UNAVAILABLE)
        wait_for(lambda: "/shutdown" in self.sidecar.taken)
        self.sidecar.await_health()
        self.assertEqual(fetch(self.server, "/readyz").status, 503)
        self.assertIsNone(self.server.poll())
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), 0)
        self.assertEqual([self.sidecar.tried.count(path) for path in ("/ready", "/shutdown")], [1, 1])

    def test_a_sidecar_that_starts_late_and_fails_is_told_everything_in_the_end(self):
        self.serve()
        wait_for(lambda: "did not take POST /ready" in self.server.log())
        self.sidecar.fault = 500
        self.sidecar.start()
        self.sidecar.await_health()
        self.sidecar.fault = None
        wait_for(lambda: "/ready" in self.sidecar.taken)

        self.sidecar.fault = "silence"
        self.backend.CreateRoom(pb.CreateRoomRequest(name="match"))
        with Player(self.channel, room="match") as player:
            self.sidecar.await_health()
            player.hold()
            self.sidecar.fault = None
            wait_for(lambda: self.sidecar.counters == {"players": 1, "rooms": 1})

        self.sidecar.fault = 503
        self.backend.CloseRoom(pb.CloseRoomRequest(room="match"))
        wait_for(lambda: self.sidecar.tried.count("/shutdown") > 1)
        self.sidecar.fault = None
        wait_for(lambda: "/shutdown" in self.sidecar.taken)
        self.assertEqual(self.server.log().count("did not take POST /ready"), 1)

    def test_a_server_that_is_in_use_never_says_ready_again(self):
        self.sidecar.fault = 500
        self.sidecar.start()
        self.serve()
        self.backend.CreateRoom(pb.CreateRoomRequest(name="match"))
        self.sidecar.await_health()
        self.sidecar.fault = None
        self.sidecar.await_health()
        self.assertNotIn("/ready", self.sidecar.taken)

    def test_a_fleet_with_no_counters_works_and_sigterm_releases_the_sidecar(self):
        self.sidecar.counters = {}
        self.sidecar.start()
        self.serve()
        wait_for(lambda: "/ready" in self.sidecar.taken and "counters/rooms" in self.server.log())
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), 0)
        self.assertEqual(self.sidecar.taken[-1], "/shutdown")

    def test_health_stops_with_the_tick(self):
        self.sidecar.start()
        with slow_server(self.sidecar.env) as server:
            self.sidecar.await_health()
            server.take(FOR_EVER)
            wait_for(lambda: fetch(server, "/healthz").status == 503)
            before = self.sidecar.tried.count("/health")
            time.sleep(2.5)  # Five would come in this time, and one may be on its way.
            self.assertLessEqual(self.sidecar.tried.count("/health"), before + 1)
            server.take(0)
            self.sidecar.await_health()

    def test_a_port_that_is_none_is_named(self):
        result = footfall("serve", "--check", env={"AGONES_SDK_HTTP_PORT": "70000"})
        self.assertEqual(result.returncode, 1)
        self.assertIn("AGONES_SDK_HTTP_PORT: '70000' is not a port", result.stderr)


if __name__ == "__main__":
    unittest.main()
