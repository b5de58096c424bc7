"""A small HTTP client. A full one would cost as much as the server, and hide what is being measured."""

import asyncio
import json
import re
import socket
from dataclasses import dataclass, field
from time import perf_counter


@dataclass
class Call:
    path: str
    expect: int = 200
    method: str = "GET"
    headers: dict = field(default_factory=dict)
    body: object = None

    def __post_init__(self):
        body = b"" if self.body is None else json.dumps(self.body).encode()
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Accept-Language": "en-US,en;q=0.9"}
        headers |= {"Content-Length": len(body)} | self.headers
        lines = [
            f"{self.method} {self.path} HTTP/1.1",
            *(f"{name}: {text}" for name, text in headers.items()),
        ]
        self.bytes = "\r\n".join([*lines, "", ""]).encode() + body


class Line:
    """One connection, kept open as a browser keeps it, and opened again if the server closes it."""

    def __init__(self, port):
        self.port, self.writer = port, None

    async def send(self, call):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(call.bytes)
        self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        self.status = int(self.head.split()[1])
        self.body = await self.reader.readexactly(_body_length(self.head, call))
        if "Connection: close" in self.head:
            self.close()
        return self

    async def timed(self, call):
        started = perf_counter()
        await self.send(call)
        return perf_counter() - started

    def header(self, name):
        return re.search(f"(?im)^{name}: (.*?)\r", self.head)[1]

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None


async def once(port, call):
    line = await Line(port).send(call)
    line.close()
    return line


async def times(port, calls):
    """Seconds for each call, one after another."""
    line = Line(port)
    taken = [await line.timed(call) for call in calls]
    line.close()
    return taken


async def rate(port, call, seconds, connections):
    """Requests a second, with each connection asking again as soon as it is answered."""
    started = perf_counter()
    done = await asyncio.gather(
        *(asyncio.to_thread(_repeat, port, call, started + seconds) for _ in range(connections))
    )
    return sum(done) / (perf_counter() - started)


def _repeat(port, call, until):
    """On plain sockets: Waitress closes the connection after a 304, and asyncio is slow to open the next."""
    done = 0
    while perf_counter() < until:
        with socket.create_connection(("127.0.0.1", port)) as line:
            head = ""
            while perf_counter() < until and "Connection: close" not in head:
                line.sendall(call.bytes)
                answer = _more(line)
                while b"\r\n\r\n" not in answer:
                    answer += _more(line)
                head = answer[: answer.index(b"\r\n\r\n") + 4].decode()
                while len(answer) < len(head) + _body_length(head, call):
                    answer += _more(line)
                done += 1
    return done


def _more(line):
    if data := line.recv(65536):
        return data
    raise EOFError("The server hung up in mid-answer")


def _body_length(head, call):
    if call.expect not in (int(head.split()[1]), None):
        raise RuntimeError(f"{call.method} answered {head}")
    length = re.search(r"Content-Length: (\d+)", head)
    return int(length[1]) if length else 0
