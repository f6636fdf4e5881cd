import subprocess
import sys

import pytest
from PIL import Image

from huntui.pictures.half_blocks import Cell, half_blocks, shaded
from huntui.pictures.pixels import pixels_of
from huntui.store.files import Paths

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
_INKS = {"r": (*RED, 255), "b": (*BLUE, 255), "w": (*WHITE, 255), "k": (*BLACK, 255)}


@pytest.fixture
def cells(home, tmp_path):
    def draw(art, width, height):
        rows = art.split()
        picture = Image.new("RGBA", (len(rows[0]), len(rows)))
        picture.putdata([_INKS.get(ink, (0, 255, 0, 0)) for row in rows for ink in row])
        picture.save(tmp_path / "new.png")
        (tmp_path / "new.png").replace(tmp_path / "art.png")
        return half_blocks(pixels_of(Paths(home), tmp_path / "art.png"), width, height)

    return draw


def test_it_is_trimmed_and_keeps_its_transparency(cells):
    assert cells("...... .r.r.. .bb... ....b. ......", 4, 2) == [
        [Cell("▀", RED, BLUE), Cell("▄", BLUE), Cell("▀", RED), Cell(" ")],
        [Cell(" "), Cell(" "), Cell(" "), Cell("▀", BLUE)],
    ]


def test_it_grows_only_by_whole_factors(cells):
    assert cells("rb", 5, 9) == [[Cell("▀", RED, RED)] * 2 + [Cell("▀", BLUE, BLUE)] * 2]


def test_shrinking_takes_no_colour_from_what_is_transparent(cells):
    assert cells("rrrb r.rb", 2, 1) == [[Cell("▀", RED), Cell("▀", (127, 0, 127))]]


@pytest.mark.parametrize("art", ["r" * 300, "r " * 300, "rb br", "rbr " * 7])
def test_it_fits_any_room(cells, art):
    for width, height in [(1, 1), (3, 40), (40, 3), (17, 9)]:
        rows = cells(art, width, height)
        assert 1 <= len(rows) <= height
        assert 1 <= len(rows[0]) <= width
    assert cells(art, 0, 5) == cells(art, 5, 0) == []


def test_without_colour_light_and_dark_differ(cells):
    rows = cells("wkr.wk wk.r..", 6, 1)
    assert shaded(rows, on_dark=True) == [[Cell(glyph) for glyph in "█░▀▄▀ "]]
    assert shaded(rows, on_dark=False) == [[Cell(glyph) for glyph in "░█▀▄ ▀"]]
    assert shaded(cells("k k", 1, 1), on_dark=True) == [[Cell("█")]]


def test_a_cached_picture_needs_no_pillow_at_any_size(cells, home, tmp_path):
    cells("rb br", 2, 1)
    script = (
        "import sys; from pathlib import Path; from huntui.store.files import Paths;"
        "from huntui.pictures.half_blocks import half_blocks;"
        "from huntui.pictures.pixels import pixels_of;"
        "rows = half_blocks(pixels_of(Paths(Path(sys.argv[1])), Path(sys.argv[2])), 8, 4);"
        "print(len(rows), 'PIL' in sys.modules)"
    )
    command = [sys.executable, "-c", script, home, tmp_path / "art.png"]
    assert subprocess.check_output(command, text=True).split() == ["4", "False"]


def test_a_stale_or_damaged_cache_is_passed_over(cells, home, tmp_path):
    cells("r", 1, 1)
    assert cells("b", 1, 1) == [[Cell("▀", BLUE)]]
    (home / "cache/pixels/art").write_bytes(b"damage")
    assert half_blocks(pixels_of(Paths(home), tmp_path / "art.png"), 1, 1) == [[Cell("▀", BLUE)]]


def test_art_that_was_blown_up_is_drawn_by_its_own_pixels(cells):
    assert cells("rrrrbbbb " * 4, 3, 9) == [[Cell("▀", RED), Cell("▀", BLUE)]]
