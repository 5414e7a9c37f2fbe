# SPDX-License-Identifier: GPL-2.0-only
"""faulty_proxy.py PORT: prints a loopback port, and passes requests there on to PORT.

While the file fail-NAME exists in the current folder, a request for /NAME gets an error. With
slow-NAME, the next one waits for 6 s. The file "requests" gets each one's time and path.
"""

import sys
import time
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        name = self.path.split("?")[0][1:]
        with open("requests", "a") as log:
            print(time.monotonic(), name, file=log)
        if Path(f"fail-{name}").exists():
            self.send_error(502)
            return
        if Path(f"slow-{name}").exists():
            Path(f"slow-{name}").unlink()
            time.sleep(6)
        server = HTTPConnection("127.0.0.1", int(sys.argv[1]))
        server.request("GET", self.path)
        reply = server.getresponse()
        self.send_response(reply.status)
        for header in reply.getheaders():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.read())


with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
    print(proxy.server_address[1], flush=True)
    proxy.serve_forever()
