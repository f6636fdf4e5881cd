"""The files that the store `format-2-imports` was made from."""

from tests.exchange.loot_lines import lines
from tests.exchange.making import records, uigf
from tests.exchange.test_encounty import RALTS, backup, phase

PULLS = records("...Q......" + "......F..." + "..F......Q" + "." * 15 + "F" + "." * 4, 10)
WEAPONS = records("." * 30, 10, gacha_type="302")
DROPS = {2: ["Bandos boots"], 12: ["Bandos hilt"], 33: ["Bandos hilt"], 44: ["Bandos tassets"]}
FANGS = {506: ["Magic fang"], 525: ["Magic fang"]}
SHEET = "Name,Count,Found,Hours,Phases\nRalts,5000,2024-03-24,12,Zubat\nAbra,800,,3,\n"


def pulls(first, last):
    return uigf(PULLS[first:last])


def weapons(last):
    return uigf(WEAPONS[:last])


def graardor(first, last):
    return lines(first, last, DROPS)


def zulrah(first, last):
    return lines(first, last, FANGS, boss="Zulrah")


def encounty(total):
    return backup(phase(1, "Zubat", 60), RALTS | {"name": "Eevee", "encounters": total - 60})
