"""Drop tables, links and banners arrive whole, through a shared folder or a full export."""

import pytest


@pytest.fixture(params=["sync", "export"])
def carry(request, tmp_path):
    """Brings one machine's changes to another, which then shows the same."""

    def shown(machine):
        hunts = sorted(machine.huntui.json("list"), key=lambda hunt: hunt["id"])
        return [(hunt, machine.huntui.json("journal --hunt", hunt["id"])) for hunt in hunts]

    def carry(source, destination):
        if request.param == "sync":
            source.sync()
            destination.sync()
        else:
            source.huntui("export --force", tmp_path / "all.json")
            destination.huntui("import", tmp_path / "all.json")
        assert shown(destination) == shown(source)

    return carry


@pytest.mark.parametrize(
    "table",
    [
        "--preset osrs/graardor",
        "--slot 'Bandos boots=1/9' --slot 'Bandos hilt=1/8' --item 'Bandos tassets=2%' --rolls 2",
    ],
)
def test_a_table_with_its_targets_and_drops(desk, couch, carry, table):
    desk.huntui(f"new G {table} --start 300 --have 'Bandos boots'")
    desk.huntui("set --want 'Bandos boots' --want 'Bandos hilt=2'")
    desk.huntui("add 20")
    desk.huntui("found --name 'Bandos hilt' --attempt 305 --date 2024-03-02 --note solo")
    desk.huntui("found --name 'Bandos tassets' --attempt 305")
    carry(desk, couch)
    boots, hilt, tassets = couch.huntui.json("journal --hunt G")
    assert (boots["held"], hilt["note"], tassets["attempt"]) == (True, "solo", 305)
    assert hilt["at"].startswith("2024-03-02")
    couch.huntui("found --hunt G --name 'Bandos hilt'")
    carry(couch, desk)
    assert desk.huntui.json("report luck --hunt G")["completed_on"] == 320
    desk.huntui("undo --hunt G")
    carry(desk, couch)
    assert couch.huntui.json("show --hunt G")["status"] == "hunting"


def test_a_link_and_its_end(desk, couch, carry):
    desk.huntui("new Eevee --step 2")
    desk.huntui("link Ralts Eevee")
    carry(desk, couch)
    couch.huntui("add --hunt Ralts")
    carry(couch, desk)
    assert desk.totals() == [("Eevee", 2), ("Ralts", 101)]
    desk.huntui("unlink Eevee")
    carry(desk, couch)
    couch.huntui("add --hunt Ralts")
    assert couch.totals() == [("Eevee", 2), ("Ralts", 102)]


def test_the_state_of_a_banner_that_was_left(desk, couch, carry):
    desk.huntui("new Furina --preset genshin/character")
    for command in ("add 75", "phase", "add 30", "set --preset genshin/weapon", "add 12"):
        desk.huntui(command)
    carry(desk, couch)
    state = couch.huntui.json("set --hunt Furina --preset genshin/character")["state"]
    assert state == {"pity": 30, "guaranteed": 1, "radiance": 2}
    carry(couch, desk)
    state = desk.huntui.json("set --hunt Furina --preset genshin/weapon")["state"]
    assert state == {"pity": 12, "guaranteed": 0, "fate": 0}


def test_a_next_target_keeps_its_pity_and_counts_no_pull_twice(desk, couch, carry):
    desk.huntui("new Furina --preset genshin/character")
    for command in ("add 80", "found --ago 6", "new Nahida --after Furina"):
        desk.huntui(command)
    carry(desk, couch)
    assert couch.huntui.json("show --hunt Nahida")["state"]["pity"] == 6
    assert couch.huntui.json("report lifetime")["attempts"] == 100 + 80
