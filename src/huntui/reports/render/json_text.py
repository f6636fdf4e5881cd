"""Data as JSON. It stands apart from `text`, so that `huntui add --json` need not load Rich."""

import json


def as_json(data: object) -> str:
    return json.dumps(data, indent=2, allow_nan=False)
