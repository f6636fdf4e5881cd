"""A headless Chromium, driven over the pipe of its DevTools protocol."""

import itertools
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe"""
_ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_CALLS = itertools.count(1)


class Page:
    def __init__(self, process, url):
        self._process, self._session = process, {}
        target = self.call("Target.createTarget", url=url)["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=target, flatten=True)

    def new_tab(self, url):
        return Page(self._process, url)

    def call(self, method, **params):
        message = {"id": next(_CALLS), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._read()).get("id") != message["id"]:
            pass
        return answer["result"]

    def _read(self):
        data = bytearray()
        while (byte := self._process.stdout.read(1)) != b"\0":
            assert byte, "Chromium has ended."
            data += byte
        return json.loads(data)

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return answer["result"].get("value")

    def wait_for(self, script):
        for _ in range(3000):
            if self.value(script):
                return
            time.sleep(0.01)
        raise AssertionError(f"Never true: {script}\n{self.value('document.body.innerText')}")


@contextmanager
def page_of(url, profile):
    flags = [*FLAGS.split(), _ONLY_LOOPBACK, f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # It will not start as root otherwise.
    # It listens on descriptor 3, and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", PROGRAM, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Page(process, url)
        finally:
            process.terminate()
