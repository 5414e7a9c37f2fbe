# SPDX-License-Identifier: GPL-2.0-only
"""Uses a page in headless Chromium, as a person would.

browser.py URL [VERB ARGUMENT]...

wait TEXT        until the page shows it, however it is spaced
click SELECTOR   with the mouse
type TEXT        into what has the focus
point TITLE@X    move the mouse over that chart, at the share X of its width
key NAME         press Tab or Enter
until SCRIPT     wait for it to be true
width PIXELS     of the window
go URL           open another page, or "back"
run COMMAND      in a shell
print SCRIPT     its value
save FILE        the page's text, or its picture if FILE ends in .png

It starts $WIDTH pixels wide, or 1280.
It fails if a script fails, or if the page's policy refuses a request.
"""

import base64
import fcntl
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

OPTIONS = """--headless --no-sandbox --disable-gpu --remote-debugging-pipe --no-proxy-server
    --disable-background-networking --disable-component-update""".split()
DEADLINE_SECONDS = 60


class Browser:
    def __init__(self, profile: str) -> None:
        (commands, self.commands), (replies, their_replies) = os.pipe(), os.pipe()
        theirs = [fcntl.fcntl(fd, fcntl.F_DUPFD, 10) for fd in (commands, their_replies)]
        self.process = subprocess.Popen(
            ["bash", "-c", f'exec "$@" 3<&{theirs[0]} 4>&{theirs[1]}', "-", "chromium", *OPTIONS,
             f"--user-data-dir={profile}",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            pass_fds=theirs, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for fd in (commands, their_replies, *theirs):
            os.close(fd)
        self.replies, self.unread, self.calls = replies, b"", 0
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Log.enable")
        self.do_width(os.environ.get("WIDTH", "1280"))

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            self.unread += os.read(self.replies, 1 << 20) or sys.exit("Chromium has ended")
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.calls:
            source = reply.get("params", {}).get("entry", {}).get("source")
            if reply.get("method") == "Runtime.exceptionThrown" or source == "security":
                sys.exit(json.dumps(reply))
        return reply["result"]

    def value(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in reply:
            sys.exit(f"{script}: {reply}")
        return reply["result"].get("value")

    def text(self) -> str:
        return " ".join(self.value("document.body?.innerText ?? ''").split())

    def mouse(self, node: str, share: float, *events: str) -> None:
        box = self.value(f"""(node => (node.scrollIntoView({{block: "center"}}),
            node.getBoundingClientRect().toJSON()))({node})""")
        for event in events:
            self.call("Input.dispatchMouseEvent", type=event, clickCount=1,
                      button="none" if event == "mouseMoved" else "left",
                      x=box["x"] + share * box["width"], y=box["y"] + box["height"] / 2)

    def do_wait(self, text: str) -> None:
        deadline = time.monotonic() + DEADLINE_SECONDS
        while text not in self.text():
            if time.monotonic() > deadline:
                sys.exit(f'no "{text}" in: {self.text()}')
            time.sleep(0.1)

    def do_until(self, script: str) -> None:
        deadline = time.monotonic() + DEADLINE_SECONDS
        while not self.value(f"try {{ Boolean({script}) }} catch {{ false }}"):
            if time.monotonic() > deadline:
                sys.exit(f"never {script}, with: {self.text()}")
            time.sleep(0.1)

    def do_width(self, pixels: str) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=int(pixels), height=800,
                  deviceScaleFactor=1, mobile=False)

    def do_go(self, url: str) -> None:
        if url == "back":
            self.value("history.back()")
        else:
            self.call("Page.navigate", url="about:blank")
            self.call("Page.navigate", url=url)

    def do_key(self, name: str) -> None:
        code = {"Tab": 9, "Enter": 13}[name]
        for event in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=event, key=name, windowsVirtualKeyCode=code,
                      text="\r" * (name == "Enter"))

    def do_click(self, selector: str) -> None:
        self.mouse(f"document.querySelector({json.dumps(selector)})", 0.5,
                   "mousePressed", "mouseReleased")

    def do_type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def do_point(self, place: str) -> None:
        title, share = place.rsplit("@", 1)
        self.mouse(f"""document.querySelector('svg[aria-label="{title}"]')""", float(share),
                   "mouseMoved")

    def do_run(self, command: str) -> None:
        subprocess.run(["bash", "-c", command], check=True)

    def do_print(self, script: str) -> None:
        print(self.value(script))

    def do_save(self, path: str) -> None:
        if path.endswith(".png"):
            Path(path).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
        else:
            Path(path).write_text(self.text())


def main(url: str, *steps: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.call("Page.navigate", url=url)
            for verb, argument in zip(steps[::2], steps[1::2], strict=True):
                getattr(browser, f"do_{verb}")(argument)
        finally:
            browser.process.terminate()
            browser.process.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
