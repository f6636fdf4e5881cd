import pytest

from huntui.errors import InputError
from huntui.inputs.pad.meanings import Capture, PadChords
from huntui.inputs.pad.names import parse_buttons
from huntui.inputs.pad.process import Button


def buttons(story, gap=1):
    """ "a" goes down and "-a" comes up, on the second pad if a ' follows."""
    for index, word in enumerate(story.split()):
        yield Button(word.count("'"), word.strip("-'"), word[0] != "-", index * gap)


def acts(story, gap=1):
    chords = PadChords((parse_buttons(text), text) for text in ("a", "a+b", "a+b+x", "y"))
    return [meaning for button in buttons(story, gap) for meaning in chords.hear(button)]


@pytest.mark.parametrize(
    ("story", "meant"),
    [
        ("y", ["y"]),
        ("start y -y y", ["y", "y"]),
        ("a", []),
        ("a -a", ["a"]),
        ("a b -a -b", ["a+b"]),
        ("a b -b b -b -a", ["a+b", "a+b"]),
        ("a b x -a -b -x", ["a+b+x"]),
        ("x a b -x -b -a", ["a+b+x"]),
        ("a y -a", ["y", "a"]),
        ("a b' -a -b'", ["a"]),
        ("y y'", ["y", "y"]),
    ],
)
def test_only_the_most_specific_chord_of_one_pad_acts(story, meant):
    assert acts(story) == meant


def test_one_pad_that_shows_as_two_counts_once():
    assert acts("y y' -y -y' y y'", gap=0.01) == ["y", "y"]
    assert acts("a a' b b' -a -a' -b -b'", gap=0.01) == ["a+b"]


@pytest.mark.parametrize(
    ("story", "chord"), [("a b", ""), ("-x a x' b -b y -a", "a b"), ("a -a b -b", "a")]
)
def test_a_capture_ends_at_the_first_release(story, chord):
    capture = Capture()
    for button in buttons(story):
        capture.hear(button)
    assert capture.chord == set(chord.split())


@pytest.mark.parametrize(
    ("text", "words"), [("strat", 'mean "start"'), ("a+a", "twice"), ("a+", 'no button ""')]
)
def test_a_misspelt_chord_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parse_buttons(text)
