"""Runs a program and plays the Tracy profiler's part: prints what its client sent, as JSON.

usage: unshare --map-root-user --net tracy_capture.py OUTER_NAMESPACE PROTOCOL_JSON COMMAND...

The client broadcasts, so this refuses to start it in the network namespace of the caller.
"""

import ctypes
import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

PORT = 8086
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
LZ4_WINDOW = 65536


def connect(program: "subprocess.Popen[bytes]") -> socket.socket:
    for _ in range(600):
        if program.poll() is not None:
            break
        try:
            return socket.create_connection(("127.0.0.1", PORT), timeout=60)
        except ConnectionRefusedError:
            time.sleep(0.1)
    sys.exit("the program never listened for the profiler")


class Client:
    def __init__(self, connection: socket.socket, protocol: dict[str, Any]) -> None:
        self.connection = connection
        self.protocol = protocol
        self.stream = connection.makefile("rb")
        connection.sendall(b"TracyPrf" + struct.pack("<I", protocol["ProtocolVersion"]))
        if self.stream.read(1)[0] != protocol["HandshakeWelcome"]:
            sys.exit("the client refused the handshake")
        self.stream.read(protocol["WelcomeMessageSize"])

    def ask(self, query: str, pointer: int = 0) -> None:
        self.connection.sendall(struct.pack("<BQI", self.protocol[query], pointer, 0))

    def blocks(self) -> Iterator[bytes]:
        decompress = ctypes.CDLL("liblz4.so.1").LZ4_decompress_safe_usingDict
        buffer = ctypes.create_string_buffer(self.protocol["TargetFrameSize"])
        history = b""
        while header := self.stream.read(4):
            packed = self.stream.read(int.from_bytes(header, "little"))
            size = decompress(packed, buffer, len(packed), len(buffer), history, len(history))
            if size < 0:
                sys.exit("the client sent a block that is not LZ4")
            history = (history + buffer.raw[:size])[-LZ4_WINDOW:]
            yield buffer.raw[:size]

    def events(self) -> Iterator[tuple[int, bytes, str]]:
        """The type, the fixed part and the text of each event."""
        with_text = (self.protocol["SingleStringData"], self.protocol["SecondStringData"])
        for block in self.blocks():
            at = 0
            while at < len(block):
                kind = block[at]
                body = block[at + 1:at + self.protocol["sizes"][kind]]
                at += 1 + len(body)
                text = b""
                if kind in with_text or kind >= self.protocol["StringData"]:
                    text = block[at + 2:at + 2 + struct.unpack_from("<H", block, at)[0]]
                    at += 2 + len(text)
                yield kind, body, text.decode(errors="replace")


def capture(client: Client) -> dict[str, Any]:
    protocol = client.protocol
    events = client.events()
    places: Counter[int] = Counter()
    blocks: dict[int, list[int]] = {protocol["MemAllocNamed"]: [], protocol["MemFreeNamed"]: []}
    frames = 0
    for kind, body, _ in events:
        if kind == protocol["Terminate"]:
            break
        if kind == protocol["ZoneBegin"]:
            places[struct.unpack("<qQ", body)[1]] += 1
        elif kind in blocks:
            blocks[kind].append(struct.unpack_from("<qIQ", body)[2])
        frames += kind == protocol["FrameMarkMsg"]

    def answer(wanted: str) -> tuple[int, bytes, str]:
        return next(event for event in events if event[0] == protocol[wanted])

    # A zone carries only the address of its place, which in turn points to its name.
    zones = {}
    for place, count in places.items():
        client.ask("ServerQuerySourceLocation", place)
        client.ask("ServerQueryString", struct.unpack_from("<Q", answer("SourceLocation")[1])[0])
        zones[answer("StringData")[2]] = count
    client.ask("ServerQueryTerminate")
    return {"frames": frames, "zones": zones, "allocated": blocks[protocol["MemAllocNamed"]],
            "freed": blocks[protocol["MemFreeNamed"]]}


def main() -> int:
    outer_namespace, protocol, *command = sys.argv[1:]
    if not outer_namespace.startswith("net:") or \
            os.readlink("/proc/self/ns/net") == outer_namespace:
        sys.exit("not in a private network namespace")
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))

    settings = {"TRACY_NO_EXIT": "1", "TRACY_NO_SYS_TRACE": "1", "TRACY_NO_INVARIANT_CHECK": "1",
                "TRACY_ONLY_LOCALHOST": "1", "TRACY_ONLY_IPV4": "1", "TRACY_PORT": str(PORT)}
    with subprocess.Popen(command, env=os.environ | settings, stdout=sys.stderr) as program:
        try:
            with connect(program) as connection:
                print(json.dumps(capture(Client(connection, json.loads(protocol)))))
                return program.wait(timeout=60)
        finally:
            program.kill()


if __name__ == "__main__":
    sys.exit(main())
