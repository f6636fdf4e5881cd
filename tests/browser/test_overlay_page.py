import base64
import io
import sys

import pytest
from PIL import Image

from tests.browser.chromium import PROGRAM, page_of
from tests.cli.test_overlay import add_sprite, show_every_part

pytestmark = pytest.mark.skipif(
    not PROGRAM or sys.platform == "win32", reason="it needs POSIX, and chromium on the path"
)

WATCH = """
    changes = 0, loads = 0;
    const all = {subtree: true, childList: true, attributes: true, characterData: true};
    new MutationObserver(() => changes++).observe(document.body, all);
    new MutationObserver(() => loads++).observe(document.head, {childList: true});
"""
SOURCE = {"width": 640, "height": 320, "deviceScaleFactor": 1, "mobile": False}
PLACES = "[...document.querySelectorAll('#overlay')].map(e => e.getBoundingClientRect().toJSON())"


def says(part, text):
    return f"document.getElementById('{part}')?.innerText === '{text}'"


@pytest.fixture
def obs(home):
    home.mkdir()
    (home / "settings.toml").write_text("[stream]\nfolder = 'my #1 scène'", "utf-8")
    return home / "my #1 scène"


def test_the_overlay_in_a_browser(huntui, home, obs, tmp_path):
    add_sprite(home, 280)
    huntui("new <b>Ralts --species Ralts --rate 1/1000 --start 999")
    (obs / "overlay.css").write_text(":root { --accent: rgb(1, 2, 3) }", "utf-8")
    with page_of((obs / "overlay.html").as_uri(), tmp_path / "profile") as page:
        page.wait_for(says("name", "<b>Ralts"))
        page.value("part = (id) => document.getElementById(id)")
        page.wait_for("part('picture').naturalWidth === 30")
        assert page.value("getComputedStyle(part('chance')).color") == "rgb(1, 2, 3)"
        page.call("Emulation.setDefaultBackgroundColorOverride", color=dict.fromkeys("rgba", 0))
        png = base64.b64decode(page.call("Page.captureScreenshot")["data"])
        screen = Image.open(io.BytesIO(png)).convert("RGBA")
        assert screen.getpixel((1, 1))[3] == 0 and screen.getpixel((100, 100)) == (255, 0, 0, 255)

        huntui("add")
        page.wait_for(f"{says('count', '1,000')} && {says('chance', '63.23%')}")

        page.value(WATCH)
        script = obs / "overlay.js"
        whole = script.read_bytes()
        for content in (whole, whole[:-20], b"", None):
            script.unlink() if content is None else script.write_bytes(content)
            page.wait_for(f"loads >= {page.value('loads') + 3}")
            assert page.value("changes") == 0

        huntui("new イーブイ --preset sv/wild --with sparkling=3 --timer sparkling")
        page.wait_for(f"{says('name', 'イーブイ')} && part('picture').hidden")
        first = page.value("part('timer').innerText")
        assert first.endswith(" left")
        page.wait_for(f"!({says('timer', first)}) && part('timer').innerText.endsWith(' left')")
        huntui("pin --hunt <b>Ralts")
        page.wait_for(f"{says('count', '1,000')} && {says('timer', '')} && !part('picture').hidden")

        show_every_part(home)
        page.call("Emulation.setDeviceMetricsOverride", **SOURCE)
        for command in ("link <b>Ralts イーブイ", "phase --name <i>Zubat", "stopwatch start"):
            huntui(command)
        page.wait_for(f"{says('phases', '<i>Zubat1,000')} && {says('rate', '1 in 1,000')}")
        left, right = page.value(PLACES)
        assert left["top"] == right["top"] and left["right"] < right["left"] < right["right"] < 640
        page.wait_for("/^\\d+:\\d\\d:\\d\\d$/.test(part('clock').innerText)")
        assert page.value("document.querySelectorAll('#confetti i').length") == 0
        huntui("add")
        huntui("found --hunt イーブイ")
        page.wait_for("!!document.querySelector('#overlay + .found.celebrating #confetti i')")
