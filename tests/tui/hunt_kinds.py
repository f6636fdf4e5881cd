"""A hunt of each kind, with a past, for the tests of the hunt screen's layout."""

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks

_NOTES = "Route 102, by the pond.\nKeep a Repel up, and save first."


def _play(tracker, clock, name, recipe, sittings, *first):
    """Each sitting is the days since the last, its attempts, and the hit that ends it, if any."""
    hunt = tracker.create(name, tracker.catalog.odds(recipe), *first)
    for days, attempts, *hits in sittings:
        clock.skip(days=days)
        tracker.change(hunt.id, edits.add(1, "press"))
        clock.skip(minutes=9)
        tracker.change(hunt.id, edits.add(attempts // 20, "press"))
        tracker.change(hunt.id, edits.add(attempts - attempts // 20 - 1))
        for kind, hit in hits:
            tracker.change(hunt.id, add_marks([NewMark(kind, name=hit)]))
    return hunt


def young(tracker, clock):
    return _play(tracker, clock, "Mudkip", Recipe(), [(0, 40)])


def flat(tracker, clock):
    sittings = [(1, 210), (1, 340), (2, 120), (1, 410), (3, 260), (1, 90), (1, 180)]
    recipe = Recipe("sv/outbreak", (("charm", "on"),))
    return _play(tracker, clock, "Ralts", recipe, [(d, n // 2) for d, n in sittings])


def phasing(tracker, clock):
    sittings = [
        (0, 4199, ("phase", "Zigzagoon")),
        (7, 640, ("phase", "Wurmple")),
        *((days, 1200 + 300 * days) for days in (2, 1, 1, 3, 1)),
        (1, 1471, ("phase", "Poochyena")),
        (2, 1810),
        (1, 412),
    ]
    recipe = Recipe("rse/wild", share="1%")
    return _play(tracker, clock, "Seedot", recipe, sittings, edits.describe(notes=_NOTES))


def chain(tracker, clock):
    return _play(tracker, clock, "Shinx", Recipe("bdsp/radar"), [(0, 20), (1, 20)])


def banner(tracker, clock):
    sittings = [
        (0, 76, ("phase", "Qiqi")),
        (4, 74, ("find", "Nahida")),
        (20, 21, ("find", "Yelan")),
        (5, 82, ("phase", "Diluc")),
        (3, 50),
        (2, 30),
    ]
    recipe = Recipe("genshin/character")
    return _play(tracker, clock, "Furina", recipe, sittings, edits.describe(step=10, copies=0))


def table(tracker, clock):
    sittings = [(0, 140, ("find", "Bandos boots")), (2, 270, ("find", "Bandos hilt")), (1, 310)]
    return _play(tracker, clock, "Graardor", Recipe("osrs/graardor"), sittings)


def finished(tracker, clock):
    sittings = [(0, 320), (1, 280, ("phase", "Pikachu")), (2, 410), (1, 194, ("find", ""))]
    return _play(tracker, clock, "Flabébé", Recipe("sv/wild", share="50%"), sittings)


KINDS = {kind.__name__: kind for kind in (young, flat, phasing, chain, banner, table, finished)}
