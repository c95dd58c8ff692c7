#!/usr/bin/python3
"""The game of rules.cpp, as a backend. It needs only the stubs that docs/backend.md generates.

    footfall serve examples/arena/fighter.yaml
    PYTHONPATH=FOLDER_OF_STUBS examples/arena/arena.py 127.0.0.1:7470

It opens the room `arena`, and closes it on being stopped. It sends FOOTFALL_BACKEND_SECRET, if that is set.
"""

import math
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any

import grpc
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc

FULL_HEALTH = 100
KNOCKBACK = 3.0  # Metres a second.
EYE_HEIGHT = 1.6  # Metres.

SECRET = os.environ.get("FOOTFALL_BACKEND_SECRET")
METADATA = [("authorization", f"Bearer {SECRET}")] if SECRET else []

Event = pb.RoomEvent


class Arena:
    """Health is a parameter of the character, whose graph does the flinching and the dying."""

    def __init__(self, channel: grpc.Channel) -> None:
        self.backend = backend_pb2_grpc.BackendStub(channel)
        request = pb.CreateRoomRequest(name="arena", characters=["fighter"], options={"push_apart": True})
        self.room = self.backend.CreateRoom(request, metadata=METADATA).id
        self.commands: list[dict[str, Any]] = []

    def run(self) -> None:
        print("The arena is open", flush=True)
        request = pb.WatchEventsRequest(room=self.room, after=0, kinds=[
            Event.KIND_JOIN, Event.KIND_BUTTON, Event.KIND_HIT, Event.KIND_STATE_ENTER, Event.KIND_ANIMATION])
        for response in self.backend.WatchEvents(request, metadata=METADATA):
            if response.events:
                self.answer(response.events)

    def close(self) -> None:
        self.backend.CloseRoom(pb.CloseRoomRequest(room=self.room, reason="the game is over"), metadata=METADATA)

    def answer(self, events: Sequence[pb.RoomEvent]) -> None:
        """Apply waits for a tick, so one call for each event would fall behind a busy room."""
        request = pb.GetEntitiesRequest(room=self.room, entities=[event.entity for event in events], skip_missing=True)
        fighters = {each.id: each for each in self.backend.GetEntities(request, metadata=METADATA).entities}
        for event in events:
            if event.entity in fighters:  # Unless they have left.
                self.react(fighters[event.entity], event)
        if self.commands:
            batch = pb.ApplyRequest(room=self.room, commands=self.commands, skip_missing=True)
            self.backend.Apply(batch, metadata=METADATA)
            self.commands.clear()

    def react(self, fighter: pb.EntityInfo, event: pb.RoomEvent) -> None:
        if event.kind == Event.KIND_JOIN and len(event.presence.entities) > 1:
            self.order(fighter.id, {"kick": {"reason": "one fighter each"}})
        handle = {
            (Event.KIND_BUTTON, "shoot"): self.shoot,
            (Event.KIND_HIT, "Fist"): self.wound,
            (Event.KIND_HIT, "Shot"): self.wound,
            (Event.KIND_STATE_ENTER, "Dead"): self.mourn,
            (Event.KIND_ANIMATION, "CountedOut"): self.respawn,
        }.get((event.kind, event.name))
        if handle:
            handle(fighter, event)

    def shoot(self, shooter: pb.EntityInfo, event: pb.RoomEvent) -> None:
        """Fires along the player's aim, at the room as they saw it. What it reports comes back as a hit."""
        if shooter.parameters["Health"] == 0:
            return
        feet = event.button.place.position
        ray = {"origin": {"x": feet.x, "y": feet.y + EYE_HEIGHT, "z": feet.z}, "direction": event.button.aim}
        query = pb.QueryHitsRequest(room=self.room, viewer=shooter.id, tick=event.button.view_tick,
                                    queries=[{"ray": ray}])
        try:
            contacts = self.backend.QueryHits(query, metadata=METADATA).results[0].contacts
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.OUT_OF_RANGE:
                return  # What they saw is over a second old.
            raise
        if contacts and contacts[0].entity:
            hit = {"attacker": shooter.id, "hitbox": contacts[0].hitbox, "point": contacts[0].point, "cause": "Shot"}
            self.order(contacts[0].entity, {"report_hit": hit})

    def wound(self, victim: pb.EntityInfo, event: pb.RoomEvent) -> None:
        damage = 25 if event.name == "Fist" else 50 if event.hit.hitbox == "Head" else 20
        health = max(0, int(victim.parameters["Health"]) - damage)
        victim.parameters["Health"] = health  # For the next event of the same answer.
        yaw = math.radians(victim.yaw)
        self.order(victim.id,
                   {"set_parameter": {"name": "Health", "value": health}},
                   {"set_parameter": {"name": "Hurt", "value": health > 0}},
                   {"add_impulse": {"velocity": {"x": -KNOCKBACK * math.sin(yaw), "z": -KNOCKBACK * math.cos(yaw)}}})
        announce(victim, f"takes a {event.name} to the {event.hit.hitbox}: {health} left")

    def mourn(self, fighter: pb.EntityInfo, _: pb.RoomEvent) -> None:
        announce(fighter, "is down")

    def respawn(self, fighter: pb.EntityInfo, _: pb.RoomEvent) -> None:
        fighter.parameters["Health"] = FULL_HEALTH
        self.order(fighter.id,
                   {"teleport": {"position": {}}},
                   {"set_parameter": {"name": "Health", "value": FULL_HEALTH}},
                   {"play": {"state": "Move"}})
        announce(fighter, "is back")

    def order(self, entity: int, *actions: dict[str, Any]) -> None:
        self.commands += [{"entity": entity, **action} for action in actions]


def announce(fighter: pb.EntityInfo, news: str) -> None:
    print(fighter.player or "A stranger", news, flush=True)


def main(address: str = "127.0.0.1:7470") -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A room that is left open would refuse the next run.
    with grpc.insecure_channel(address) as channel:
        try:
            arena = Arena(channel)
            try:
                arena.run()
            except KeyboardInterrupt:
                arena.close()
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.ABORTED:  # Which says that the room has closed.
                sys.exit(f"{error.code().name}: {error.details()}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
