"""The phone's server, as its page and a stranger meet it."""

import json
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from aiohttp import web

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.hunt.events import Described
from huntui.hunt.origin import Origin
from huntui.live.sources.phone import address
from huntui.live.sources.phone.guard import Guard
from huntui.live.sources.phone.view import Viewer
from huntui.store.files import Paths
from huntui.store.logs.log import Log
from huntui.store.sources.pause import set_paused
from huntui.tracker import local_now
from tests.live.phone_server import serving


@pytest.fixture
def phone(huntui, home):
    huntui("new Mew --start 10")
    with serving(home) as served:
        yield served


def test_a_retried_tap_counts_once_even_over_a_restart(huntui, home):
    huntui("new Mew --step 2")
    with serving(home) as phone:
        taps = [phone.tap(), phone.tap(), phone.tap("phase", name="Zubat", ago=1)]
        assert phone.give(*taps[:1], *taps)["view"]["number"] == "4"
    with serving(home, phone.address.port) as again:
        assert again.url == phone.url
        assert again.give(*taps)["endings"] == [{"words": "", "is_refused": False}] * 3
    [entry] = huntui.json("journal")
    assert (huntui.json("show")["total"], entry["name"], entry["attempt"]) == (4, "Zubat", 3)


def test_only_a_small_post_with_the_key_and_the_host_counts(phone, huntui, home):
    body = json.dumps([phone.tap()])
    for wrong in ({"Authorization": ""}, {"Authorization": "Bearer é"}, {"Host": "evil.test"}):
        assert phone.request("POST", "/taps", body, **wrong)[0] == 403
        for path in ("/view", "/hunts", "/picture"):
            assert phone.request("GET", path, **wrong) == (403, b"403: Forbidden")
    assert phone.request("GET", "/", Host="evil.test")[0] == 403
    assert phone.request("GET", "/taps", body)[0] == 405
    assert phone.request("POST", "/taps", body + " " * 64_000)[0] == 413
    assert phone.request("POST", "/taps", "[" * 9000)[0] == 400
    assert phone.request("POST", "/taps", body, **{"Content-Encoding": "gzip"})[0] == 400
    status, page = phone.request("GET", "/", Authorization="")
    assert status == 200 and b"Mew" not in page and phone.key.encode() not in page
    address.renew_key(Paths(home))
    assert phone.request("POST", "/taps", body)[0] == 403
    assert huntui.json("show")["total"] == 10


def test_a_flood_is_cut_off_and_a_strangers_does_not_keep_the_phone_out():
    now = [0]
    guard = Guard(lambda: "key", lambda: now[0])

    def passed(key, tries):
        headers, through = {"Authorization": f"Bearer {key}", "Host": ""}, 0
        for _ in range(tries):
            try:
                guard.check(SimpleNamespace(path="/", headers=headers))
                through += 1
            except web.HTTPTooManyRequests:
                pass
        return through

    assert (passed("guess", 500), passed("key", 500)) == (200, 200)
    now[0] += 1
    assert passed("key", 500) == 50


def test_a_long_queue_is_taken_from_its_start_in_parts(phone):
    reply = phone.give(*[phone.tap() for _ in range(30)])
    assert reply["view"]["number"] == str(10 + len(reply["endings"])) and reply["endings"]


def test_a_refused_or_unreadable_tap_is_said_and_holds_up_no_other(phone):
    taps = [phone.tap(stamp="soon"), phone.tap(), phone.tap("found"), phone.tap()]
    endings = phone.give(*taps)["endings"]
    assert [each["is_refused"] for each in endings] == [True, False, False, True]
    assert "Found after 11" in endings[2]["words"] and "is finished" in endings[3]["words"]


def test_taps_wait_while_the_sources_are_paused_or_the_disk_is_full(phone, home, monkeypatch):
    tap = phone.tap()
    set_paused(Paths(home), True)
    reply = phone.give(tap)
    assert (reply["endings"], reply["is_paused"]) == ([], True)
    set_paused(Paths(home), False)

    def fail(*_):
        raise OSError(28, "No space left")

    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", fail)
        reply = phone.give(tap)
    assert reply["endings"] == [] and "No space left" in reply["trouble"]
    assert (phone.give(tap)["view"]["number"], phone.hub.unsaved) == ("11", 0)


@pytest.mark.parametrize(
    ("options", "number", "buttons"),
    [
        ("--step 5", "20", "+5 Found Phase"),
        ("--preset bdsp/radar --at chain=7", "7", "+1 Found Phase Break Re-roll"),
        ("--preset genshin/character --step 1 --at pity=9", "9", "+1 Found Lost 50/50"),
        ("--preset osrs/graardor", "20", "+1 Found"),
        ("--found 2020-01-01", "20", ""),
    ],
)
def test_each_kind_has_its_own_lead_and_buttons(huntui, home, options, number, buttons):
    huntui(f"new Hunt --start 20 {options}")
    view = Viewer(home).view("", local_now())
    assert (view.number, " ".join(view.buttons.values())) == (number, buttons)


def test_the_view_has_no_note(huntui, home):
    huntui("new Mew --start 5 --notes private")
    huntui("phase --note private")
    view = Viewer(home).view("", local_now())
    assert "since the last" in view.standing and "private" not in repr(view)


def test_the_view_and_the_list_of_hunts_have_no_uid(tracker, home):
    origin = Origin("banner", "character", "genshin", "800000001")
    odds = tracker.catalog.odds(Recipe("genshin/character"))
    tracker.create("Genshin character 800000001", odds, lambda _: [Described(origin=origin)])
    shown = repr([(viewer := Viewer(home)).view("", local_now()), viewer.hunts()])
    assert "Genshin character (" in shown and "800000001" not in shown


def test_the_likeliest_home_address_is_chosen_and_never_a_public_one(monkeypatch):
    def adapters(**hosts):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=host)])
            for name, host in hosts.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    adapters(lo="127.0.0.1", vboxnet0="192.168.56.1", eth0="8.8.4.4", wlan0="10.0.0.7")
    assert list(address.home_addresses()) == ["10.0.0.7", "192.168.56.1"]
    adapters(lo="127.0.0.1", eth0="8.8.4.4", eth1=("fe80::1", 0, 2))
    for chosen in ("", "0.0.0.0", "8.8.4.4", "my pc"):
        with pytest.raises(InputError):
            address.host_for(chosen)


def test_the_command_refuses_a_port_that_is_taken(huntui):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = huntui.refused("phone --host 127.0.0.1 --port", taken.getsockname()[1])
    assert "Choose another address or port" in words
    assert "65535" in huntui.refused("phone --host 127.0.0.1 --port 70000")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_the_command_prints_its_address_once_it_is_serving(home):
    command = [sys.executable, *["-m", "huntui", "phone", "--host", "127.0.0.1", "--port", "0"]]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            port = int(url.split(":")[2].partition("/")[0])
            socket.create_connection(("127.0.0.1", port)).close()
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 0)
    assert url == f"http://127.0.0.1:{port}/#{address.phone_key(Paths(home))}"
