"""A stand-in for OBS on loopback, which speaks enough of obs-websocket 5."""

import asyncio
import threading
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from queue import Queue

from aiohttp import web
from PIL import Image

PASSWORD = "hunter2-é"


def _hash(text):
    return b64encode(sha256(text.encode()).digest()).decode()


class ObsServer:
    """Its one source, "Game", shows `picture`. While that is None, OBS is as good as shut."""

    def __init__(self, password=PASSWORD):
        self.password, self.picture = password, Image.new("RGB", (320, 180), "navy")
        self.connections, self._coming = 0, Queue()
        self._loop = asyncio.new_event_loop()
        self._server = web.ServerRunner(web.Server(self._serve, loop=self._loop))
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._do(self._server.setup())
        self._do(web.TCPSite(self._server, "127.0.0.1", 0).start())
        self.address = f"127.0.0.1:{self._server.addresses[0][1]}"
        return self

    def __exit__(self, *_):
        self.picture = None
        self._do(self._server.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def play(self, pictures):
        """Gives these to the next requests, one each, and returns after the last, which stays."""
        self.picture = pictures[0]
        for picture in pictures:
            self._coming.put(picture)
        with self._coming.all_tasks_done:
            assert self._coming.all_tasks_done.wait_for(self._is_played, 30)

    def _is_played(self):
        return not self._coming.unfinished_tasks

    def _do(self, work):
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _serve(self, request):
        self.connections += 1
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        puzzle = {"authentication": {"salt": "s", "challenge": "c"}} if self.password else {}
        await socket.send_json({"op": 0, "d": {"rpcVersion": 1} | puzzle})
        async for message in socket:
            op, asked = message.json()["op"], message.json()["d"]
            if op == 6 and not self._coming.empty():
                self.picture = self._coming.get()
                self._coming.task_done()
            if not (picture := self.picture):
                break
            if op == 6:
                await socket.send_json({"op": 7, "d": _answer(asked, picture)})
            elif puzzle and asked["authentication"] != _hash(_hash(self.password + "s") + "c"):
                await socket.close(code=4009)
            else:
                await socket.send_json({"op": 2, "d": {"negotiatedRpcVersion": 1}})
        return socket


def _answer(asked, picture):
    if asked["requestType"] == "GetInputList":
        kinds = {"Game": "v4l2_input", "Mic": "pulse_input_capture"}
        data = {"inputs": [{"inputName": name, "inputKind": kinds[name]} for name in kinds]}
    elif asked["requestType"] == "GetSceneList":
        data = {"scenes": [{"sceneName": "[b]Live"}]}
    elif asked["requestData"]["sourceName"] == "Game":
        picture.save(jpeg := BytesIO(), "JPEG", quality=90)
        data = {"imageData": f"data:image/jpg;base64,{b64encode(jpeg.getvalue()).decode()}"}
    else:
        return {"requestStatus": {"result": False, "code": 600}}
    return {"requestStatus": {"result": True, "code": 100}, "responseData": data}
