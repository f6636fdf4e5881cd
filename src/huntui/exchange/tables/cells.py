"""Reads one cell as people fill it in: a name, a count, a yes or no."""

import re
import unicodedata

from huntui.errors import InputError
from huntui.reading import whole_number
from huntui.stats.model.rule import MOST_ATTEMPTS

# In the order in which they are preferred, when a table has several.
ATTEMPT_WORDS = (
    *("count", "encounters", "attempts", "resets", "soft resets", "srs", "eggs", "eggs hatched"),
    *("pulls", "kc", "kill count", "kills", "tries", "wishes", "warps", "rolls", "draws", "trials"),
    *("encounter", "attempt", "reset", "sr", "egg", "pull", "kill", "enc", "res", "checks", "seen"),
    *("counter", "runs", "raids", "anzahl", "begegnungen", "rencontres", "encuentros"),
)
_NOTHING = {"n a", "na", "none", "null", "nan", "tbd"}
_YES = {"yes", "y", "true", "t", "1", "x", "on", "ja", "oui", "si", "sim", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "off", "nein", "non", "nao", "falsch", "faux", "falso"}
_TICKS, _CROSSES = tuple("✓✔✅☑"), tuple("✗✘✖❌☐")
_FORMULA = r"'*[=+\-@\t\r＝＋－＠]"


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation: "Pokémon #" gives ["pokemon"]."""
    letters = unicodedata.normalize("NFKD", text[:300].casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters))


def spelling(text: str) -> str:
    """The same for all the ways to write one name: "Let's Go", "lets-go"."""
    return "".join(words_of(text))


def quoted(text: str) -> str:
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def is_nothing(text: str) -> bool:
    """Blank, or what people write for a blank: "-", "n/a"."""
    return not text.strip("-–—./") or " ".join(words_of(text)) in _NOTHING


def yes_or_no(text: str) -> bool | None:
    """None if it is neither. A blank is a no."""
    word = spelling(re.sub(r"[.,]0+$", "", text))
    if word in _YES or text.startswith(_TICKS):
        return True
    return False if word in _NO or text.startswith(_CROSSES) or is_nothing(text) else None


def count_in(text: str, what: str = "The count") -> int:
    """Such as 1,235, 1 235, 1235.0 or "1235 eggs"."""
    if not text:
        raise InputError(f"{what} is blank, which is not the same as 0. Fill it in.")
    digits = text[:100].lstrip("'")
    if (unit := re.fullmatch(r"(.*\d)\s*([^\W\d][^\d]*)", digits)) and is_attempt_word(unit[2]):
        digits = unit[1]
    digits = re.sub(r"(?<=\d)[.,](0{1,2}|0{4,})$", "", digits)
    if re.fullmatch(r"\d{1,2}(,\d\d)+,\d{3}", digits):  # As in India.
        digits = digits.replace(",", "")
    scientific = re.fullmatch(r"(\d)[.,](\d+)[eE]\+?(\d\d?)", digits)
    # Only with every digit shown: 1.23E+04 may have been 12,345.
    if scientific and len(scientific[2].rstrip("0")) <= int(scientific[3]) <= len(scientific[2]):
        digits = scientific[1] + scientific[2][: int(scientific[3])]
    try:
        count = whole_number(digits, what)
    except InputError:
        raise InputError(f"{what} must be an exact whole number, not {quoted(text)}.") from None
    if not 0 <= count <= MOST_ATTEMPTS:
        raise InputError(f"{what} must be from 0 to {MOST_ATTEMPTS:,}, not {quoted(text)}.")
    return count


def is_count(text: str) -> bool:
    try:
        count_in(text)
    except InputError:
        return False
    return True


def is_attempt_word(text: str) -> bool:
    return " ".join(words_of(text)) in ATTEMPT_WORDS


def as_inert(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def from_inert(text: str) -> str:
    return text[1:] if re.match(f"'{_FORMULA}", text) else text
