import sys

import pytest

from tests.browser.chromium import PROGRAM, page_of
from tests.live.phone_server import serving

pytestmark = pytest.mark.skipif(
    not PROGRAM or sys.platform == "win32", reason="it needs POSIX, and chromium on the path"
)


class Phone:
    """A tab at a phone's size, and a thumb."""

    def __init__(self, page, width=390, height=700):
        self.page = page
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        page.call("Emulation.setDeviceMetricsOverride", **size)
        page.call("Page.bringToFront")

    def box(self, label):
        """The middle of a button that can be tapped, and its share of the screen."""
        find = f"""(() => {{
            const front = document.querySelector("dialog[open]") ?? document;
            const all = front.querySelectorAll("button");
            const button = [...all].find((b) => b.innerText.split("\\n")[0] === {label!r});
            if (!button?.offsetWidth || button.disabled) return;
            button.scrollIntoView();
            const {{ x, y, width, height }} = button.getBoundingClientRect();
            const middle = [x + width / 2, y + height / 2];
            if (!button.contains(document.elementFromPoint(...middle))) return;
            return [...middle, width * height / innerWidth / innerHeight];
        }})()"""
        self.page.wait_for(find)
        return self.page.value(find)

    def tap(self, label, times=1):
        x, y, _ = self.box(label)
        for _ in range(times):
            self.page.call(
                "Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}]
            )
            self.page.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def sees(self, words):
        self.page.wait_for(f"document.body?.innerText.includes({words!r})")

    def counts(self, number):
        self.page.wait_for(
            f"document.getElementById('number')?.innerText === '{number}'"
            " && document.getElementById('waiting').hidden"
        )


def test_no_tap_is_lost_or_doubled(huntui, home, tmp_path):
    huntui("new '<b>Mew'")
    with page_of("about:blank", tmp_path / "profile") as page:
        phone = Phone(page)
        with serving(home) as served:
            page.call("Page.navigate", url=served.url)
            phone.sees("<b>Mew")
            assert phone.box("+1")[2] > 1 / 3
            phone.tap("+1", 20)
            phone.counts(20)
        phone.tap("+1", 4)
        phone.sees("4 waiting")
        phone.sees("The computer is away")
        other = Phone(page.new_tab(served.url), 740, 360)  # Only the cache can open it.
        assert other.box("+1")[2] > 1 / 3
        other.tap("+1", 3)
        other.tap("Undo", 2)
        other.sees("9 waiting")
        page.call("Page.reload")
        huntui("found")
        other.tap("+1")
        with serving(home, served.address.port):
            page.call("Page.reload")
            other.sees("1 tap refused")
            other.sees("is finished, so nothing was counted")
            phone.counts(25)
    shown = huntui.json("show")
    assert (shown["count"], shown["total"], shown["status"]) == (25, 25, "found")


def test_marks_ask_first_and_a_switch_is_only_the_phones(huntui, home, tmp_path):
    huntui("new Graardor --preset osrs/graardor --start 9")
    huntui("new Mew --step 10 --rate 1% --unit pull")
    with serving(home) as served, page_of(served.url, tmp_path / "profile") as page:
        phone = Phone(page)
        phone.tap("+10")
        pad = phone.box("+10")
        phone.tap("Found", 2)
        assert phone.box("Yes, found it")[1] < pad[1] / 2  # Far from a thumb that counts on.
        phone.tap("Cancel")
        phone.tap("Phase")
        phone.sees("Which of the last 10")
        page.value("part('name').value = 'Zubat', part('place').value = 4")
        phone.tap("Record")
        phone.sees("6 since Zubat")
        phone.tap("Found")
        phone.tap("Yes, found it")
        phone.sees("Well done")
        assert page.value("document.body.innerText").count("Found after") == 1
        phone.tap("Undo")
        phone.sees("6 since Zubat")
        phone.tap("Switch")
        phone.tap("Graardor")
        phone.counts(9)
        phone.tap("Found")
        phone.tap("Bandos hilt")
        phone.tap("Record")
        phone.sees("Bandos hilt after 9 kills")
        page.call("Page.navigate", url=served.url + "wrong")
        phone.sees("Scan the code")
        assert "Graardor" not in page.value("document.body.innerText")
    assert [each["name"] for each in huntui.json("journal")] == ["Zubat"]
    assert [each["name"] for each in huntui.json("journal --hunt Graardor")] == ["Bandos hilt"]
