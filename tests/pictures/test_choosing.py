import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from huntui.pictures.files import Subject, picture_file
from huntui.store.files import Paths

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def saved(picture, format="PNG", **options):
    picture.save(file := BytesIO(), format, **options)
    return file.getvalue()


def red_beside_blue(width, height):
    picture = Image.new("RGB", (width, height), "blue")
    picture.paste("red", (0, 0, width // 2, height))
    return picture


def png_claiming(width, height):
    png = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.fixture
def kept(huntui, home, tmp_path):
    def keep(data):
        (tmp_path / "my é.png").write_bytes(data)
        huntui("new Vorki --picture", tmp_path / "my é.png")
        [copy] = (home / "pictures").iterdir()
        return Image.open(BytesIO(copy.read_bytes()))

    return keep


def test_setting_removing_and_undoing(huntui, tracker, tmp_path):
    def shown():
        return picture_file(tracker.store.paths, Subject.of_hunt(tracker.hunt(tracker.pick(None))))

    huntui("new Vorki")
    red_beside_blue(4, 2).save(original := tmp_path / "a.bmp")
    huntui("set --picture", f'"{original}"')
    original.unlink()
    assert (copy := shown()).read_bytes().startswith(b"\x89PNG")
    huntui("set --picture off")
    assert shown() is None
    huntui("undo")
    assert shown() == copy


def test_a_photo_is_upright_small_and_without_its_metadata(kept):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "at home"  # To be turned clockwise; a description.
    copy = kept(saved(red_beside_blue(2000, 1000), "JPEG", exif=exif))
    assert copy.size == (256, 512)
    assert copy.getpixel((100, 10))[0] > 240 < copy.getpixel((100, 500))[2]
    assert not copy.info and not copy.getexif()


def test_pixel_art_stays_crisp(kept):
    art = Image.new("RGBA", (33, 21), RED)
    for step in range(21):
        art.putpixel((step, step), BLUE)
    framed = Image.new("RGBA", (1000, 1000))
    framed.paste(art.resize((33 * 23, 21 * 23), Image.Resampling.NEAREST), (7, 11))
    assert kept(saved(framed)).tobytes() == art.tobytes()


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG"])
def test_an_animation_gives_its_first_frame(kept, format):
    first, second = (Image.new("RGB", (4, 4), colour) for colour in ("red", "blue"))
    data = saved(first, format, save_all=True, append_images=[second], lossless=True)
    assert kept(data).getpixel((0, 0)) == RED


def test_sixteen_bit_grey_is_not_white(kept):
    assert kept(saved(Image.new("I;16", (2, 2), 257 * 100))).getpixel((0, 0))[0] == 100


REFUSED = {
    "empty": (lambda: b"", "not a picture"),
    "text": (lambda: b"<svg></svg>", "not a picture"),
    "cut": (lambda: saved(Image.effect_noise((64, 64), 50))[:900], "damaged or cut short"),
    "clear": (lambda: saved(Image.new("RGBA", (4, 4))), "wholly transparent"),
    "bytes": (lambda: saved(Image.new("1", (1, 1))) + bytes(30_000_000), "30 MB"),
    "pixels": (lambda: png_claiming(8000, 8000), "52 million pixels"),
    "warned-of": (lambda: png_claiming(10_000, 10_000), "52 million pixels"),
    "bomb": (lambda: png_claiming(90_000, 90_000), "52 million pixels"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_makes_nothing(huntui, home, tmp_path, case):
    make, words = REFUSED[case]
    (tmp_path / "bad.png").write_bytes(make())
    refusal = huntui.refused("new Vorki --picture", tmp_path / "bad.png")
    assert "bad.png" in refusal and words in refusal
    assert huntui.json("list") == [] and not (home / "pictures").exists()


def test_what_is_no_file_is_refused(huntui, tmp_path):
    huntui("new Vorki")
    assert "not a file" in huntui.refused("set --picture", tmp_path)
    assert "gone.png" in huntui.refused("set --picture", tmp_path / "gone.png")
    assert "Give the name" in huntui.refused("set --picture", "")


def test_a_change_that_is_refused_keeps_no_copy(huntui, home, tmp_path):
    huntui("new Vorki")
    red_beside_blue(4, 2).save(tmp_path / "a.png")
    huntui.refused("set --found 2020-01-01 --picture", tmp_path / "a.png")
    assert not (home / "pictures").exists()


@pytest.mark.parametrize("name", ["../settings.toml", "..", "x" * 5000, "a\0b"], ids=range(4))
def test_a_name_in_a_log_leads_nowhere_else(home, name):
    (home / "pictures").mkdir(parents=True)
    (home / "settings.toml").touch()
    assert picture_file(Paths(home), Subject(name, "Vorki", 0)) is None
