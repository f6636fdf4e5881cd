"""Data as JSON. It stands apart from `text`, so that `huntui add --json` need not load Rich."""

import json
from collections.abc import Mapping
from math import isfinite


def as_json(data: object, indent: int | None = 2) -> str:
    return json.dumps(_plain(data), indent=indent, allow_nan=False)


def _plain(value: object) -> object:
    """NumPy's values as Python's own, and None for what is not finite: JSON has neither."""
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars, known without loading NumPy.
        value = value.tolist()
    if isinstance(value, Mapping):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not isfinite(value) else value
