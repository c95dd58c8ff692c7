"""Tokens and the backend secret, over real connections to a real server."""

import secrets
import subprocess
import time
import unittest
import urllib.error
import urllib.request

import grpc
from fixture import WithSecrets, encode, manual_block, sign
from footfall.v1 import backend_pb2, backend_pb2_grpc, play_pb2, play_pb2_grpc
from harness import FOOTFALL, PATIENCE, Player, connect, footfall, wait_for

UNAUTHENTICATED, DENIED, NOT_FOUND = grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED, grpc.StatusCode.NOT_FOUND


class WithServer(WithSecrets):
    def join(self, token, **fields):
        return self.enterContext(Player(self.channel, token=token, **fields))

    def rooms(self, metadata, channel=None):
        stub = backend_pb2_grpc.BackendStub(channel or self.channel)
        return stub.ListRooms(backend_pb2.ListRoomsRequest(), metadata=metadata, timeout=PATIENCE).rooms

    def create_room(self, name, **fields):
        request = backend_pb2.CreateRoomRequest(name=name, **fields)
        return backend_pb2_grpc.BackendStub(self.channel).CreateRoom(request, metadata=self.as_backend, timeout=PATIENCE)

    def fetch(self, bundle, token):
        chunks = play_pb2_grpc.GameStub(self.channel).GetBundle(play_pb2.GetBundleRequest(hash=bundle, token=token), timeout=PATIENCE)
        return b"".join(chunk.data for chunk in chunks)

    def get(self, path, token=None):
        request = urllib.request.Request(f"http://{self.server.http}{path}", headers={"Authorization": f"Bearer {token}"} if token else {})
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()


class Tokens(WithServer):
    def setUp(self):
        super().setUp()
        self.serve(*self.secret_flags)

    def test_the_manuals_token_is_accepted_and_names_the_player(self):
        names = {}
        exec(manual_block("python", "join_token"), names)
        player = self.join(names["join_token"]("one", self.key, "Zoë <b>", "main"))
        self.assertEqual(player.welcome.room, "main")
        self.assertEqual([seen.player for seen in wait_for(lambda: player.snapshots)[0].appeared], ["Zoë <b>"])

    def test_an_expired_token_is_refused(self):
        self.refused(UNAUTHENTICATED, "has expired", self.join, self.token(exp=int(time.time()) - 11))

    def test_a_forged_token_is_refused(self):
        self.refused(UNAUTHENTICATED, "wrong signature", self.join, self.token(secret=secrets.token_hex(32)))
        self.refused(UNAUTHENTICATED, "wrong signature", self.join, self.token(secret=self.backend_secret))
        promoted = self.token(role="driver").rpartition(".")[0] + "." + self.token().rpartition(".")[2]
        self.refused(UNAUTHENTICATED, "wrong signature", self.join, promoted)

    def test_an_unsigned_token_is_refused(self):
        for alg, words in [("none", "not signed"), ("None", "not signed"), (None, "not signed"), ("HS256", "wrong signature")]:
            with self.subTest(alg=alg):
                self.refused(UNAUTHENTICATED, words, self.join, self.token({"alg": alg}).rpartition(".")[0] + ".")

    def test_a_token_for_another_room_is_refused(self):
        self.create_room("yard")
        self.refused(DENIED, "another room", self.join, self.token(room="yard"), room="main")
        self.assertEqual(self.join(self.token(room="yard")).welcome.room, "yard")

    def test_a_token_for_another_player_is_refused(self):
        self.refused(DENIED, "another player", self.join, self.token(), player="bob")

    def test_a_join_with_no_token_is_refused(self):
        self.refused(UNAUTHENTICATED, "is missing", self.join, "", player="ada")

    def test_each_fault_is_named(self):
        now, header = int(time.time()), {"alg": "HS256", "kid": "one"}
        for token, words in [
                (self.token(exp=None), "`exp`"), (self.token(exp=str(now + 60)), "`exp`"), (self.token(exp=True), "`exp`"),
                (self.token(exp=-1), "has expired"), (self.token(exp=now * 1000), "lasts too long"),
                (self.token(exp=2**64 - 1), "lasts too long"), (self.token(nbf=now + 300), "not valid yet"),
                (self.token(nbf="now"), "`nbf`"), (self.token(sub=None), "`sub`"), (self.token(sub=17), "`sub`"),
                (self.token(sub="a" * 257), "`sub`"), (self.token(room=""), "`room`"), (self.token(room=["main"]), "`room`"),
                (self.token(role=None), "`role`"), (self.token(role="admin"), "`role`"), (self.token(aud="shop"), "`aud`"),
                (self.token(aud=[]), "`aud`"), (self.token({"kid": None}), "`kid`"), (self.token({"kid": 1}), "`kid`"),
                (self.token({"kid": "two"}), "does not have"), (self.token({"alg": 256}), "HS256"),
                (self.token({"alg": "RS256"}), "HS256"), (self.token({"crit": ["b64"]}), "`crit`"),
                (sign({**header, "alg": "HS512"}, {}, self.key, "sha512"), "HS256"), (sign(header, [], self.key), "JSON objects"),
                (self.token(notes="a" * 4096), "4096 bytes"), (encode(b"[" * 3000) + "..", "JSON objects"), ("..", "JSON objects"),
                (self.token() + "\n", "not a JWT"), (self.token() + ".", "not a JWT"), ("é.é.é", "not a JWT")]:
            with self.subTest(words=words, token=token[:200]):
                self.refused(UNAUTHENTICATED, words, self.join, token)

    def test_what_other_libraries_add_is_accepted(self):
        now = time.time()
        for number, claims in enumerate([{"exp": now + 600.5}, {"iat": now, "nbf": now, "iss": "shop", "jti": "1", "team": {"red": 1}},
                                         {"aud": "footfall"}, {"aud": ["shop", "footfall"]}]):
            with self.subTest(claims=claims):
                self.assertTrue(self.join(self.token(sub=str(number), **claims)).entity)


class Roles(WithServer):
    def setUp(self):
        super().setUp()
        self.serve(*self.secret_flags)

    def test_each_role_has_its_number_of_entities(self):
        for role, allowed in [("player", {1}), ("spectator", {0}), ("driver", {0, 1, 3})]:
            for count in (0, 1, 3):
                with self.subTest(role=role, count=count):
                    token = self.token(sub=f"{role}{count}", role=role)
                    if count in allowed:
                        self.assertEqual(len(self.join(token, spawns=[{}] * count).welcome.entities), count)
                    else:
                        self.refused(DENIED, role, self.join, token, spawns=[{}] * count)

    def test_a_player_cannot_drive_another(self):
        ada, bob = self.join(self.token()), self.join(self.token(sub="bob"))
        wait_for(lambda: ada.snapshots and len(ada.snapshots[-1].entities) == 2)
        bob.send(inputs=[{"entity": ada.entity, "sequence": 1, "move_y": 1, "hold": True}])
        self.assertEqual(bob.ended()[0], DENIED)
        wait_for(lambda: any(bob.entity in snapshot.vanished for snapshot in ada.snapshots))
        self.assertEqual(ada.snapshots[-1].applied_inputs, [0])

    def test_a_player_does_not_inherit_a_drivers_entities(self):
        driver = self.join(self.token(role="driver"), spawns=[{}] * 3)
        with self.assertRaises(grpc.RpcError):
            self.join(self.token())
        self.assertEqual(driver.leave()[0], grpc.StatusCode.OK)

    def test_only_a_spectator_chooses_where_to_watch_from(self):
        far = {"x": 1000}
        player = self.join(self.token(), focus=far)
        spectator = self.join(self.token(role="spectator"), spawns=[], focus=far)
        self.assertEqual([entity.id for entity in wait_for(lambda: player.snapshots)[-1].entities], [player.entity])
        self.assertEqual(len(wait_for(lambda: spectator.snapshots)[-1].entities), 0)


class Privacy(WithServer):
    def setUp(self):
        super().setUp()
        self.serve(*self.secret_flags, "--no-room", "--verbose", "--record", self.folder / "recordings")
        self.yard, self.vault = self.create_room("yard"), self.create_room("vault", level="demo")

    def test_nothing_names_another_room(self):
        self.assertNotIn("vault", self.refused(NOT_FOUND, "", self.join, self.token(room="vaul")))
        answers = {self.refused(DENIED, "", self.join, self.token(room="yard"), room=room) for room in ("vault", "nowhere")}
        self.assertEqual(len(answers), 1)
        self.assertEqual(self.get("/status")[0], 200)
        for path in ("/", "/status", "/metrics", "/healthz", "/readyz"):
            self.assertNotIn(b"vault", self.get(path)[1])

    def test_a_token_fetches_only_its_own_rooms_bundles(self):
        level, own, other = self.vault.level_hash, self.token(room="vault"), self.token(room="yard")
        content = self.fetch(level, own)
        self.assertTrue(content)
        self.refused(NOT_FOUND, "no bundle", self.fetch, level, other)
        self.refused(UNAUTHENTICATED, "is missing", self.fetch, level, "")
        self.assertEqual(self.get(f"/bundles/{level:016x}", own), (200, content))
        self.assertEqual([self.get(f"/bundles/{level:016x}", token)[0] for token in (other, None)], [404, 401])

    def test_no_secret_or_token_is_logged_recorded_or_echoed(self):
        good, expired = self.token(room="yard"), self.token(exp=1)
        self.join(good).leave()
        said = [self.refused(UNAUTHENTICATED, "", self.join, token) for token in (expired, self.key, self.token({"kid": self.key}))]
        said += [self.refused(UNAUTHENTICATED, "", self.rooms, [("authorization", offered)])
                 for offered in (self.backend_secret, f"Bearer {self.key}", f"Bearer {good}")]
        self.write("keys.txt", f"HS256 {self.key} one\n")
        wait_for(lambda: "keys.txt:1" in self.server.log())
        self.server.terminate()
        self.server.wait(PATIENCE)
        recordings = [file.read_bytes().decode("latin-1") for file in (self.folder / "recordings").iterdir()]
        self.assertEqual(len(recordings), 2)
        self.assertIn("has expired", self.server.log())
        everything = "".join([*said, *recordings, self.server.log(), self.server.stdout.read()])
        for secret in (self.key, self.backend_secret, good.split(".")[2], expired.split(".")[2]):
            self.assertNotIn(secret[:16], everything)


class BackendSecret(WithServer):
    def test_a_players_token_is_refused_on_the_backend_service(self):
        self.serve(*self.secret_flags)
        for role in ("player", "driver"):
            self.refused(UNAUTHENTICATED, "a join token", self.rooms, [("authorization", f"Bearer {self.token(role=role)}")])
        self.assertEqual([room.name for room in self.rooms(self.as_backend)], ["main"])

    def test_every_method_needs_the_secret(self):
        self.serve(*self.secret_flags)
        for method in backend_pb2.DESCRIPTOR.services_by_name["Backend"].methods:
            with self.subTest(method=method.name):
                call = self.channel.stream_stream(f"/footfall.v1.Backend/{method.name}")
                self.refused(UNAUTHENTICATED, "Bearer SECRET", list, call(iter([b""]), timeout=PATIENCE))

    def test_only_the_whole_secret_will_do(self):
        self.serve("--backend-secret-file", self.backend_file)
        for offered in ("Bearer", f"Bearer {self.backend_secret[:-1]}", f"Bearer {self.backend_secret}0", f"Digest {self.backend_secret}"):
            self.refused(UNAUTHENTICATED, "", self.rooms, [("authorization", offered)])
        self.assertTrue(self.rooms([("authorization", f"bearer {self.backend_secret}")]))

    def test_with_no_secret_keys_or_the_open_flag_close_the_service(self):
        for flags in (["--key-file", self.key_file], ["--allow-anyone"]):
            self.serve(*flags)
            for metadata in ([], [("authorization", f"Bearer {self.key}")]):
                self.refused(DENIED, "is closed", self.rooms, metadata)

    def test_a_port_of_its_own_needs_the_secret_too(self):
        self.serve(*self.secret_flags, "--backend-listen", "127.0.0.1:0")
        with connect(self.server.stdout.readline().removeprefix("listening backend=").strip()) as own:
            self.refused(UNAUTHENTICATED, "", self.rooms, [], own)
            self.assertTrue(self.rooms(self.as_backend, own))
        self.refused(grpc.StatusCode.UNIMPLEMENTED, "", self.rooms, self.as_backend)

    def test_secrets_may_come_from_the_environment(self):
        self.serve(env={"FOOTFALL_KEYS": f"HS256 one {self.key}", "FOOTFALL_BACKEND_SECRET": self.backend_secret})
        self.refused(UNAUTHENTICATED, "", self.join, "")
        self.refused(UNAUTHENTICATED, "", self.rooms, [])
        self.join(self.token())
        self.assertEqual(self.rooms(self.as_backend)[0].name, "main")


class Rotation(WithServer):
    def change(self, name, text):
        before = self.server.log().count(name)
        self.write(name, text)
        wait_for(lambda: self.server.log().count(name) > before)

    def test_keys_come_and_go_with_no_restart(self):
        self.serve(*self.secret_flags)
        key = secrets.token_hex(32)
        old, new = self.token(), self.token({"kid": "two"}, key, sub="bob")
        self.refused(UNAUTHENTICATED, "does not have", self.join, new)
        self.change("keys.txt", f"HS256 one {self.key}\nHS256 two {key}\n")
        ada = self.join(old)
        self.join(new)
        self.change("keys.txt", f"HS256 two {key}\n")
        self.refused(UNAUTHENTICATED, "does not have", self.join, old)
        self.join(new)
        ada.hold(move_y=1)
        self.assertEqual(ada.leave()[0], grpc.StatusCode.OK)

    def test_a_spoilt_file_neither_opens_nor_closes_the_server(self):
        self.serve(*self.secret_flags)
        for text in ("", "HS256 one short\n"):
            self.change("keys.txt", text)
            self.refused(UNAUTHENTICATED, "is missing", self.join, "")
            self.join(self.token())

    def test_the_backend_secret_rotates(self):
        self.serve(*self.secret_flags)
        secret = secrets.token_hex(32)
        self.change("backend.txt", f"{self.backend_secret}\n{secret}\n")
        self.assertTrue(self.rooms(self.as_backend))
        self.change("backend.txt", secret)
        self.refused(UNAUTHENTICATED, "", self.rooms, self.as_backend)
        self.assertTrue(self.rooms([("authorization", f"Bearer {secret}")]))

    def test_a_key_does_not_become_a_backend_secret_by_rotation(self):
        self.serve(*self.secret_flags)
        self.change("backend.txt", f"{self.backend_secret}\n{self.key}\n")
        self.refused(UNAUTHENTICATED, "a key will not do", self.rooms, [("authorization", f"Bearer {self.key}")])
        self.assertTrue(self.rooms(self.as_backend))


class Grace(WithServer):
    def await_census(self, streams, entities):
        wait_for(lambda: [(room.streams, room.entities) for room in self.rooms(self.as_backend)] == [(streams, entities)])

    def first_stay(self, grace=600):
        self.serve(*self.secret_flags, "--grace", grace)
        player = self.join(self.token())
        self.await_census(1, 1)
        return player

    def assert_resumes(self, player):
        self.await_census(0, 1)
        again = self.join(self.token())
        self.assertEqual((again.welcome.resumed, again.entity), (True, player.entity))
        return again

    def assert_starts_afresh(self, player):
        self.await_census(0, 0)
        again = self.join(self.token())
        self.assertFalse(again.welcome.resumed)
        self.assertNotEqual(again.entity, player.entity)

    def test_a_dropped_player_gets_their_character_back_where_it_was(self):
        player = self.first_stay()
        player.hold(move_y=1)
        start = player.snapshots[0].entities[0].position.z
        wait_for(lambda: player.snapshots[-1].entities[0].position.z > start + 1)
        player.drop()
        again = self.assert_resumes(player)
        self.assertGreater(wait_for(lambda: again.snapshots)[0].entities[0].position.z, start + 1)
        again.hold(move_y=1)

    def test_silence_is_a_drop(self):
        player = self.first_stay()
        player.send = lambda **_: None
        self.assertEqual(player.ended()[0], grpc.StatusCode.DEADLINE_EXCEEDED)
        self.assert_resumes(player)

    def test_a_player_who_leaves_starts_afresh(self):
        player = self.first_stay()
        player.leave()
        self.assert_starts_afresh(player)

    def test_a_player_who_is_late_starts_afresh(self):
        player = self.first_stay(grace=0.5)
        player.drop()
        self.assert_starts_afresh(player)

    def test_another_player_does_not_get_it(self):
        self.first_stay().drop()
        self.assertFalse(self.join(self.token(sub="bob")).welcome.resumed)
        self.await_census(1, 2)

    def test_one_token_never_yields_two_characters(self):
        first = self.first_stay()
        self.assertEqual(self.join(self.token()).entity, first.entity)
        self.assertEqual(first.ended()[0], grpc.StatusCode.ABORTED)

    def test_bots_that_finish_leave_and_bots_that_are_killed_drop(self):
        self.serve(*self.secret_flags, "--grace", 600)
        bots = ["bots", "--server", self.server.grpc, "--key-file", self.key_file, "--players", "3", "--seconds"]
        self.assertEqual(footfall(*bots, 0.2).returncode, 0)
        self.await_census(0, 0)
        with subprocess.Popen([FOOTFALL, *bots, "120"], stderr=subprocess.DEVNULL) as doomed:
            try:
                self.await_census(3, 3)
            finally:
                doomed.kill()
        self.await_census(0, 3)


if __name__ == "__main__":
    unittest.main()
