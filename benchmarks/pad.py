"""What the process that hears controllers costs while idle: `python -m benchmarks.pad`."""

import io
import time
from contextlib import redirect_stdout

from huntui.inputs.pad.reader import Reader
from tests.inputs.virtual_pads import loaded_sdl, obey

SECONDS = 10


def share_of_a_core(reader: Reader) -> float:
    start, used = time.perf_counter(), time.process_time()
    with redirect_stdout(io.StringIO()):
        while time.perf_counter() - start < SECONDS:
            time.sleep(reader.poll())
    return (time.process_time() - used) / (time.perf_counter() - start)


if __name__ == "__main__":
    reader = Reader()
    print(f"With no pad: {share_of_a_core(reader):.2%} of a core")
    obey(loaded_sdl(), {}, "plug", "one")
    print(f"With a virtual pad: {share_of_a_core(reader):.2%} of a core")
