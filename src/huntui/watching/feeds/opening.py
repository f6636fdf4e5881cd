"""Opens the feed that a setting names. Only that feed's library is loaded."""

from huntui.store.files import Paths
from huntui.store.settings import Watching
from huntui.store.sources.secrets import read_secret
from huntui.watching.feeds.feed import Feed


def open_feed(setting: Watching, paths: Paths) -> Feed:
    if setting.feed == "monitor":
        from huntui.watching.feeds.monitor import MonitorFeed

        return MonitorFeed(setting.name or "1", setting.part)
    if setting.feed == "obs":
        from huntui.watching.feeds.obs import ObsFeed

        return ObsFeed(setting.name, setting.obs_address, read_secret(paths, "obs_password"))
    from huntui.watching.feeds.playing import CameraFeed, VideoFeed

    if setting.feed == "camera":
        return CameraFeed(setting.name)
    return VideoFeed(setting.name, setting.since)
