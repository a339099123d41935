"""A person's path: its stations, stars, robots and extra puzzles, and what is stored of it."""

import json
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest
from households import DOCUMENTS
from hypothesis import given
from hypothesis import strategies as st

from cardtable._bots import finish
from cardtable._bots.advice import Slip
from cardtable._levels import LEVELS
from cardtable._play.family.people import robot_player
from cardtable._play.path.progress import PROGRESS, Place, Progress, Skill, merged
from cardtable._play.path.stations import SYLLABUSES, daily, exercise_of, puzzles_of
from cardtable._play.store.save import Save
from cardtable._play.table.commands import TakeBack
from cardtable._play.table.review import assess
from cardtable._record import GameFileError, Player, deal, to_json
from pupils import (
    DAY,
    Tablet,
    ended,
    enter,
    hints,
    next_station,
    pass_station,
    play,
    played_out,
    solve,
    table_of,
)

GAMES = ("marshal", "squelettos")
SAMPLES = Path(__file__).parents[1] / "samples"


def stars(path):
    return {marker.id: marker.stars for marker in path.markers() if marker.stars}


def fight(tablet, path, name, *, wins):
    path.enter(station := path.station(name))
    path.deal_duel(station)
    save = path.duel(station)
    record = ended(save.record, wins=wins)
    return path.close_duel(tablet.library.store(replace(save, record=record)))


def restored(ours, theirs):
    ours.library.documents.take_in(theirs.library.documents.texts(), DOCUMENTS)
    return ours


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_path_can_be_followed_from_one_next_station_to_the_next(game):
    tablet, passed = Tablet(), []
    path = tablet.path(game)
    while name := next_station(path):
        assert [marker.id for marker in path.markers() if marker.is_open] == [*passed, name]
        won = fight(tablet, path, name, wins=True) if name in LEVELS else pass_station(path, name)
        passed.append(name)
        assert (won, len(path.overview().stickers)) == (3, len(passed))
    assert stars(path) == dict.fromkeys(passed, 3)
    assert [name for name in passed if name in LEVELS] == list(LEVELS)
    assert len(passed) == {"marshal": 33, "squelettos": 26}[game]


def test_a_robots_station_is_one_saved_game_against_that_robot():
    tablet = Tablet()
    path = tablet.path("marshal")
    for _ in range(2):
        path.deal_duel(path.station("robot-1"))
    [summary] = tablet.library.summaries()
    assert [each.person or each.bot for each in summary.players] == [path.person.id, "robot-1"]


def test_a_loss_gives_a_head_start_that_costs_stars():
    tablet = Tablet()
    path = tablet.path("marshal")
    station = path.station("robot-1")
    for points in (3, 6):
        assert fight(tablet, path, "robot-1", wins=False) == 0
        assert path.head_start(station) == points
    assert next_station(path) == "robot-1"
    path.deal_duel(station)
    assert path.duel(station).record.head_start == (6, 0)
    assert [fight(tablet, path, "robot-1", wins=True) for _ in range(2)] == [1, 3]


def test_a_robot_beaten_in_free_play_gives_its_sticker_for_good_but_skips_no_lesson():
    tablet = Tablet()
    path = tablet.path("marshal")
    sara = path.person.player(str)

    def free_game(player, level, *, wins):
        record = deal("marshal", [player, robot_player(level, str)], {})
        return tablet.library.add(Save(ended(record, wins=wins), frozenset({0, 1})))

    free_game(sara, "hard", wins=False)
    free_game(replace(sara, relieved=0), "medium", wins=True)
    free_game(tablet.people.add().player(str), "robot-2", wins=True)
    won = free_game(replace(sara, helped=True), "easy", wins=True)
    assert path.overview().stickers == ("figures/easy-glad",)
    path.store_earnings()
    tablet.library.delete(won.save_id)
    assert path.overview().stickers == ("figures/easy-glad",)
    assert (next_station(path), stars(path)) == ("the-line", {})


@pytest.mark.parametrize(("helped", "expected"), [(0, 3), (1, 2), (2, 2), (3, 1)])
def test_hints_cost_stars_but_the_best_try_is_kept(helped, expected):
    path = Tablet().path("marshal")

    def try_with_hints(count):
        run = enter(path, "take-long-line")
        while not run.is_finished:
            session = table_of(path, run)
            if run.place.solved < count:
                hints(session)
            solve(session)
        return run.stars

    assert try_with_hints(helped) == expected
    assert stars(path) == {"take-long-line": expected}
    assert (try_with_hints(0), try_with_hints(5)) == (3, 1)
    assert stars(path) == {"take-long-line": 3}


def test_a_wrong_move_costs_a_star_also_where_the_finger_points():
    path = Tablet().path("marshal")
    session = table_of(path, enter(path, "the-line"))
    assert play(session, "owl@2,0").goal.is_missed
    session.send(TakeBack())
    solve(session)
    assert pass_station(path, "the-line") == 2


def test_a_reload_goes_on_with_the_same_move_and_forgets_no_slip():
    tablet = Tablet()

    def reloaded():
        path = tablet.path("squelettos")
        return table_of(path, path.run(path.station("rising")))

    solve(reloaded())
    solve(reloaded())
    before = play(reloaded(), "flip")
    assert reloaded().model() == before
    wrong = play(reloaded(), "keep:3-yellow-pink")
    session = reloaded()
    assert (session.model(), wrong.goal.is_missed) == (wrong, True)
    session.send(TakeBack())
    solve(session)
    assert stars(tablet.path("squelettos")) == {"rising": 2}


def test_skipping_ahead_opens_what_lies_between_and_gives_no_star():
    path = Tablet().path("marshal")
    enter(path, "the-dots")
    assert (next_station(path), stars(path)) == ("the-dots", {})
    assert sum(marker.is_open for marker in path.markers()) == 7
    pass_station(path, "the-line")
    assert next_station(path) == "take-line"


def test_each_person_has_their_own_stars_which_join_for_as_long_as_they_are_merged():
    tablet = Tablet()
    sara, omid = (tablet.path("marshal", tablet.people.add()) for _ in range(2))
    pass_station(sara, "the-line")
    pass_station(omid, "both-ends")
    tablet.people.merge(omid.person.id, sara.person.id)
    sara = tablet.path("marshal", tablet.people.get(sara.person.id))
    assert stars(sara).keys() == {"the-line", "both-ends"}
    tablet.people.split_off(omid.person.id)
    assert stars(omid).keys() == {"both-ends"}


def test_a_skill_is_known_from_a_passed_lesson_or_a_game_on_any_device():
    home = Tablet()
    pass_station(home.path("squelettos"), "bust")
    away = restored(Tablet(2), home)
    enter(away.path("squelettos"), "twelve")
    away.path("squelettos").add_skills(Skill.FAMILY)
    assert restored(home, away).path("squelettos").skills() == {"bust", "family"}
    assert home.path("marshal").skills() == set()


def test_a_wrong_clock_decides_nothing_when_two_devices_merge():
    home = Tablet()
    home.time += 400 * DAY
    solve(table_of(home.path("marshal"), enter(home.path("marshal"), "both-ends")))
    away = restored(Tablet(2), home)
    pass_station(away.path("marshal"), "both-ends")
    enter(away.path("marshal"), "the-line")
    for ours, theirs in ((away, home), (home, away)):
        path = restored(ours, theirs).path("marshal")
        assert (stars(path), next_station(path)) == ({"both-ends": 3}, "the-line")
        assert path.run(path.station("both-ends")).is_finished


NAMES, SMALL = st.sampled_from("ab"), st.integers(0, 3)
PLACES = st.builds(
    Place, SMALL, SMALL, *(st.lists(it, max_size=2).map(tuple) for it in (SMALL, NAMES))
)
FILES = st.none() | st.dictionaries(NAMES, SMALL)
PROGRESSES = st.builds(
    Progress,
    *(st.dictionaries(NAMES, value) for value in (SMALL, SMALL, PLACES, NAMES, SMALL, FILES)),
    st.frozensets(NAMES),
    st.frozensets(NAMES),
)


@given(PROGRESSES, PROGRESSES, PROGRESSES)
def test_merging_is_commutative_associative_and_idempotent(one, two, three):
    assert merged(one, two) == merged(two, one)
    assert merged(merged(one, two), three) == merged(one, merged(two, three))
    assert merged(one, one) == one
    assert PROGRESS.read(json.loads(json.dumps(PROGRESS.write({"a/b": one})))) == {"a/b": one}


def test_the_first_version_opens_with_its_order_and_its_waiting_miss_but_without_its_clock():
    tablet = Tablet()
    path = tablet.path("marshal")
    stored = json.loads((SAMPLES / "progress-1.json").read_text("utf-8"))
    [trail] = stored["trails"].values()
    save, misses = careless_game(tablet, path, 2)
    _save_id, count = misses[Slip.LINE_MISSED][0]
    trail["missed"][save.record.id] = to_json(save.record.rewound(count + 1))
    stored["trails"] = {f"{path.person.id}/marshal": trail}
    tablet.library.documents.take_in({"progress": json.dumps(stored)}, DOCUMENTS)

    assert (stars(path), next_station(path)) == ({"the-line": 3, "take-line": 2}, "robot-1")
    assert path.run(path.station("both-ends")).place == Place(0, 1, (1,), ("flag@4,0",))
    assert path.head_start(path.station("robot-1")) == 3
    assert path.station("practice-line-missed").exercises()[0].record == save.record.rewound(count)
    [progress] = tablet.library.documents.get(PROGRESS).values()
    assert sorted(progress.entered.values()) == [1, 2, 3, 4]


def test_a_stored_sample_reads_whole_and_damage_is_refused():
    stored = json.loads((SAMPLES / "progress-2.json").read_text("utf-8"))
    [(key, progress)] = PROGRESS.read(stored).items()
    assert json.loads(json.dumps(PROGRESS.write({key: progress}))) == stored
    assert progress.stars["the-line"] == 3
    for part in progress._fields:
        for damage in ("x", -1.5, [[1]], {"row": [1, 2, 3, 4]}):
            with pytest.raises(GameFileError):
                PROGRESS.read({"trails": {key: stored["trails"][key] | {part: damage}}})
    with pytest.raises(GameFileError):
        PROGRESS.read(stored | {"version": 3})


@pytest.mark.parametrize("game", GAMES)
def test_the_puzzle_of_the_day_depends_on_the_date_alone_and_all_come_round(game):
    days = [date(2027, 1, 1) + timedelta(n) for n in range(len(puzzles_of(game)))]
    assert len({daily(game, day).exercises()[0].record.id for day in days}) == len(days)
    tablet = Tablet()
    paths = [tablet.path(game, tablet.people.add()) for _ in range(2)]
    assert paths[0].overview().today is None  # a beginner has the path alone to look at
    for path in paths:
        path.enter(path.station("robot-1"))
    today = paths[0].overview().today
    assert paths[1].overview().today == today
    pass_station(paths[0], today.id)
    assert [path.overview().today.stars for path in paths] == [3, 0]
    assert next_station(paths[0]) == "robot-1"
    tablet.time += DAY
    assert paths[0].overview().today.stars == 0
    assert paths[0].station(today.id)  # whoever is at it at midnight may finish it


@pytest.mark.parametrize("game", GAMES)
def test_every_slip_has_puzzles_of_its_own_kind_and_another_go_brings_others(game):
    path = Tablet().path(game)
    for slip, (_title, _picture, motifs) in SYLLABUSES[game].practice.items():
        fitting = {
            exercise_of(game, each).record.id
            for each in puzzles_of(game)
            if each.motif in motifs.get(each.task.kind, ())
        }
        goes = []
        for _ in range(2):
            name = path.enter_practice(slip, [])
            goes.append({each.record.id for each in path.station(name).exercises()})
            assert pass_station(path, name) == 3
        assert 3 <= len(goes[0]) <= 5
        assert goes[0] | goes[1] <= fitting
        assert len(goes[0] | goes[1]) == min(len(fitting), 10)
    assert next_station(path) == path.markers()[0].id


def test_each_slip_that_the_coach_knows_can_be_practised():
    assert {slip for game in GAMES for slip in SYLLABUSES[game].practice} == set(Slip)


def careless_game(tablet, path, seats):
    """Store a game of random moves, and return it with the last seat's misses by slip."""
    players = [Player(f"Guest {n}") for n in range(seats - 1)] + [path.person.player(str)]
    rng = Random(3)
    record = deal(path.game, players, {}, rng=rng)
    record = played_out(record, *[lambda position: rng.choice(position.legal_moves())] * seats)
    save, misses = tablet.library.add(Save(record, frozenset(range(seats)))), {}
    for count, slip in finish(assess(record, seats - 1)).misses:
        misses.setdefault(slip, []).append((save.save_id, count))
    return save, misses


@pytest.mark.parametrize(("game", "seats"), [("marshal", 4), ("squelettos", 3)])
def test_practice_asks_for_ones_own_misses_first_and_for_each_only_once(game, seats):
    tablet = Tablet()
    path = tablet.path(game)
    save, by_slip = careless_game(tablet, path, seats)
    assert len(by_slip) > 1
    for slip, misses in by_slip.items():
        run = path.run(path.station(name := path.enter_practice(slip, misses)))
        asked = []
        for _ in misses[:3]:
            session = table_of(path, run)
            asked.append(count := session.model().move_count)
            assert session.save.record.moves == save.record.moves[:count]
            assert play(session, save.record.moves[count]).goal.is_missed
            session.send(TakeBack())
            solve(session)
            assert path.enter_practice(slip, misses[::-1]) == name  # it is under way
            run = path.run(path.station(name))
        assert sorted(asked) == sorted(count for _save_id, count in misses[:3])
        pass_station(path, name)
        again = path.station(path.enter_practice(slip, misses)).exercises()
        own = [len(each.record.moves) for each in again if each.record.id == save.record.id]
        assert sorted(own) == sorted(count for _save_id, count in misses[3:6])


def test_a_miss_whose_game_is_gone_or_damaged_leaves_the_shipped_puzzles():
    tablet = Tablet()
    path = tablet.path("marshal")
    unplayed = deal("marshal", [Player("A"), Player("B")], {})
    files = {"format": "?"}, to_json(unplayed), puzzles_of("squelettos")[0].file
    progress = Progress(missed={f"line-missed/{n}/0": file for n, file in enumerate(files)})
    tablet.library.documents.put(PROGRESS, {f"{path.person.id}/marshal": progress})
    short = tablet.library.add(Save(unplayed, frozenset({0, 1})))
    for _ in range(2):
        name = path.enter_practice(Slip.LINE_MISSED, [("gone", 3), (short.save_id, 9)])
        assert len(path.station(name).exercises()) == 5
        assert pass_station(path, name) == 3
