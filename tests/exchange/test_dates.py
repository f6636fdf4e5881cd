from datetime import UTC, time

import pytest

from huntui.errors import InputError
from huntui.exchange.tables.dates import Dates


def read(text):
    return Dates([text], UTC).read(text, time(12)).isoformat(" ")


@pytest.mark.parametrize(
    "text",
    [
        *("04.03.2024", "4. 3. 2024", "2024/3/4", "2024年3月4日", "2024년 3월 4일", "2024. 3. 4."),
        *("04-Mar-24", "Monday, March 4th, 2024", "4 de marzo de 2024", "Montag, 4. März 2024"),
    ],
)
def test_a_day_alone_takes_the_given_time(text):
    assert read(text) == "2024-03-04 12:00:00+00:00"


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("12:05 a.m.", "00:05:00+00:00"),
        ("at 9:15:30pm", "21:15:30+00:00"),
        ("21:05 PM", "21:05:00+00:00"),
        ("21:05:07.5", "21:05:07+00:00"),
        ("9:05 UTC+08:00", "09:05:00+08:00"),
        ("9:05 -0500", "09:05:00-05:00"),
    ],
)
@pytest.mark.parametrize("day", ["24/03/2024", "24 March 2024"])
def test_a_time_of_day_and_a_zone(day, text, clock):
    assert read(f"{day} {text}") == f"2024-03-24 {clock}"


@pytest.mark.parametrize(
    "text",
    [
        *("March 2024", "24 March", "2024-03", "9:05", "Sunday", "3 or 4 May", "5 jui 2024"),
        *("240325", "32/03/24", "32 Mar 24", "2024/24/03", "24 March 2024 9:05 CST"),
    ],
)
def test_nothing_is_filled_in_or_guessed(text):
    with pytest.raises(InputError, match="is not a date"):
        read(text)
