"""Exact, stateless maths for rare things. Only the names in `__all__` are a public API.

>>> rule = make_rule(parse_rate("0.6%"), hard_pity=90)
>>> round(attempts_until(rule).mean, 2)
69.7
"""

from typing import TYPE_CHECKING

from huntui.stats.model.rates import parse_rate
from huntui.stats.model.rule import Deck, make_rule
from huntui.stats.model.state import next_chance, typed_state
from huntui.stats.solvers.long_run import long_run_rate

if TYPE_CHECKING:
    from huntui.stats.forecast import attempts_until, chances_of, expected_finds

__all__ = [
    "Deck",
    "attempts_until",
    "chances_of",
    "expected_finds",
    "long_run_rate",
    "make_rule",
    "next_chance",
    "parse_rate",
    "typed_state",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # These need NumPy, which counting must not wait for.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from huntui.stats import forecast

        return getattr(forecast, name)
