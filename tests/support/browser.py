"""What a browser does to a server, one step at a time: fetches, and Play streams over WebSocket."""

import collections
import http.client
import socket
import time

from footfall.v1 import play_pb2
from harness import PATIENCE
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

try:
    from websockets.client import ClientProtocol
except ImportError:  # Before websockets 11.
    from websockets.client import ClientConnection as ClientProtocol


def endpoint(server):
    host, port = server.http.rsplit(":", 1)
    return host, int(port)


def fetch(server, path, method="GET", tls=None, **headers):
    """The reply, with .body for its bytes. An underscore in a header's name stands for a hyphen."""
    connection = (http.client.HTTPSConnection(*endpoint(server), timeout=PATIENCE, context=tls) if tls else
                  http.client.HTTPConnection(*endpoint(server), timeout=PATIENCE))
    try:
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        reply = connection.getresponse()
        reply.body = reply.read()
        return reply
    finally:
        connection.close()


def metrics(server):
    """Each series by its name and labels, as they are written: footfall_disconnects_total{reason="quit"}."""
    lines = fetch(server, "/metrics").body.decode().splitlines()
    return {line.rsplit(" ", 1)[0]: float(line.rsplit(" ", 1)[1]) for line in lines if not line.startswith("#")}


class Ended(Exception):
    pass


class Socket:
    """A WebSocket that reads only when asked to. `status` is that of the handshake."""

    def __init__(self, server, origin=None, tls=None):
        self.tcp = socket.create_connection(endpoint(server), PATIENCE)
        if tls:
            self.tcp = tls.wrap_socket(self.tcp, server_hostname=endpoint(server)[0])
        self.protocol = ClientProtocol(parse_uri(f"ws://{server.http}/play"), origin=origin, max_size=None)
        self.texts = []
        self._events = collections.deque()
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        self.status = self._event().status_code

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tcp.close()

    def flush(self):
        for data in self.protocol.data_to_send():
            self.tcp.sendall(data)

    def _event(self):
        while not self._events:
            data = self.tcp.recv(1 << 16)
            if not data:
                raise Ended()
            self.protocol.receive_data(data)
            self._events.extend(self.protocol.events_received())
            self.flush()
        return self._events.popleft()

    def send_bytes(self, data):
        self.protocol.send_binary(data)
        self.flush()

    def send(self, **message):
        if self.protocol.close_rcvd is None:
            self.send_bytes(play_pb2.ClientMessage(**message).SerializeToString())

    def receive(self):
        while True:
            frame = self._event()
            assert isinstance(frame, Frame) and frame.fin
            if frame.opcode is Opcode.BINARY:
                return play_pb2.ServerMessage.FromString(bytes(frame.data))
            if frame.opcode is Opcode.TEXT:
                self.texts.append(frame.data.decode())

    def ended(self):
        """Reads until the server ends the connection. Gives its close code, and the text that came before."""
        try:
            while True:
                self.receive()
        except Ended:
            return self.protocol.close_rcvd and self.protocol.close_rcvd.code, "".join(self.texts)

    def close(self, code):
        self.protocol.send_close(code)
        self.flush()
        return self.ended()

    def join(self, **fields):
        self.send(join=play_pb2.Join(**{"protocol_version": 1, "spawns": [{}], **fields}))
        return self


class Player(Socket):
    """One that has joined. Keywords are fields of Join."""

    def __init__(self, server, tls=None, **join):
        super().__init__(server, tls=tls)
        self.welcome = self.join(**join).receive().welcome
        self.entity = next(iter(self.welcome.entities), 0)
        self.character = self.welcome.characters[0]
        self.snapshots = []
        self._sequence = 0

    def until(self, condition):
        """Reads and acknowledges snapshots, and gives the first true value of condition(snapshot)."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self.snapshots.append(snapshot := self.receive().snapshot)
            self.send(acknowledged_tick=snapshot.tick)
            if value := condition(snapshot):
                return value
            assert time.monotonic() < deadline, "the condition never held"

    def see(self, entity=None, condition=lambda _: True):
        """An entity, its own by default, once it meets the condition."""
        wanted = entity or self.entity
        return self.until(lambda snapshot: next((e for e in snapshot.entities if e.id == wanted and condition(e)), None))

    def hold(self, *buttons, **fields):
        self._sequence += 1
        bits = sum(1 << list(self.character.buttons).index(button) for button in buttons)
        self.send(inputs=[{"entity": self.entity, "sequence": self._sequence, "hold": True, "buttons": bits, **fields}])

    def parameter(self, name):
        return [parameter.name for parameter in self.character.parameters].index(name)

    def state(self, entity, layer=0):
        return self.character.layers[layer].states[entity.layers[layer].state]
