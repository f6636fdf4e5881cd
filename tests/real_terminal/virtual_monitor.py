"""An X server with no monitor, on which a test shows pictures by writing to its memory."""

import mmap
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path


class VirtualMonitor(ExitStack):
    def __init__(self, width, height):
        super().__init__()
        self._size, folder = (width, height), self.enter_context(tempfile.TemporaryDirectory())
        options = f"-displayfd 1 -noreset -nocursor -nolisten tcp -screen 0 {width}x{height}x24"
        command = ["Xvfb", *options.split(), "-fbdir", folder]
        server = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.callback(server.terminate)
        self.display = f":{int(server.stdout.readline())}"
        file = self.enter_context(Path(folder, "Xvfb_screen0").open("r+b"))  # noqa: SIM115
        self._memory = self.enter_context(mmap.mmap(file.fileno(), 0))

    def pixels_of(self, picture):
        return picture.resize(self._size).tobytes("raw", "BGRX")

    def show(self, pixels):
        self._memory[-len(pixels) :] = pixels
