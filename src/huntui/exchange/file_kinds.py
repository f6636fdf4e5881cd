"""Tells JSON, a workbook and text apart by their content, whatever the file is called."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeAlias, TypeVar

import msgspec

from huntui.catalog.library import Catalog
from huntui.errors import InputError
from huntui.exchange.checked_file import NO_CHOICES, Choices, Remarks
from huntui.exchange.kills.log_lines import is_loot_log
from huntui.exchange.tables.sheets import Sheet, text_sheet
from huntui.exchange.text_encodings import text_in
from huntui.reports.report import Progress, no_progress

T = TypeVar("T")
JsonObject = dict[str, msgspec.Raw]  # Each value is decoded by the reader that knows its type.
JsonArray: TypeAlias = msgspec.Raw

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CODE_FENCE = re.compile(r"```\w*(\r?\n.*\n)```\s*", re.DOTALL)
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[{"\]]|$))')


@dataclass
class Incoming:
    """The bytes of a file or of a server's reply, with all that a reader may need beside them."""

    data: bytes
    path: Path  # Some formats take a name or an account from it.
    catalog: Catalog
    choices: Choices = NO_CHOICES
    remarks: Remarks = field(default_factory=Remarks)
    progress: Progress = no_progress

    @cached_property
    def content(self) -> JsonObject | JsonArray | list[Sheet] | str:
        return read_json_sheets_or_text(
            self.data, self.remarks, self.progress, self.choices.encoding
        )

    @property
    def json(self) -> JsonObject:
        """Empty unless it is a JSON object."""
        return self.content if isinstance(self.content, dict) else {}

    @property
    def text(self) -> str:
        """Empty unless it is text other than JSON."""
        return self.content if isinstance(self.content, str) else ""

    @cached_property
    def sheets(self) -> list[Sheet]:
        """A workbook's sheets, or text as one. JSON has none."""
        if isinstance(self.content, str):
            return [text_sheet(self.content)]
        return self.content if isinstance(self.content, list) else []


def read_json_sheets_or_text(
    data: bytes, remarks: Remarks, progress: Progress, encoding: str = ""
) -> JsonObject | JsonArray | list[Sheet] | str:
    if data.startswith(b"PK\x03\x04"):
        from huntui.exchange.tables.workbook import workbook_sheets

        return workbook_sheets(data, progress)
    if data.startswith(_OLD_OFFICE):
        raise InputError("It is an xls file, or has a password. Save it as a plain xlsx or CSV.")
    text = text_in(data, encoding, remarks).lstrip("\ufeff")
    if fenced := _CODE_FENCE.fullmatch(text):  # As pasted from a chat or a forum.
        text = fenced[1]
    if not text.strip():
        raise InputError("It is empty.")
    if is_loot_log(text):  # Each of its lines is JSON, but the whole is not.
        return text
    if not (start := _JSON_START.match(text)):
        return text
    text = text.rstrip("\x1a")
    return decoded(text, JsonObject) if start[1][0] == "{" else decoded(text, JsonArray)


def decoded(json: str | msgspec.Raw, kind: type[T], key: str = "") -> T:
    try:
        return msgspec.json.decode(json, type=kind)
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$")
        where = f"{key}{inner.rstrip('`')}".strip(".") or "the top"
        raise InputError(f"The JSON is not as expected at {where}: {problem[:200]}.") from None
    except (msgspec.DecodeError, ValueError, OverflowError) as error:
        raise InputError(f"The JSON is cut off or damaged: {error}.") from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply.") from None
