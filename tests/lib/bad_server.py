# SPDX-License-Identifier: GPL-2.0-only
"""bad_server.py KIND: prints a loopback port, and answers one request there as no socstat does."""

import socket
import sys
import time

REPLIES = {
    "web": b"HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\n<html>\n",
    "missing": b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n",
    "ssh": b"SSH-2.0-dropbear\r\n",
    "huge": b"HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\nsocstat 1\n",
    "damaged": b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 3\r\n\r\nabc",
    "cut": b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\nsocstat 1\n",
    "brotli": b"HTTP/1.1 200 OK\r\nContent-Encoding: br\r\nContent-Length: 3\r\n\r\nabc",
    "identity": b"HTTP/1.1 200 OK\r\nContent-Encoding: Identity\r\n\r\n"
                b"socstat 1\nsession 01\nloaded_ns 0\nboottime_ns 7000000000\nend\n",
    "slow": b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n",
}

with socket.create_server(("127.0.0.1", 0)) as server:
    server.settimeout(60)
    print(server.getsockname()[1], flush=True)
    with server.accept()[0] as client:
        client.recv(4096)
        try:
            client.sendall(REPLIES[sys.argv[1]])
            while sys.argv[1] == "slow":
                time.sleep(0.5)
                client.sendall(b"\n")
        except OSError:
            pass
