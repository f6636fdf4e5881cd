"""The keypad's names, and the codes by which each system tells it from the main keys."""

from collections.abc import Sequence

MAIN = "main_"  # In front of a key's name, it leaves that key's counterpart on the keypad out.
SIGNS = {"plus": "+", "minus": "-", "star": "*", "slash": "/", "dot": "."}

_DIGITS = [f"keypad_{digit}" for digit in range(10)]
_OTHERS = [f"keypad_{word}" for word in ("dot", "plus", "minus", "star", "slash", "enter")]
KEYPAD_NAMES = (*_DIGITS, *_OTHERS)


def _named(codes: Sequence[int], names: Sequence[str]) -> dict[int, str]:
    return dict(zip(codes, names, strict=True))


# Keysyms. With Num Lock off, the digits and the dot are KP_Insert, KP_End and so on.
X11_KEYPAD = {
    **_named(range(0xFFB0, 0xFFBA), _DIGITS),
    **_named([0xFF9E, 0xFF9C, 0xFF99, 0xFF9B, 0xFF96], _DIGITS[:5]),
    **_named([0xFF9D, 0xFF98, 0xFF95, 0xFF97, 0xFF9A], _DIGITS[5:]),
    **_named([0xFFAE, 0xFFAB, 0xFFAD, 0xFFAA, 0xFFAF, 0xFF8D], _OTHERS),
    0xFF9F: "keypad_dot",
    0xFFAC: "keypad_dot",  # A comma, on some layouts.
}
MACOS_KEYPAD = {
    **_named([82, 83, 84, 85, 86, 87, 88, 89, 91, 92], _DIGITS),
    **_named([65, 69, 78, 67, 75, 76], _OTHERS),
}
_WINDOWS_OWN = {
    **_named(range(0x60, 0x6A), _DIGITS),
    **_named([0x6E, 0x6B, 0x6D, 0x6A, 0x6F], _OTHERS[:5]),
}
_WINDOWS_NUM_LOCK_OFF = {
    **_named([0x2D, 0x23, 0x28, 0x22, 0x25, 0x0C, 0x27, 0x24, 0x26, 0x21], _DIGITS),
    0x2E: "keypad_dot",
}
_WINDOWS_ENTER = 0x0D


def windows_keypad(virtual_key: int, is_extended: bool) -> str | None:
    """Keys that share a virtual key differ in a flag: keypad Enter has it, keypad End lacks it."""
    if virtual_key in _WINDOWS_OWN:
        return _WINDOWS_OWN[virtual_key]
    if virtual_key == _WINDOWS_ENTER:
        return "keypad_enter" if is_extended else None
    return None if is_extended else _WINDOWS_NUM_LOCK_OFF.get(virtual_key)


def placed_names(keypad_name: str | None, names: Sequence[str]) -> tuple[str, ...]:
    """A key's plain names, after the more specific ones that say where it lies."""
    if keypad_name:
        return (keypad_name, *names)
    return (*(MAIN + name for name in names), *names)
