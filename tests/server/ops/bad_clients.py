"""Clients that misbehave on real sockets, again and again, against a server of the test's own."""

import contextlib
import itertools
import os
import socket
import struct
import threading

import browser
import grpc
from footfall.v1 import play_pb2
from harness import connect

PLAY = "/footfall.v1.Game/Play"
JOIN = play_pb2.ClientMessage(join={"protocol_version": 1, "spawns": [{}], "encoding": "ENCODING_PACKED"}).SerializeToString()
PAUSE = 0.05  # Seconds between two tries. The load is bounded by this, and by flow control.


def grpc_stream(server, stop, after_join, reads):
    def messages():
        yield JOIN
        yield from after_join
        ended.wait()

    ended = threading.Event()
    with connect(server.grpc, ("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)) as channel:
        call = channel.stream_stream(PLAY)(messages())
        try:
            list(itertools.islice(call, reads))
            while not call.done() and not stop.wait(PAUSE):
                pass
        finally:
            ended.set()


def freezes(server, stop):
    grpc_stream(server, stop, [], reads=0)


def never_acknowledges(server, stop):
    grpc_stream(server, stop, [], reads=16)  # All that it will be sent.


def babbles(server, stop):
    grpc_stream(server, stop, [b"\xff" + os.urandom(1000)], reads=2)


def babbles_before_http2(server, _):
    host, port = server.grpc.rsplit(":", 1)
    with socket.create_connection((host, int(port))) as tcp:
        tcp.sendall(os.urandom(1000))


def floods(server, stop):
    with browser.Player(server, encoding="ENCODING_PACKED") as player:
        for sequence in range(1, 1000):
            player.protocol.send_binary(play_pb2.ClientMessage(inputs=[{"entity": player.entity, "sequence": sequence}] * 9).SerializeToString())
        burst = b"".join(player.protocol.data_to_send())
        player.tcp.settimeout(1)
        unsent = b""
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                unsent = unsent or burst
                unsent = unsent[player.tcp.send(unsent):]


def vanishes_in_a_write(server, _):
    with browser.Player(server, encoding="ENCODING_PACKED") as player:
        player.protocol.send_binary(bytes(50_000))
        player.tcp.sendall(b"".join(player.protocol.data_to_send())[:20_000])
        player.tcp.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def storms(server, _):
    with connect(server.grpc) as channel:
        next(channel.stream_stream(PLAY)(iter([JOIN])))


VICES = [freezes, never_acknowledges, floods, babbles, vanishes_in_a_write, storms, babbles_before_http2]


@contextlib.contextmanager
def misbehaving(server, count):
    stop = threading.Event()

    def repeat(vice):
        while not stop.wait(PAUSE):
            with contextlib.suppress(grpc.RpcError, OSError, browser.Ended, StopIteration):
                vice(server, stop)

    threads = [threading.Thread(target=repeat, args=[vice]) for vice in itertools.islice(itertools.cycle(VICES), count)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
