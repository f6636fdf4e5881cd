from datetime import date

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.origin import Origin
from huntui.reports.cards import fonts, lettering
from huntui.reports.cards.canvas import MARGIN, PANEL, WIDTH
from huntui.reports.cards.contents import collection_card, hunt_card, trophy_words
from huntui.reports.collection import trophies_in

TODAY = date(2026, 3, 1)


@pytest.fixture
def card_after(huntui, tracker):
    def card(*commands):
        for command in commands:
            huntui(command)
        return hunt_card(tracker.hunt(tracker.pick(None)), TODAY)

    return card


@pytest.fixture
def drawn(huntui, tmp_path):
    def picture(options=""):
        huntui(f"card --force {options}", tmp_path / "card.png")
        with Image.open(tmp_path / "card.png", formats=["PNG"]) as image:
            return image.convert("RGB")

    return picture


def test_a_phasing_hunt_and_then_its_find(card_after):
    card = card_after(
        "new Seedot --rate 1/100 --share 50% --start 30", "phase --name Zubat", "add 12"
    )
    assert (card.status, card.figure) == ("Still hunting · 1 Mar 2026", 42)
    assert card.facts == [("Odds", "1 in 200"), ("Phase", "2"), ("This phase", "12")]
    assert card.hits == "Latest: Zubat (30)"
    card = card_after("set --hours 2", "found --date 2024-03-02")
    assert (card.status, card.figure, card.facts[0]) == (
        "Found · 2 Mar 2024",
        42,
        ("Time", "2 h 00"),
    )
    assert card.gauge == pytest.approx(0.995**42)


def test_a_banner_leads_with_pity_but_shows_a_fresh_find(card_after):
    card = card_after(
        "new Wishes --preset genshin/character --copies 3 --start 44", "phase", "add 80"
    )
    assert (card.figure, card.unit, card.facts[0]) == (80, "pity of 90", ("Guaranteed", "Yes"))
    card = card_after("found --name Furina")
    assert (card.name, card.figure, card.facts[0]) == ("Furina", 124, ("At pity", "80"))
    card = card_after("add 1")
    assert (card.name, card.figure, card.is_found) == ("Wishes", 1, False)


def test_a_table_is_judged_on_the_attempt_that_completed_it(card_after):
    card = card_after("new Boss --item Axe=1/10 --item Hat=1/10 --start 5", "found --name Axe")
    assert (card.facts[0], card.hits) == (("Targets held", "1 of 2"), "Held: Axe")
    card = card_after("add 2", "found --name Hat", "add 100")
    assert (card.figure, card.status[:8]) == (7, "Complete")
    assert card.gauge == pytest.approx(1 - (1 - 0.9**7) ** 2)


def test_a_find_on_attempt_40_at_1_in_100(card_after, tracker):
    card = card_after("new Mew --rate 1/100 --start 40", "found")
    assert card.gauge == pytest.approx(0.66897, abs=5e-6)
    assert card.verdict == "Found after 40 attempts: luckier than 66.9% of hunters."
    card_after("new Late --rate 1/100 --start 300", "found")
    shelf = collection_card(tracker.hunts(), tracker.catalog, TODAY)
    assert shelf.facts[0] == ("Luckier than 66.9% of hunters", "Mew")
    (mew,) = (each for each in shelf.latest if each.name == "Mew")
    assert "Luckier than 66.9%" in trophy_words(mew, has_room=True)


def test_a_table_counts_the_drops_held_and_gives_the_dry_streak(card_after):
    card = card_after(
        "new Boss --item Axe=1/10 --item Hat=1/10 --item Pet=1/999 --have Pet --start 5",
        "found --name Axe",
        "add 15",
    )
    assert card.facts[1:3] == [("Drops held", "2"), ("Dry streak", "15 attempts")]
    assert card.verdict == "Driest: Hat, 20 attempts without one: 1 in 8 go this dry."
    assert card.gauge == pytest.approx(1 - 0.9**20)


def test_a_chain_leads_its_card_and_a_banner_has_no_time(card_after):
    card = card_after("new Shinx --preset bdsp/radar --start 30", "break", "add 4")
    assert (card.figure, card.unit) == (4, "chain")
    card = card_after("new A --preset genshin/character --start 9", "set --hours 2", "phase")
    assert not any("Time" in label for label, _ in card.facts)
    assert card.hits == "Latest: a lost 50/50 (9)"


def test_with_no_picture_there_is_no_placeholder(huntui, drawn):
    huntui("new Mew")
    assert max(high for _, high in drawn().crop((200, 335, 440, 350)).getextrema()) < PANEL[2]


def test_every_preset_has_a_card(tracker):
    presets = [
        f"{key}/{each}" for key, game in tracker.catalog.games().items() for each in game.methods
    ]
    for preset in presets:
        hunt = tracker.create("Mew", tracker.catalog.odds(Recipe(preset)), edits.add(3))
        assert hunt_card(hunt, TODAY).figure == 3, preset


@pytest.mark.parametrize("name", ["Genshin character 700000001", "Mine 700000001 at last"])
def test_no_card_has_a_uid(huntui, tracker, name):
    huntui("new --start 5", name)
    huntui("found")
    hunt = replace(tracker.hunts()[0], origin=Origin("banner", "character", "genshin", "700000001"))
    assert "700000001" not in hunt_card(hunt, TODAY).name
    assert "700000001" not in collection_card([hunt], tracker.catalog, TODAY).latest[0].name


def test_a_large_collection_shows_its_latest(huntui, tracker, drawn):
    empty = drawn("--collection")
    huntui("new Many --copies 20")
    for n in range(1, 15):
        huntui(f"add {n}")
        huntui(f"found --name No{n}")
    card = collection_card(tracker.hunts(), tracker.catalog, TODAY)
    assert [each.name for each in card.latest] == [f"No{n}" for n in range(14, 2, -1)]
    assert (card.kept, [name for _, name in card.facts]) == (14, ["No1", "No14"])
    assert drawn("--collection") != empty


def test_pixel_art_stays_crisp(huntui, drawn, tmp_path):
    art = Image.new("RGB", (9, 9), (255, 0, 0))
    art.putpixel((4, 4), (0, 0, 255))
    art.save(tmp_path / "art.png")
    huntui("new Mew")
    huntui("set --picture", tmp_path / "art.png")
    middle = drawn().crop((148, 156, 348, 356))
    assert {colour for _, colour in middle.getcolors()} == {(255, 0, 0), (0, 0, 255)}


@pytest.mark.parametrize("has_fonts", [True, False])
def test_a_long_name_stays_within_the_margin(huntui, drawn, monkeypatch, tmp_path, has_fonts):
    if not has_fonts:
        (tmp_path / "arial.ttf").write_bytes(b"not a font")
        (tmp_path / "folder.ttf").mkdir()
        monkeypatch.setattr(fonts, "system_folders", lambda: [tmp_path])
    huntui("new A")
    short = drawn()
    huntui("set --name", "Wéイ" * 33)
    _, _, right, bottom = ImageChops.difference(short, drawn()).getbbox()
    assert WIDTH - 2 * MARGIN < right <= WIDTH - MARGIN + 2
    assert bottom < 184


@pytest.mark.parametrize("name", ["イーブイ", "이브이", "Привет", "नमस्ते", "مرحبا"])
def test_a_font_is_found_for_each_script(name):
    typeface = fonts.Typeface(fonts.system_folders(), bold=False)
    if not any(font.get_nominal_glyph(ord(name[0])) for font in typeface._system_fonts()):
        pytest.skip("This system has no font for it.")
    assert all(glyph.id for glyph in lettering.shaped(f"Mew {name}", typeface).glyphs)


def test_hebrew_reads_from_the_right_and_its_numbers_do_not():
    spans = list(lettering._left_to_right("Mew אב 12 גד!"))
    assert spans == [("Mew ", False), (" גד", True), ("12", False), ("אב ", True), ("!", False)]


def test_a_file_is_overwritten_only_when_asked(huntui, tmp_path):
    huntui("new Mew")
    path = tmp_path / "mine.png"
    path.write_bytes(b"mine")
    assert "--force" in huntui.refused("card", path)
    assert ".png" in huntui.refused("card", tmp_path / "mine.jpg")
    assert "not allowed" in huntui.refused("card --collection --hunt Mew", path)
    assert path.read_bytes() == b"mine"
    assert huntui.json("card --force", path)["file"] == str(path)
    assert path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("preset", "kind", "took"),
    [("rse/wild", "Phase", "44 encounters"), ("genshin/character", "Loss", "44 pulls")],
)
def test_a_tile_names_a_phase_apart_from_its_attempts(huntui, tracker, preset, kind, took):
    hunt_id = huntui.json(f"new A --preset {preset} --start 44")["id"]
    huntui("phase --name B --date 2024-03-02")
    (trophy,) = trophies_in(tracker.hunt(hunt_id), tracker.catalog)
    assert trophy_words(trophy, has_room=True)[::2] == [took, f"{kind} · 2 Mar 2024"]
    assert trophy_words(trophy, has_room=False) == [f"{kind} after 44"]
