"""A server of sprites on the loopback address."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

from PIL import Image


def sprite(colour="red"):
    """An 8 by 8 square in a transparent margin."""
    picture = Image.new("RGBA", (96, 96))
    picture.paste(colour, (40, 40, 48, 48))
    picture.putpixel((40, 40), (0, 0, 0, 255))
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answers.get(self.path)
        with suppress(OSError):
            if answer is None:
                self.send_error(404)
            elif callable(answer):
                answer(self.wfile)
            else:
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + answer)

    def log_message(self, *_):
        pass


@contextmanager
def sprite_server(monkeypatch):
    """Its `answers` maps a path to a body, or to a function that writes the whole answer."""
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.answers, server.ending = [], {}, threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}/{{number}}.png"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.ending.set()
            server.shutdown()
