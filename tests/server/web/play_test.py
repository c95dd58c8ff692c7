"""Play streams over WebSocket."""

import ssl
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness
from browser import Ended, Player, Socket, fetch
from footfall.v1 import play_pb2
from harness import FOOTFALL, PATIENCE, serving, wait_for

# 4000 plus the gRPC status.
INVALID_ARGUMENT, DEADLINE_EXCEEDED, NOT_FOUND, PERMISSION_DENIED = 4003, 4004, 4005, 4007
FAILED_PRECONDITION, UNAVAILABLE, UNAUTHENTICATED = 4009, 4014, 4016
RESOURCE_EXHAUSTED = 4008
MAX_MESSAGE = 1 << 20


class Playing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(serving("--view-radius", 1000))

    def test_it_walks_in_the_same_room_as_a_grpc_player(self):
        with harness.connect(self.server.grpc) as channel, harness.Player(channel) as other, \
                Player(self.server, player="<b>Zoë</b>") as player:
            start = player.see().position.z
            player.hold(move_y=1)
            player.see(condition=lambda entity: entity.position.z > start + 1)
            player.see(other.entity)
            wait_for(lambda: any(entity.id == player.entity and entity.position.z > start + 1
                                 for entity in other.snapshots[-1].entities))
            names = {seen.entity: seen.player for snapshot in other.snapshots for seen in snapshot.appeared}
            self.assertEqual((names[player.entity], names[other.entity]), ("<b>Zoë</b>", ""))

    def test_closing_normally_leaves_and_any_other_end_is_a_drop(self):
        for name, end, resumed in (("leaves", lambda player: player.close(1000), False),
                                   ("reloads", lambda player: player.close(1001), True),
                                   ("is cut off", lambda player: player.tcp.close(), True)):
            with self.subTest(name), Player(self.server, spawns=[]) as watcher:
                with Player(self.server, player=name) as first:
                    watcher.see(first.entity)
                    end(first)
                if not resumed:
                    watcher.until(lambda snapshot: first.entity in snapshot.vanished)
                settled = watcher.snapshots[-1].tick + watcher.welcome.tick_rate
                watcher.until(lambda snapshot: snapshot.tick > settled)
                with Player(self.server, player=name) as second:
                    self.assertEqual((second.welcome.resumed, second.entity == first.entity), (resumed, resumed))

    def test_the_wrong_protocol_version_is_named(self):
        with Socket(self.server) as stream:
            code, reason = stream.join(protocol_version=99).ended()
        self.assertEqual(code, FAILED_PRECONDITION)
        self.assertRegex(reason, "version 99.*version 1")

    def test_a_long_reason_arrives_whole(self):
        for room in ("é" * 120, "a" + "é" * 120):  # In one of them, byte 123 is inside a character.
            with Socket(self.server) as stream:
                code, reason = stream.join(room=room).ended()
            self.assertEqual(code, NOT_FOUND)
            self.assertIn(room, reason)
            short = stream.protocol.close_rcvd.reason
            self.assertTrue(reason.startswith(short))
            self.assertIn(len(short.encode()), (122, 123))

    def test_text_and_garbage_are_refused(self):
        with Player(self.server) as player:
            player.protocol.send_text(b"{}")
            player.flush()
            code, reason = player.ended()
        self.assertEqual(code, INVALID_ARGUMENT)
        self.assertIn("binary", reason)
        with Socket(self.server) as stream:
            stream.send_bytes(b"\xff\xff\xff")
            self.assertEqual(stream.ended(), (INVALID_ARGUMENT, "the message is not a footfall.v1.ClientMessage"))

    def test_a_message_may_fill_the_limit_and_no_more(self):
        for size, code in ((MAX_MESSAGE, INVALID_ARGUMENT), (MAX_MESSAGE + 1, 1009)):
            with Socket(self.server) as stream:
                stream.send_bytes(b"\xff" * size)
                self.assertEqual(stream.ended()[0], code)

    def test_a_message_of_countless_empty_parts_is_refused_unparsed(self):
        inputs = b"\x1a\x00" * 40000
        unknown = b"\x7a\x00" * 40000
        inside_join = b"\x0a\x80\xf1\x04" + unknown  # Its length is 80,000.
        for message in (inputs, unknown, inside_join, inside_join[:-2], b"\x7b\x7c" * 40000):
            for kind in (Socket, Player):
                with kind(self.server) as stream:
                    stream.send_bytes(message)
                    code, reason = stream.ended()
                self.assertEqual(code, RESOURCE_EXHAUSTED)
                self.assertIn("over 36864 messages", reason)

    def test_the_largest_joins_are_all_read(self):
        spawns = [{"character": "nobody"}] * 16384
        with Socket(self.server) as first, Socket(self.server) as second:
            for stream in [each.join(spawns=spawns) for each in (first, second)]:
                self.assertEqual(stream.ended()[0], NOT_FOUND)

    def test_it_drives_only_its_own_entity_and_sets_no_parameter(self):
        with Player(self.server) as victim, Player(self.server) as player:
            player.send(inputs=[{"entity": victim.entity, "sequence": 1}])
            self.assertEqual(player.ended()[0], PERMISSION_DENIED)
            self.assertFalse(victim.welcome.may_set_parameters)
            victim.send(parameters=[{"entity": victim.entity, "value": 1}])
            self.assertEqual(victim.ended()[0], PERMISSION_DENIED)

    def test_a_burst_beyond_the_inbox_is_all_read(self):
        with Player(self.server) as player:
            for _ in range(1000):
                player.hold()
            player.until(lambda snapshot: snapshot.applied_inputs[0] == 1000)

    def test_a_stalled_reader_is_sent_half_a_second_and_then_dropped(self):
        with Socket(self.server) as silent, Player(self.server) as stalled, Player(self.server) as other:
            other.see(stalled.entity)
            other.until(lambda snapshot: stalled.entity in snapshot.vanished)
            ticks = []
            with self.assertRaises(Ended):
                while True:
                    ticks.append(stalled.receive().snapshot.tick)
            self.assertEqual(len(ticks), stalled.welcome.tick_rate / 2)
            self.assertEqual(stalled.ended()[0], DEADLINE_EXCEEDED)
            self.assertEqual(silent.ended(), (DEADLINE_EXCEEDED, "no join came within 5 s"))

    def test_an_inspected_entity_comes_with_its_recipe_while_it_is_in_view(self):
        join = {"pose": play_pb2.POSE_MODE_JOINTS, "encoding": play_pb2.ENCODING_PACKED}
        with Player(self.server) as other, Player(self.server, **join) as player, \
                Player(self.server, view=play_pb2.VIEW_OWN) as blind:
            player.send(inspect=other.entity)
            seen = player.until(lambda snapshot: snapshot.HasField("inspected") and snapshot.inspected)
            self.assertEqual(seen.id, other.entity)
            self.assertEqual([player.character.clips[entry.clip].name for entry in seen.entries][0], "Idle")
            player.send(inspect=0)
            player.until(lambda snapshot: not snapshot.HasField("inspected"))

            blind.send(inspect=other.entity)
            blind.hold()
            blind.until(lambda snapshot: snapshot.applied_inputs[0] == 1)
            self.assertFalse(any(snapshot.HasField("inspected") for snapshot in blind.snapshots))


class Stopping(unittest.TestCase):
    def test_players_are_told_and_none_can_hold_it_up(self):
        with serving() as server, Player(server) as player, Player(server), Socket(server) as waiting:
            server.terminate()
            for stream in (player, waiting):
                self.assertEqual(stream.ended(), (UNAVAILABLE, "the server is shutting down"))
            self.assertEqual(server.wait(PATIENCE), 0)


class Guarded(unittest.TestCase):
    """A server with keys and TLS."""

    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.keys, certificate, key = folder / "keys", folder / "certificate.pem", folder / "key.pem"
        cls.keys.write_text(f"HS256 test {'k' * 43}\n")
        cls.keys.chmod(0o600)
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1", "-days", "1",
                        "-keyout", key, "-out", certificate], check=True, capture_output=True)
        cls.tls = ssl.create_default_context(cafile=certificate)
        cls.server = cls.enterClassContext(serving("--key-file", cls.keys, "--tls-cert", certificate, "--tls-key", key))

    def token(self, room):
        return subprocess.run([FOOTFALL, "token", "--key-file", self.keys, "--player", "ada", "--room", room],
                              check=True, capture_output=True, text=True).stdout.strip()

    def test_a_token_opens_the_room_and_its_bundles(self):
        token = self.token("main")
        with Player(self.server, tls=self.tls, token=token) as player:
            self.assertEqual(player.until(lambda snapshot: snapshot.appeared)[0].player, "ada")
            self.assertEqual(player.close(1000)[0], 1000)
        for route, found in (("bundles", 200), ("models", 204)):
            path = f"/{route}/{player.character.bundle_hash:016x}"
            for authorization, status in ((f"bearer  {token}", found), ("", 401), (f"Bearer {token[:-4]}AAAA", 401),
                                          (f"Bearer {self.token('other')}", 404)):
                self.assertEqual(fetch(self.server, path, tls=self.tls, Authorization=authorization).status, status)
            self.assertEqual(fetch(self.server, f"{path}?token={token}", tls=self.tls).status, 401)
        self.assertNotIn(token, self.server.log())

    def test_a_join_needs_a_good_token(self):
        for join, code in (({}, UNAUTHENTICATED), ({"token": self.token("main")[:-4] + "AAAA"}, UNAUTHENTICATED),
                           ({"token": self.token("other"), "room": "main"}, PERMISSION_DENIED)):
            with Socket(self.server, tls=self.tls) as stream:
                self.assertEqual(stream.join(**join).ended()[0], code)

    def test_it_speaks_only_tls_and_answers_to_any_name(self):
        self.assertRaises(ConnectionError, fetch, self.server, "/healthz")
        self.assertEqual(fetch(self.server, "/healthz", tls=self.tls, Host="game.example").body, b"ok\n")
        for scheme, status in (("https", 101), ("http", 403)):
            with Socket(self.server, f"{scheme}://{self.server.http}", self.tls) as stream:
                self.assertEqual(stream.status, status)


if __name__ == "__main__":
    unittest.main()
