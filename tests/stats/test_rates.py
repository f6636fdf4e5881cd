from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from huntui.errors import InputError
from huntui.stats import parse_rate


@pytest.mark.parametrize(
    ("texts", "chance"),
    [
        (["1/4096", "1 in 4,096", "1:4096", "4096", "4,096", " 1 IN 4 096 ", "2^-12"], 1 / 4096),
        (["0.6%", "0,6 %", "0.006", "0,006", ".006", "6e-3"], 0.006),
        (["4/6*2/6", "4/6 x 2/6", "2 out of 9"], 2 / 9),
        (["(1/6)^4", "(1/6)**4", "1/6^4"], 1 / 1296),
        (["1-(5/6)^2"], 11 / 36),
        (["1,234%", "1.234%"], 0.01234),
        (["1", "100%"], 1),
        (["0", "0%"], 0),
    ],
)
def test_spellings(texts, chance):
    assert [parse_rate(text) for text in texts] == [chance] * len(texts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0/0", "divides by zero"),
        ("150%", "between 0% and 100%"),
        ("3/2", "between 0% and 100%"),
        ("-1", "between 0% and 100%"),
        ("1/4.096", "could mean 4096"),
        ("9^9^9^9", "too large"),
        ("2^0.5", "whole number"),
        ("1e-999", "smallest rate"),
        ("(1/2", "bracket"),
        ("nan", "misspelt"),
        ("", "missing"),
        ("1/2 3", "out of place"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rate(text)


@settings(max_examples=500)
@given(st.text("0123456789.,/*^()%:e-+ in", max_size=30) | st.text() | st.just("(" * 200))
def test_any_text_gives_a_chance_or_a_clear_error(text):
    with suppress(InputError):
        assert 0 <= parse_rate(text) <= 1
