"""Loaded by every Python process of the tests: logs each socket address, and allows only ours."""

import os
import sys

EVENTS = ("socket.bind", "socket.connect", "socket.sendto")


def guard(event: str, arguments: tuple[object, ...]) -> None:
    if event in EVENTS and isinstance(address := arguments[1], tuple):
        with open(os.environ["SOCKET_LOG"], "a") as log:
            log.write(f"{address[0]}\n")
        if address[0] != "127.0.0.1":
            raise RuntimeError(f"{event} beyond loopback: {address}")


sys.addaudithook(guard)
