"""Two machines import the same things and count by hand beside them, and end on the right total."""

from contextlib import closing

import pytest

from huntui.exchange.importing import preview_import
from huntui.hunt.chances import values_now
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, amend, remove_entry
from tests.exchange.loot_lines import lines
from tests.exchange.making import as_bytes, records, uigf, uigf4, wish_rows, workbook
from tests.exchange.test_encounty import RALTS, backup, phase
from tests.store.machines import MEETINGS, Machine

PULLS = records("." * 69 + "Q" + "." * 69 + "F" + "." * 10, each_second=10)
HILT, BOOTS = "Bandos hilt", "Bandos boots"


def u(last, first=0):
    return uigf(PULLS[first:last])


def kills(last, first=1):
    return lines(first, last, {5: [BOOTS], 33: [HILT]})


def mark(kind="find", **parts):
    return add_marks([NewMark(kind, **parts)])


class Pair:
    def __init__(self, folder, clock, meeting):
        self.a, self.b = Machine(folder / "a", clock), Machine(folder / "b", clock)
        self._clock, self._meeting = clock, meeting

    def do(self, machine, *steps):
        """Each step is an edit of the only hunt, or the content of a file to import."""
        for step in steps:
            self._clock.skip(seconds=5)
            if callable(step):
                machine.tracker.change(self.hunt(machine).id, step)
            else:
                (path := machine.home.with_suffix(".txt")).write_bytes(as_bytes(step))
                machine.bring(path)

    def hunt(self, machine):
        [hunt] = machine.tracker.hunts()
        return hunt

    def hits(self, machine):
        return [each for each in self.hunt(machine).timeline.marks if each.is_hit]

    def meet(self):
        self._clock.skip(seconds=5)
        self._meeting(self.a, self.b)

    def sync(self):
        """The only hunt's total, and a letter and position for each hit."""
        self.meet()
        assert self.a.shown() == self.b.shown()
        self.b.restart(keeps_cache=False)
        assert self.a.shown() == self.b.shown()
        hits = " ".join(f"{each.kind[0]}{each.attempt}" for each in self.hits(self.b))
        return self.hunt(self.b).total, hits

    def close(self):
        self.a.tracker.close()
        self.b.tracker.close()


@pytest.fixture(params=MEETINGS)
def pair(request, tmp_path, clock):
    with closing(Pair(tmp_path, clock, request.param)) as pair:
        yield pair


SOURCES = {
    "pulls": (u(100), u(110), u(150), (100, "p70"), (150, "p70 f140")),
    "a workbook": (
        *(workbook({"Character Event": wish_rows(PULLS[:n])}) for n in (100, 110, 150)),
        *((100, "p70"), (150, "p70 f140")),
    ),
    "a loot log": (kills(20), kills(30), kills(40), (20, "f5"), (40, "f5 f33")),
    "a counter": ("Mew: 100", "Mew: 110", "Mew: 150", (100, ""), (150, "")),
    "a sheet": (
        *(f"Name,Count,Found\nMew,{row}\n" for row in ("100,", "110,", "150,yes")),
        *((100, ""), (150, "f150")),
    ),
    "Encounty": (
        backup(RALTS),
        backup(RALTS | {"encounters": 110}),
        backup(phase(1, "Zubat", 120), RALTS | {"encounters": 30}),
        *((100, ""), (150, "p120")),
    ),
}


@pytest.mark.parametrize("is_shared_first", [True, False])
@pytest.mark.parametrize("order", ["long long", "long middling", "middling long"])
@pytest.mark.parametrize("source", SOURCES)
def test_one_origin_is_one_hunt_with_each_record_once(pair, source, order, is_shared_first):
    short, middling, long, at_first, at_last = SOURCES[source]
    if is_shared_first:
        pair.do(pair.a, short)
        pair.do(pair.b, short)
        assert pair.sync() == at_first
    for machine, size in zip((pair.a, pair.b), order.split(), strict=True):
        pair.do(machine, long if size == "long" else middling)
    assert pair.sync() == at_last
    pair.do(pair.b, middling, long)
    assert pair.sync() == at_last


@pytest.mark.parametrize("who", ["b a", "a a"])
@pytest.mark.parametrize("imports_first", [False, True])
def test_hand_counts_stand_in_until_records_cover_them(pair, who, imports_first):
    counter, importer = (getattr(pair, each) for each in who.split())
    pair.do(pair.a, u(100))
    pair.sync()
    steps = [(counter, edits.add(30), mark(note="at last")), (importer, u(110))]
    for step in steps[::-1] if imports_first and counter is not importer else steps:
        pair.do(*step)
    assert pair.sync() == (130, "p70 f130")
    pair.do(counter, edits.add(2))
    pair.do(importer, u(150))
    assert pair.sync() == (150, "p70 f140")
    assert (pair.hits(pair.a)[-1].name, pair.hits(pair.a)[-1].note) == ("Furina", "at last")


def test_each_machines_hand_counts_are_covered_from_the_record_that_it_had(pair):
    pair.do(pair.a, u(100))
    pair.sync()
    pair.do(pair.a, u(120), edits.add(5))
    pair.do(pair.b, edits.add(12))
    assert pair.sync() == (125, "p70")
    pair.do(pair.a, edits.add(3))
    pair.do(pair.b, edits.add(4))
    assert pair.sync() == (132, "p70")


def test_a_typed_count_is_covered_too_and_moves_on_when_earlier_records_arrive(pair):
    pair.do(pair.a, u(100, 60))
    pair.sync()
    pair.do(pair.b, edits.set_count(65), mark(attempt=62))
    pair.do(pair.a, u(110))
    assert pair.sync() == (125, "p70 f122")


def test_a_hand_mark_that_the_records_deny_is_named_as_it_goes(pair):
    pair.do(pair.a, u(100))
    pair.sync()
    pair.do(pair.b, edits.add(5), mark(name="Nahida", note="wow"))
    pair.do(pair.a, u(130))
    pair.meet()
    assert pair.b.tracker.store.take_warnings() == [
        '"Genshin character": The game\'s records overrule Nahida (pull 105), so it is '
        'removed. Its note was "wow".'
    ]
    assert pair.sync() == (130, "p70")
    pair.b.tracker.undo(pair.hunt(pair.b).id)
    assert pair.sync() == (105, "p70 f105")


def test_a_state_typed_on_hand_counts_gives_way_to_the_records(pair):
    pair.do(pair.a, u(100), edits.add(5), edits.set_state({"pity": 2}), u(130))
    assert (pair.sync(), values_now(pair.hunt(pair.b))["pity"]) == ((130, "p70"), 60)


def test_a_joined_hit_is_amended_and_removed_as_one(pair):
    pair.do(pair.a, u(130), edits.add(9), mark(note="wow"), u(150))
    pair.do(pair.a, amend(pair.hits(pair.a)[-1].id, note=""))
    assert (pair.sync(), pair.hits(pair.b)[-1].note) == ((150, "p70 f140"), "")
    pair.do(pair.b, remove_entry(pair.hits(pair.b)[-1].id))
    assert pair.sync() == (150, "p70")


def test_a_numbered_mark_stays_on_its_pull_when_a_gap_after_it_is_filled(pair):
    pair.do(pair.a, u(60, 20), u(150, 100), mark("phase", attempt=5), mark("phase", attempt=45))
    assert pair.sync() == (90, "p5 p45 f80")
    pair.do(pair.b, u(150))
    assert pair.sync() == (150, "p25 p70 p105 f140")


def test_two_tools_on_two_clocks_give_one_history_with_both_users_work(pair):
    pair.do(pair.a, uigf4("hk4e", PULLS[:100], zone=8))
    pair.do(pair.b, uigf4("hk4e", PULLS[:110], zone=0), edits.add(15))
    pair.do(pair.b, amend(pair.hits(pair.b)[0].id, note="ouch"), uigf4("hk4e", PULLS[:120], zone=0))
    assert (pair.sync(), pair.hits(pair.a)[0].note) == ((125, "p70"), "ouch")
    pair.do(pair.b, u(150))
    assert pair.sync() == (150, "p70 f140")


def test_a_second_machines_creation_undoes_nothing_that_a_user_set(pair):
    pair.do(pair.a, u(100), edits.describe(name="Mine", step=10), edits.press)
    pair.do(pair.b, u(100))
    assert pair.sync() == (110, "p70")
    assert (pair.hunt(pair.b).name, pair.hunt(pair.b).step) == ("Mine", 10)
    assert pair.b.tracker.undo(pair.hunt(pair.b).id).hunt.total == 100


def test_a_conflicted_copy_of_a_hunt_that_both_made_is_taken_in(pair):
    pair.do(pair.a, u(100))
    pair.do(pair.b, u(110))
    log = pair.b.tracker.store.paths.log(pair.hunt(pair.b).id)
    (pair.a.home / "hunts" / f"{log.stem} (conflict).jsonl").write_bytes(log.read_bytes())
    pair.a.tracker.take_in_copies()
    assert pair.hunt(pair.a).total == 110


def test_two_computers_logs_of_one_account_join_in_the_order_of_their_dates(pair):
    for machine, log in ((pair.a, kills(40, 21)), (pair.b, kills(20))):
        (
            folder := machine.home.parent / machine.home.name.upper() / "x" / "loots" / "me" / "npc"
        ).mkdir(parents=True)
        (folder / "boss.log").write_text(log, "utf-8")
        machine.bring(folder / "boss.log")
    assert pair.sync() == (40, "f5 f33")


def test_kills_typed_up_to_the_games_count_go_where_it_has_room(pair):
    pair.do(pair.a, lines(701, 723, {722: [HILT]}))
    pair.sync()
    pair.do(pair.a, edits.set_count(723))
    pair.do(pair.b, edits.set_count(723))
    assert pair.sync() == (723, "f722")
    pair.do(pair.b, lines(1, 725, {5: [BOOTS], 722: [HILT]}))
    assert pair.sync() == (725, "f5 f722")


def test_a_counter_covers_hand_counts_and_raises_a_lowered_count(pair):
    pair.do(pair.a, "Mew: 100")
    pair.sync()
    pair.do(pair.a, "Mew: 150")
    pair.do(pair.b, edits.add(30))
    assert pair.sync() == (150, "")
    pair.do(pair.b, edits.set_count(20), "Mew: 120")
    assert pair.sync() == (120, "")


def test_an_older_backup_imported_later_elsewhere_takes_no_time_off(pair):
    pair.do(pair.a, backup(RALTS | {"encounters": 150, "timer_accumulated_ms": 9000}))
    pair.do(pair.b, backup(RALTS | {"timer_accumulated_ms": 4000}), edits.add(3))
    assert (pair.sync(), pair.hunt(pair.b).activity.seconds) == ((153, ""), 9)


def test_a_hunt_that_a_sync_brings_while_an_import_makes_it_is_joined(pair):
    pair.do(pair.a, u(100), edits.add(30))
    (file := pair.b.home.with_suffix(".txt")).write_bytes(as_bytes(u(110)))
    [planned] = preview_import(file, pair.b.tracker).hunts
    pair.sync()
    planned.write()
    assert pair.hunt(pair.b).total == 130


@pytest.mark.parametrize("source", ["pulls", "a counter"])
def test_the_later_typed_count_wins_though_its_user_had_fewer_records(pair, source):
    short, middling, *_ = SOURCES[source]
    pair.do(pair.a, short)
    pair.sync()
    pair.do(pair.a, middling, edits.set_count(500))
    outside = (hunt := pair.hunt(pair.b)).total - hunt.count
    pair.do(pair.b, edits.set_count(800 - outside))
    assert pair.sync()[0] == 800


def test_the_later_amendment_wins_though_its_user_had_fewer_records(pair):
    pair.do(pair.a, u(100))
    pair.sync()
    hit = pair.hits(pair.a)[0].id
    pair.do(pair.a, u(110), amend(hit, note="first"))
    pair.do(pair.b, amend(hit, note="second"))
    assert (pair.sync(), pair.hits(pair.a)[0].note) == ((110, "p70"), "second")


def test_two_counter_files_that_name_no_hunt_are_two_hunts(pair):
    pair.do(pair.a, "counter: 4000")
    pair.do(pair.b, "counter: 300")
    pair.meet()
    assert sorted(hunt.total for hunt in pair.b.tracker.hunts()) == [300, 4000]


def test_a_sync_that_makes_one_hunt_of_two_different_rows_says_so(pair):
    pair.do(pair.a, "Ralts: 5000")
    pair.do(pair.b, "Ralts: 200", edits.add(40))
    pair.meet()
    [said] = pair.b.tracker.store.take_warnings()
    assert "here at 200" in said and "at 5,000" in said and "Here it had 240" in said


def test_a_sync_names_a_hand_mark_that_joins_another_hit(pair):
    pair.do(pair.a, u(130))
    pair.sync()
    pair.do(pair.b, edits.add(15), mark(name="Hutao"))
    pair.do(pair.a, u(150))
    pair.meet()
    assert pair.b.tracker.store.take_warnings() == [
        '"Genshin character": A record takes Hutao (pull 145) for Furina (pull 140).'
    ]
