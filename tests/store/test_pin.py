import pytest


@pytest.fixture(autouse=True)
def pinned(huntui):
    """A is pinned, and B is in front."""
    huntui("new A --preset genshin/character --start 5")
    huntui("new B")
    huntui("pin --hunt A")


def active(huntui):
    hunt = huntui.json("show")
    return hunt["name"], hunt["pinned"]


def test_commands_follow_the_pin_until_it_is_taken_off(huntui):
    assert [huntui.json(command)["total"] for command in ("add 2", "undo", "redo")] == [7, 5, 7]
    assert huntui.json("unpin")["name"] == "A"
    assert active(huntui) == ("B", False)
    assert "No hunt is pinned" in huntui.refused("unpin")


def test_a_new_hunt_says_that_the_pin_stays_and_how_to_move_it(huntui):
    assert '"huntui pin"' in huntui.run("new C").err
    assert active(huntui) == ("A", True)
    huntui("pin")
    assert active(huntui) == ("C", True)


def test_the_pin_passes_to_the_next_target(huntui):
    huntui("new C --after B")
    assert active(huntui) == ("A", True)
    assert huntui.run("new D --after A").err == ""
    assert active(huntui) == ("D", True)


def test_a_finished_hunt_keeps_the_pin_until_another_starts(huntui):
    huntui("found")
    assert '"A" is finished' in huntui.refused("add")
    huntui("new Old --start 9 --found 2024-03-02")
    assert active(huntui) == ("A", True)
    huntui("new C")
    assert active(huntui) == ("C", True)


def test_deleting_takes_the_pin_off_and_undo_puts_it_back(huntui):
    hunt_id = huntui.json("delete --hunt A")["id"]
    assert active(huntui) == ("B", False)
    assert "in the trash" in huntui.refused("pin --hunt", hunt_id)
    huntui("undo")
    assert active(huntui) == ("A", True)


def test_undo_stays_with_the_pin_when_another_hunt_was_deleted(huntui):
    huntui("delete --hunt B")
    huntui("add 3")
    assert huntui.json("undo")["total"] == 5
    assert [hunt["name"] for hunt in huntui.json("list")] == ["A"]


def test_a_press_for_a_pinned_save_that_is_missing_goes_to_no_other(huntui, home):
    (home / "hunts" / f"{huntui.json('show')['id']}.jsonl").unlink()
    assert "is missing" in huntui.run("add").err
    assert huntui.json("show --hunt B")["total"] == 0
