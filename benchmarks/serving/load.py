"""A small HTTP client. A full one would cost as much as the server, and hide what is being measured."""

import asyncio
import json
import re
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
        length = re.search(r"Content-Length: (\d+)", self.head)
        self.status = int(self.head.split()[1])
        self.body = await self.reader.readexactly(int(length[1]) if length and self.status != 304 else 0)
        if "Connection: close" in self.head:
            self.close()
        if call.expect not in (self.status, None):
            raise RuntimeError(f"{call.method} answered {self.status}: {self.body[:200]}")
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

    async def repeat():
        line, done = Line(port), 0
        while perf_counter() - started < seconds:
            await line.send(call)
            done += 1
        line.close()
        return done

    return sum(await asyncio.gather(*(repeat() for _ in range(connections)))) / (perf_counter() - started)
