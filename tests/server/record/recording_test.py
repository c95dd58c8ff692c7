"""`serve --record` and `replay`, as their users run them."""

import json
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from footfall.v1 import backend_pb2, backend_pb2_grpc, commands_pb2
from harness import FOOTFALL, PATIENCE, ROOT, Player, connect, serving, wait_for

BOTS = 200
ROOMS = ("main", "second", "third")
POINT = {"x": 0.3, "y": 0.1, "z": -0.7}
TURN = {"x": 0, "y": 0.6, "z": 0, "w": 0.8}


def replay(file, *flags):
    return subprocess.run([FOOTFALL, "replay", file, *flags], capture_output=True, text=True, timeout=PATIENCE)


def records_of(data):
    """The contents of a whole file's records, read as the manual says."""
    assert data[:12] == b"\x89FFR\r\n\x1a\n" + struct.pack("<I", 1)
    check, at = 0, 0

    def checked(size):
        nonlocal check, at
        part = data[at:at + size]
        check = zlib.crc32(part, check)
        assert data[at + size:at + size + 4] == struct.pack("<I", check)
        at += size + 4
        return part

    checked(12)
    while at < len(data):
        yield zlib.decompress(checked(*struct.unpack("<I", checked(4))))


def file_of(records):
    data, check = b"", 0
    parts = [b"\x89FFR\r\n\x1a\n" + struct.pack("<I", 1)]
    for body in map(zlib.compress, records):
        parts += [struct.pack("<I", len(body)), body]
    for part in parts:
        check = zlib.crc32(part, check)
        data += part + struct.pack("<I", check)
    return data


def field(number, content):
    """A protobuf field of under 128 bytes."""
    return bytes([number << 3 | 2, len(content)]) + content


def every_command(victim, player):
    """One batch for a new entity, which leaves it playing, and one that spawns and removes another."""
    actions = [
        {"spawn": {}},
        {"match_target": {"position": POINT, "rotation": TURN, "joint": "LeftFoot", "end": 0.9}},
        {"teleport": {"position": POINT, "yaw": 33.3}},
        {"set_parameter": {"name": "TurnAngle", "value": 12.3}},
        {"set_trigger": {"name": "Jump"}},
        {"set_variable": {"name": "pace", "value": {"vector": {"x": 0.1, "y": 0.7}}}},
        {"set_layer_weight": {"layer": "UpperBody", "weight": 0.3}},
        {"set_speed": {"speed": 1.1}},
        {"clear_goal": {"chain": "ForeGrip"}},
        {"set_goal": {"chain": "ForeGrip", "position": POINT, "rotation": TURN, "hint": POINT}},
        {"set_override": {"name": "Tired"}},
        {"set_target": {"target": victim}},
        {"set_input": {"move_y": 0.7, "look": 21.5}},
        {"play": {"state": "Attack", "time": 0.1}},
        {"cross_fade": {"state": "Draw", "duration": 0.3}},
        {"add_impulse": {"velocity": POINT}},
        {"report_hit": {"attacker": victim, "hitbox": "Head", "point": POINT, "cause": "shot"}},
        {"spawn": {"place": {"position": POINT, "yaw": 10}}},
        {"remove": {}},
        {"kick": {"player": player, "reason": "a test"}},
    ]
    kinds = {field.name for field in commands_pb2.Command.DESCRIPTOR.oneofs_by_name["action"].fields}
    assert {name for action in actions for name in action} == kinds
    return actions


class Recording(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tick_of(self, backend, room="main"):
        return next(r for r in backend.ListRooms(backend_pb2.ListRoomsRequest()).rooms if r.name == room).tick

    def only_file(self):
        return wait_for(lambda: next(self.folder.glob("*.ffr"), None))

    def play_with_bots(self, threads):
        character = self.folder / "puppet.yaml"
        character.write_text((ROOT / "examples/mannequin.yaml").read_text() + "overrides: {Tired: {Run: Walk}}\n")
        with serving(character, "--record", self.folder, "--threads", threads, "--level", "demo",
                     "--push-apart") as server, connect(server.grpc) as channel:
            backend = backend_pb2_grpc.BackendStub(channel)
            for name in ROOMS[1:]:
                backend.CreateRoom(backend_pb2.CreateRoomRequest(name=name))
            shares = zip(ROOMS, (BOTS, 20, 20))
            swarms = [subprocess.Popen([FOOTFALL, "bots", "--server", server.grpc, "--room", room, "--players",
                                        str(count), "--players-per-stream", "10", "--seconds", "3", "--json"],
                                       stdout=subprocess.PIPE) for room, count in shares]
            for swarm in swarms:
                self.addCleanup(swarm.kill)
            wait_for(lambda: backend.ListRooms(backend_pb2.ListRoomsRequest()).rooms[0].entities >= BOTS)

            last_ticks = {}
            while not last_ticks or any(swarm.poll() is None for swarm in swarms):
                for room in ROOMS:
                    with Player(channel, room=room, player="guest") as guest:
                        guest.press("jump")
                        request = backend_pb2.ApplyRequest(room=room, commands=every_command(guest.entity, "guest"))
                        last_ticks[room] = backend.Apply(request).tick
            self.assertEqual([json.loads(s.communicate()[0])["connected"] for s in swarms], [BOTS, 20, 20])
            for room in ROOMS:
                wait_for(lambda: self.tick_of(backend, room) >= last_ticks[room])

        for room in ROOMS:
            file, = self.folder.glob(f"*-{room}.ffr")
            result = replay(file, "--json")
            self.assertEqual(result.returncode, 0, result.stderr)
            report = json.loads(result.stdout)
            self.assertEqual((report["room"], report["cut_at"], report["divergence"]), (room, None, None))
            self.assertGreaterEqual(report["ticks"], last_ticks[room])

    def test_bots_and_every_command_replay_with_one_worker(self):
        self.play_with_bots(1)

    def test_bots_and_every_command_replay_with_two_workers(self):
        self.play_with_bots(2)

    def test_a_killed_server_leaves_a_file_that_plays(self):
        command = [FOOTFALL, "serve", "--listen", "127.0.0.1:0", "--record", self.folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                with connect(server.stdout.readline().split()[1].removeprefix("grpc=")) as channel:
                    player = Player(channel)
                    player.hold("run", move_y=1)
                    tick = player.snapshots[-1].tick
                    wait_for(lambda: json.loads(replay(self.only_file(), "--json").stdout)["ticks"] >= tick)
                    server.kill()
                    player.ended()
            finally:
                server.kill()
        result = replay(self.only_file())
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"room 'main': ticks 1 to \d+ match.*\nthe file is cut short after byte \d+")

    def test_a_disk_that_takes_no_more_stops_the_recording_and_not_the_game(self):
        with serving("--record", self.folder) as server, connect(server.grpc) as channel:
            file = self.only_file()
            wait_for(lambda: json.loads(replay(file, "--json").stdout)["ticks"] > 0)
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (file.stat().st_size + 500,) * 2)
            wait_for(lambda: "has stopped: File too large" in server.log())
            with Player(channel) as player:
                player.hold(move_y=1)
        result = replay(file)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("cut short", result.stdout)

    def test_what_replay_says(self):
        with serving("--record", self.folder) as server, connect(server.grpc) as channel, Player(channel) as player:
            wait_for(lambda: len(player.snapshots) > 5)
        file = self.only_file()
        data = file.read_bytes()
        hashes = [line.split() for line in replay(file, "--hashes").stdout.splitlines()]
        self.assertEqual([int(tick) for tick, _ in hashes], list(range(1, len(hashes) + 1)))

        third = struct.pack("<Q", int(hashes[2][1], 16))
        file.write_bytes(file_of(record.replace(third, b"12345678") for record in records_of(data)))
        result = replay(file)
        self.assertEqual(result.returncode, 1)
        self.assertIn("ticks 1 to 2 match", result.stdout)
        self.assertRegex(result.stderr, f"tick 3 differs.* was 3837363534333231 and is now {hashes[2][1]}")
        self.assertFalse(json.loads(replay(file, "--json").stdout)["another_simulation"])

        file.write_bytes(data[:40] + bytes([data[40] ^ 1]) + data[41:])
        for path, message in ((file, "the record at byte 16 fails its checksum"), (self.folder, "is a folder"),
                              (self.folder / "none.ffr", "No such file")):
            result = replay(path)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(str(path), result.stderr)
            self.assertIn(message, result.stderr)

    def test_a_file_from_another_simulation_opens_and_says_so(self):
        with serving("--record", self.folder) as server, connect(server.grpc) as channel, Player(channel) as player:
            wait_for(lambda: len(player.snapshots) > 5)
        file = self.only_file()
        hashes = replay(file, "--hashes").stdout.split()[1::2]
        start, *records = records_of(file.read_bytes())
        end = b"\x18\x01"
        records[-1] = records[-1].removesuffix(end)
        start += field(1, b"\x60\x63")  # simulation_version: 99

        def report_on(records, status):
            file.write_bytes(file_of([start, *records, end]))
            result = replay(file, "--json")
            self.assertEqual(result.returncode, status, result.stderr)
            report = json.loads(result.stdout)
            self.assertEqual((report["simulation_version"], report["another_simulation"]), (99, True))
            return report["ticks"], report["ticks_run"], result.stderr

        self.assertEqual(report_on(records, 0), (len(hashes), len(hashes), ""))

        changed = [record.replace(struct.pack("<Q", int(hashes[2], 16)), b"12345678") for record in records]
        matched, run, message = report_on(changed, 1)
        self.assertEqual((matched, run), (2, len(hashes)))
        self.assertIn("made by another version, and cannot be verified from tick 3 on", message)
        self.assertNotIn("differs", message)

        # A tick that removes an entity which is not there ends a run that has diverged, and is a fault in any other.
        refused = field(2, field(1, b"\x08\x02" + field(3, struct.pack("<d", 77))))
        self.assertEqual(report_on([*changed, refused], 1), (matched, run, message))
        for tick, reason in ((refused, "there is no entity 77"), (field(2, field(1, b"\x08\x63")), "kind 99, which is new")):
            file.write_bytes(file_of([start, *records, tick, end]))
            self.assertRegex(replay(file).stderr, f"cannot be run: .*{reason}.* made by another version")


if __name__ == "__main__":
    unittest.main()
