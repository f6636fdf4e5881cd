import stat
import sys
import zipfile

from huntui.store.sources.secrets import read_secret, write_secret


def test_a_secret_is_kept_for_the_user_alone_and_travels_nowhere(huntui, tracker, home, tmp_path):
    paths = tracker.store.paths
    write_secret(paths, "phone_key", "sesame")
    write_secret(paths, "obs_password", "hunter2")
    assert (read_secret(paths, "phone_key"), read_secret(paths, "obs_password")) == (
        "sesame",
        "hunter2",
    )
    assert sys.platform == "win32" or stat.S_IMODE(paths.secrets.stat().st_mode) == 0o600
    huntui("new Mew")
    huntui("export", tmp_path / "all.json")
    huntui("sync", tmp_path / "shared")
    [backup] = paths.backups.glob("*.zip")
    with zipfile.ZipFile(backup) as archive:
        contents = list(map(archive.read, archive.namelist()))
    contents += [e.read_bytes() for e in tmp_path.rglob("*") if e.is_file() and e != paths.secrets]
    assert not [each for each in contents if b"sesame" in each or b"hunter2" in each]


def test_a_damaged_file_of_secrets_holds_none(tracker, home):
    home.mkdir(exist_ok=True)
    tracker.store.paths.secrets.write_text('phone_key = "sesame')
    assert read_secret(tracker.store.paths, "phone_key") == ""
