import sys
import time

import pytest
from PIL import Image

from huntui.errors import HuntuiError
from huntui.store.settings import Watching, read_settings
from huntui.watching.feeds import cameras
from huntui.watching.feeds.obs import ObsFeed, obs_sources
from huntui.watching.feeds.playing import CameraFeed, VideoFeed
from tests.obs_server import PASSWORD, ObsServer


@pytest.fixture
def obs():
    with ObsServer() as server:
        yield server


def test_obs_lists_what_has_a_picture_and_gives_it(obs):
    assert obs_sources(obs.address, PASSWORD) == {"Game": "source", "[b]Live": "scene"}
    with ObsFeed("Game", obs.address, PASSWORD) as feed:
        assert feed.grab().getpixel((9, 9)) == pytest.approx((0, 0, 128), abs=3)


@pytest.mark.parametrize(
    ("source", "password", "words"),
    [
        ("Game", "", "OBS wants the password"),
        ("Game", "hunter3", "OBS refused the password"),
        ("Gone", PASSWORD, 'OBS has no source "Gone"'),
    ],
)
def test_obs_says_what_is_wrong_and_never_the_password(obs, source, password, words):
    with pytest.raises(HuntuiError, match=words) as error:  # noqa: SIM117
        with ObsFeed(source, obs.address, password) as feed:
            feed.grab()
    assert "hunter" not in str(error.value)


def test_obs_that_quits_is_a_plain_error(obs):
    with ObsFeed("Game", obs.address, PASSWORD) as feed:
        obs.picture = None
        with pytest.raises(HuntuiError, match="OBS does not answer at 127"):
            feed.grab()


@pytest.mark.parametrize(
    "address", ["", ":1", "localhost:x", "me:hunter2@localhost", "ws://a/", "["]
)
def test_an_address_is_a_host_and_a_port(address):
    with pytest.raises(HuntuiError, match=r"^The address of OBS is a host and a port, such as"):
        obs_sources(address, "")


@pytest.fixture
def video(tmp_path):
    """Ten seconds, each brighter than the last by 20."""
    av = pytest.importorskip("av")
    with av.open(tmp_path / "ramp.mp4", "w") as file:
        stream = file.add_stream("mpeg4", 5, width=1280, height=720)
        for n in range(50):
            picture = Image.new("RGB", (16, 16), (20 * (n // 5),) * 3)
            file.mux(stream.encode(av.VideoFrame.from_image(picture)))
        file.mux(stream.encode())
    return str(tmp_path / "ramp.mp4")


def test_a_video_is_taken_up_where_it_has_got_to_and_never_begins_again(video, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    with VideoFeed(video, since=1000 - 6.99) as feed:
        picture = feed.grab()
    assert picture.size == (480, 270)
    assert picture.getpixel((9, 9))[0] == pytest.approx(120, abs=5)
    with VideoFeed(video, since=900) as feed, pytest.raises(HuntuiError, match="has ended"):
        feed.grab()


def test_what_is_no_video_is_refused(tmp_path):
    pytest.importorskip("av")
    (tmp_path / "notes.mp4").write_text("no video", "utf-8")
    with pytest.raises(HuntuiError, match="The video cannot be opened: Invalid data"):
        VideoFeed(str(tmp_path / "notes.mp4"), 0)


def test_a_missing_pyav_is_named_with_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(HuntuiError, match="-m pip install av"):
        CameraFeed("Card")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list")
def test_cameras_are_listed_from_their_names_alone(tmp_path, monkeypatch):
    for number, (name, index) in enumerate([("Card", 0), ("Card", 1), ("Cam", 0), ("Card", 0)]):
        (folder := tmp_path / f"video{number}").mkdir()
        (folder / "name").write_text(f"{name}\n", "utf-8")
        (folder / "index").write_text(f"{index}\n", "utf-8")
    monkeypatch.setattr(cameras, "_LINUX_DEVICES", tmp_path)
    assert cameras.camera_names() == ["Card", "Cam", "/dev/video3"]
    assert cameras.camera_address("Cam") == ("/dev/video2", "v4l2")


def test_a_mistake_in_the_settings_opens_nothing(tmp_path):
    (file := tmp_path / "settings.toml").write_text('[screen]\nfeed="camera"\nnam="x"', "utf-8")
    settings, problems = read_settings(file)
    assert (settings.screen, len(problems)) == (Watching(), 1)
