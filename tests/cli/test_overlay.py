import json
import subprocess
import sys

import pytest
from PIL import Image

from huntui.hunt.editing import edits
from huntui.hunt.events import Described
from huntui.reports.render.template import FIELDS


@pytest.fixture
def obs(home, tmp_path):
    home.mkdir()
    (home / "settings.toml").write_text(f"[stream]\nfolder = '{tmp_path / 'obs'}'", "utf-8")
    return tmp_path / "obs"


def plates(obs):
    return json.loads((obs / "overlay.js").read_text("utf-8").removeprefix("huntui(")[:-1])


def shown(obs):
    return next(iter(plates(obs)), None)


def show_every_part(home):
    with (home / "settings.toml").open("a", encoding="utf-8") as settings:
        settings.write("\nodds = true\ngame = true\nclock = true\nphases = true")


def add_sprite(home, number):
    sprite = Image.new("RGBA", (96, 96))
    sprite.paste("red", (10, 10, 40, 30))
    sprite.putpixel((10, 10), (0, 0, 0, 255))  # Or it would count as blown-up pixel art.
    (home / "cache" / "sprites").mkdir(parents=True, exist_ok=True)
    sprite.save(home / "cache" / "sprites" / f"{number}.png")


def test_it_follows_the_active_hunt_and_is_empty_with_none(huntui, obs):
    huntui("new A --rate 1/2 --start 1")
    assert (shown(obs)["unit"], shown(obs)["chance"]) == (
        "attempt",
        {"words": "50.00%", "share": 0.5},
    )
    for command, name, count in (
        ("new B --start 1999", "B", "1,999"),
        ("add --hunt A", "B", "1,999"),
        ("pin --hunt A", "A", "2"),
        ("add", "A", "3"),
        ("unpin", "B", "1,999"),
        ("delete --hunt B", "A", "3"),
    ):
        huntui(command)
        assert (shown(obs)["name"], shown(obs)["count"]) == (name, count)
        assert (obs / "active.txt").read_text("utf-8") == count.replace(",", "")
    huntui("delete --hunt A")
    assert shown(obs) is None


@pytest.mark.parametrize(
    ("preset", "mark", "unit", "state"),
    [
        ("bdsp/radar", "break", "chain", "34 patches"),
        ("genshin/character", "phase", "pity of 90", "34 pulls · Guaranteed, at most 86 more"),
    ],
)
def test_it_leads_with_the_same_figure_as_the_app(huntui, obs, preset, mark, unit, state):
    for command in (f"new A --preset {preset} --start 30", mark, "add 4"):
        huntui(command)
    assert (shown(obs)["count"], shown(obs)["unit"]) == ("4", unit)
    assert shown(obs)["state"].startswith(state)


def test_linked_hunts_stand_side_by_side(huntui, obs):
    huntui("new A --start 10")
    huntui("new B")
    for command, expected in (
        ("link B A", ["B 0", "A 10"]),
        ("add", ["B 1", "A 11"]),
        ("set --hunt A --name C", ["B 1", "C 11"]),
        ("delete --hunt C", ["B 1"]),
        ("restore --hunt C", None),
        ("pin --hunt B", ["B 1", "C 11"]),
        ("unlink C", ["B 1"]),
    ):
        huntui(command)
        assert expected in (None, [f"{each['name']} {each['count']}" for each in plates(obs)])


def test_the_extra_parts_show_when_chosen_and_where_they_apply(huntui, home, obs):
    def extras():
        return [shown(obs)[part] for part in ("rate", "game", "clock", "phases")]

    for command in ("new A --preset rse/wild --start 30", "phase --name Zubat", "add 12", "phase"):
        huntui(command)
    assert not any(extras())
    show_every_part(home)
    huntui("set --hours 2")
    assert extras() == [
        "1 in 8,192",
        "Ruby / Sapphire / Emerald, Wild",
        {"seconds": 7200, "at": None},
        [{"name": "Zubat", "took": "30"}, {"name": "Phase 2", "took": "12"}],
    ]
    huntui("new B --preset genshin/character --start 5")
    huntui("phase")
    assert extras()[0].startswith("Next pull: ") and extras()[2:] == [None, []]


def test_a_found_hunt_gives_its_luck(huntui, obs):
    huntui("new A --rate 1/100 --start 40")
    huntui("found")
    assert shown(obs)["chance"]["words"] == "Luckier than 66.9% of hunters"
    assert shown(obs)["chance"]["share"] == pytest.approx(0.66897, abs=5e-6)


def test_the_page_is_renewed_and_the_users_styles_never_are(huntui, obs):
    huntui("new A")
    page = (obs / "overlay.html").read_bytes()
    (obs / "overlay.html").write_text("an older page", "utf-8")
    (obs / "overlay.css").write_text("", "utf-8")
    huntui("add")
    assert ((obs / "overlay.html").read_bytes(), (obs / "overlay.css").read_bytes()) == (page, b"")


def test_a_press_keeps_the_picture_and_loads_neither_pillow_nor_species(huntui, obs, home):
    add_sprite(home, 280)
    huntui("new Ralts")
    picture = shown(obs)["picture"]
    with Image.open(obs / picture.partition("?")[0]) as copy:
        assert copy.size == (30, 20)
    huntui("new Eevee")
    script = """if True:
        import sys
        from huntui.cli.main import main
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
        assert main(["add"]) == main(["undo"]) == 0 and "PIL" not in sys.modules
        assert not any(path.endswith("species.tsv") for path in opened)
    """
    for name, expected in (("Eevee", ""), ("Ralts", picture)):
        huntui(f"pin --hunt {name}")
        subprocess.run([sys.executable, "-c", script], check=True)
        assert shown(obs)["picture"] == expected


def test_a_damaged_picture_holds_up_nothing(huntui, obs, home):
    add_sprite(home, 280)
    (home / "cache" / "sprites" / "280.png").write_bytes(b"\x89PNG")
    assert huntui.run("new Ralts").err == ""
    assert (shown(obs)["name"], shown(obs)["picture"]) == ("Ralts", "")


def test_phase_fields_and_separators(huntui):
    template = "{count:,}|{count}|{total:,}|{phase}|{phase_count:,}|{name:,}|{timer}"
    huntui("new A --share 1% --copies 2 --start 1200")
    for commands, text in (
        ([], "1,200|1200|1,200|1|1,200"),
        (["phase", "add 1030"], "2,230|2230|2,230|2|1,030"),
        (["found", "add 7"], "7|7|2,237|1|7"),
        (["phase", "add 2", "phase", "add 5", "found"], "14|14|2,244|3|5"),
    ):
        for command in commands:
            huntui(command)
        assert huntui("show --format", template) == f"{text}|A|\n"
    assert "{count}" in huntui.refused("show --format {count:>9}")


def test_a_uid_in_the_name_of_an_old_import_stays_off_the_stream(huntui, obs, tracker):
    names = set()
    for uid in ("800000001", "700000001"):
        hunt_id = huntui.json("new", f"Zenless W-Engine {uid}")["id"]
        tracker.change(hunt_id, lambda _, uid=uid: [Described(source=f"gacha zzz w-engine {uid}")])
        assert shown(obs)["name"].startswith("Zenless W-Engine") and uid not in shown(obs)["name"]
        assert huntui("show --format {name}").strip() == shown(obs)["name"]
        assert huntui.json("show --hunt", shown(obs)["name"])["name"] == f"Zenless W-Engine {uid}"
        names.add(shown(obs)["name"])
    assert len(names) == 2
    tracker.change(hunt_id, edits.describe(name=f"Add me: {uid}"))
    assert shown(obs)["name"] == f"Add me: {uid}"


@pytest.mark.parametrize(("name", "since"), [("", "the last"), ("Zubat", "Zubat")])
def test_no_note_reaches_the_stream(huntui, home, obs, name, since):
    template = " ".join(f"{{{field}}}" for field in FIELDS)
    (home / "settings.toml").write_text(
        f"[stream]\nfolder = '{obs}'\ntemplate = '{template}'", "utf-8"
    )
    show_every_part(home)
    huntui("new Mew --copies 2 --start 5")
    huntui("set --notes SECRET")
    huntui("found --note SECRET")
    huntui("add 4")
    huntui("phase --note SECRET --name", name)
    huntui("add 3")
    assert shown(obs)["state"].startswith(f"Phase 2, 3 since {since} · ")
    assert (obs / "active.txt").read_text("utf-8").startswith("Mew 7 12 ")
    assert not [path for path in obs.iterdir() if b"SECRET" in path.read_bytes()]
    assert f"3 since {name or 'SECRET'}" in huntui("show")
