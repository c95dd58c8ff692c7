"""The Backend service of a real server, through generated stubs."""

import contextlib
import math
import unittest
from pathlib import Path

import grpc
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc, level_pb2, play_pb2, play_pb2_grpc
from harness import PATIENCE, Player, connect, serving

DUMMY = Path(__file__).with_name("dummy.yaml")
Event = pb.RoomEvent
LEVEL = pb.BUNDLE_KIND_LEVEL


def xyz(vector):
    return vector.x, vector.y, vector.z


def events_of(watch):
    return (event for response in watch for event in response.events)


class Served(unittest.TestCase):
    """A server for each test, with the dummy in room `main`."""

    def setUp(self):
        self.server = self.enterContext(serving(DUMMY))
        self.channel = self.enterContext(connect(self.server.grpc))
        self.backend = backend_pb2_grpc.BackendStub(self.channel)
        self.room = "main"

    @contextlib.contextmanager
    def refused(self, code, text):
        with self.assertRaises(grpc.RpcError) as caught:
            yield
        self.assertEqual(caught.exception.code(), code, caught.exception.details())
        self.assertIn(text, caught.exception.details())

    def assert_near(self, actual, expected, within):
        self.assertLess(math.dist(actual, expected), within, f"{actual} is not {expected}")

    def create(self, name="match", **fields):
        room = self.backend.CreateRoom(pb.CreateRoomRequest(name=name, **fields), timeout=PATIENCE)
        self.room = room.id
        return room

    def close(self, **fields):
        return self.backend.CloseRoom(pb.CloseRoomRequest(room=self.room, **fields), timeout=PATIENCE)

    def rooms(self):
        return {room.name: room for room in self.backend.ListRooms(pb.ListRoomsRequest()).rooms}

    def apply(self, *commands, **fields):
        return self.backend.Apply(pb.ApplyRequest(room=self.room, commands=commands, **fields), timeout=PATIENCE)

    def spawn(self, *commands, **position):
        return self.apply({"spawn": {"place": {"position": position}}}, *commands).spawned[0]

    def get(self, **fields):
        return self.backend.GetEntities(pb.GetEntitiesRequest(room=self.room, **fields), timeout=PATIENCE)

    def entity(self, entity, **fields):
        return self.get(entities=[entity], **fields).entities[0]

    def query(self, *queries, **fields):
        return self.backend.QueryHits(pb.QueryHitsRequest(room=self.room, queries=queries, **fields), timeout=PATIENCE)

    def watch(self, backend=None, **fields):
        call = (backend or self.backend).WatchEvents(pb.WatchEventsRequest(**{"room": self.room, **fields}), timeout=PATIENCE)
        self.addCleanup(call.cancel)
        return call

    def join(self, **fields):
        return self.enterContext(Player(self.channel, **{"room": self.room, **fields}))

    def upload(self, data, **first):
        pieces = [pb.UploadBundleRequest(data=data[at:at + 900_000]) for at in range(0, len(data), 900_000)]
        first = pb.UploadBundleRequest(**{"size": len(data), **first})
        return self.backend.UploadBundle(iter([first, *pieces]), timeout=PATIENCE)

    def fetch(self, bundle_hash):
        chunks = play_pb2_grpc.GameStub(self.channel).GetBundle(play_pb2.GetBundleRequest(hash=bundle_hash))
        return b"".join(chunk.data for chunk in chunks)


def floor(height, **fields):
    return level_pb2.Level(format_version=1, gravity=9.81, boxes=[0, height - 0.5, 0, 40, 1, 40, 0, 0, 0, 1],
                           spawns=[0, height, 0, 0], **fields).SerializeToString()
