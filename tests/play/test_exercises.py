"""Lessons and puzzles, as a mode at the table."""

from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import pytest

from cardtable._bots import finish
from cardtable._bots.marshal.proof import Lines
from cardtable._bots.proofs import Kind, Task, points_won
from cardtable._play.path import exercise as exercises
from cardtable._play.path.exercise import ExerciseMode
from cardtable._play.path.learning import StationRun
from cardtable._play.path.marshal import open_lines
from cardtable._play.path.progress import Place
from cardtable._play.path.stations import (
    SYLLABUSES,
    Station,
    basics_of,
    exercise_of,
    handfuls_of,
    puzzles_of,
    stations_of,
)
from cardtable._play.path.syllabus import Lesson
from cardtable._play.table.commands import AskForHint, Play, TakeBack
from cardtable._play.table.model import Offer, Phase
from cardtable._record import Player, deal
from cardtable._rules.marshal import COPIES
from cardtable._rules.refusal import Refusal
from cardtable._rules.squelettos import clash, highest
from pupils import hints, play, right_move, settle, solve

GAMES = ("marshal", "squelettos")
KINDS = sorted({(game, puzzle.task.kind) for game in GAMES for puzzle in puzzles_of(game)})
CARDS = Path(__file__).parents[2] / "cards"
STATIONS = {station.id: station for game in GAMES for station in stations_of(game)}
LESSONS = {
    entry.id: STATIONS[entry.id]
    for game in GAMES
    for entry in SYLLABUSES[game].entries
    if isinstance(entry, Lesson)
}


def run_of(exercise, moves=()):
    station = Station("", "", "", exercises=lambda: [exercise])
    return StationRun(station, Place(moves=moves), store=lambda _run: None)


def table(exercise):
    return run_of(exercise).session(Player("Sara"))


def puzzles(game, kind):
    for puzzle in puzzles_of(game):
        if puzzle.task.kind is kind:
            yield puzzle.task, exercise_of(game, puzzle)


def tries(exercise):
    """Play each first move that is not refused at a table of its own."""
    for move in exercise.record.position.legal_moves():
        session = table(exercise)
        with suppress(Refusal):
            yield move, session, play(session, move)


def fumble_and_solve(exercise, rng):
    """Make right and wrong moves, take some back and restart, and then solve it."""
    run = run_of(exercise)
    session = run.session(Player("Sara"))
    for _ in range(10):
        model, record = session.model(), session.save.record
        assert record.rewound(len(record.moves)).position == record.position
        if model.goal.is_solved:
            return
        if rng.random() < 0.2:
            session = run.session(Player("Sara"))
            assert session.save.record.moves == record.moves
        elif Offer.TAKE_BACK in model.allowed and rng.random() < 0.4:
            session.send(TakeBack())
        elif job := session.job():
            session.send(finish(job.work))
        elif model.may_move:
            is_right = rng.random() < 0.5 and not session.mode.has_slipped(record)
            move = right_move(session) if is_right else rng.choice(record.position.legal_moves())
            with suppress(Refusal):
                session.send(Play(model.to_move, model.move_count, move))
    if session.mode.has_slipped(session.save.record):
        session.send(TakeBack())
    solve(session)
    assert run.is_finished


@pytest.mark.parametrize("game", GAMES)
def test_every_exercise_can_still_be_solved_after_any_moves_take_backs_and_restarts(game):
    rng = Random(1)
    for station in stations_of(game):
        for exercise in station.exercises():
            fumble_and_solve(exercise, rng)
    used = {puzzle.id for handful in handfuls_of(game).values() for puzzle in handful}
    for puzzle in puzzles_of(game):
        if puzzle.id not in used:  # it comes as the puzzle of the day, or for practice
            fumble_and_solve(exercise_of(game, puzzle), rng)


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_the_rival_can_be_dealt_any_unseen_card_at_any_time_of_a_game(seats):
    rng, replies = Random(seats), 0
    record = deal("marshal", [Player(f"P{n}") for n in range(seats)], {}, rng=rng)
    while (pupil := record.position.to_move) is not None:
        move = rng.choice(record.position.legal_moves())
        session = table(SYLLABUSES["marshal"].puzzle(record, Task(Kind.SAFE, 0)))
        if play(session, move).goal.is_missed:
            replies += 1
            after = session.save.record
            assert after.rewound(len(after.moves)).position == after.position
            assert after.rewound(len(record.moves)).position.view(pupil) == (
                record.position.view(pupil)
            )
        record = record.play(move)
    assert replies > 20


def test_a_mode_answers_for_any_record_whatever_it_was_asked_before():
    _task, exercise = next(puzzles("marshal", Kind.FORK))
    solve(session := table(exercise))
    exercises._standing.cache_clear()
    assert ExerciseMode(exercise).goal(session.save.record).is_solved


def test_a_wrong_second_move_in_any_fork_can_be_taken_back_also_after_a_restart():
    for _task, exercise in puzzles("marshal", Kind.FORK):
        run = run_of(exercise)
        session = run.session(Player("Sara"))
        play(session, right_move(session))
        position = session.save.record.position
        wrong = next(move for move in position.legal_moves() if not points_won(position, move))
        assert play(session, wrong).goal.is_missed
        session = run.session(Player("Sara"))
        session.send(TakeBack())
        assert len(solve(session)) == 1


def test_whoever_was_left_stuck_in_a_fork_by_an_older_reply_goes_on():
    exercise = STATIONS["fork-two-twins"].exercises()[1]
    stuck = "flag@0,0", "anchor@-1,-1", "boot@-2,-1"
    assert len(solve(run_of(exercise, stuck).session(Player("Sara")))) == 1


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_points_once_and_then_lets_the_pupil_choose(name):
    shown, *asked = LESSONS[name].exercises()
    session = table(shown)
    while not (model := settle(session)).goal.is_solved:
        play(session, model.advice.move)
    assert len(asked) >= 2
    for exercise in asked:
        session = table(exercise)
        had_a_choice = False
        while not (model := settle(session)).goal.is_solved:
            record, right = session.save.record, right_move(session)
            assert not model.seats[model.to_move].helps
            assert (model.advice.move if model.advice else "") == (
                "flip" if right == "flip" else ""
            )
            if right == "flip":
                assert model.coach.text.startswith("Flip until")
            for move in set(record.position.legal_moves()) - {"flip"}:
                had_a_choice |= session.mode.has_slipped(session.mode.play(record, move))
            play(session, right)
        assert had_a_choice


@pytest.mark.parametrize("name", ["the-line", "both-ends"])
def test_a_lesson_accepts_every_move_that_wins_a_line_even_off_the_hand(name):
    for exercise in LESSONS[name].exercises():
        for move, _session, model in tries(exercise):
            assert model.goal.is_solved == (points_won(exercise.record.position, move) > 0)


@pytest.mark.parametrize("name", LESSONS)
def test_a_wrong_move_in_a_lesson_is_called_wrong(name):
    models = [model for each in LESSONS[name].exercises() for *_, model in tries(each)]
    said = {model.coach.text for model in models if model.goal.is_missed}
    assert said
    assert all(text.startswith(("Not ", "That ")) for text in said)


def test_the_cards_of_a_lesson_carry_the_dots_of_the_real_deck():
    for name in ("the-line", "both-ends", "the-dots", "the-block"):
        for exercise in LESSONS[name].exercises():
            assert table(exercise).model().arrangement.dots == COPIES


def test_each_block_of_the_lesson_shows_the_threat_and_the_cell():
    for exercise in LESSONS["the-block"].exercises():
        advice = table(exercise).model().advice
        [cell] = {move.partition("@")[2] for move in solve(table(exercise))}
        assert advice.could_follow
        assert advice.move.endswith(cell) if advice.move else advice.marks == (cell,)


def test_only_the_lesson_about_the_bust_starts_with_one_and_it_shows_one():
    for name in ("rising", "next-number", "family", "twelve"):
        assert not any(clash(each.record.position.flipped) for each in LESSONS[name].exercises())
    shown, put_out, stop = LESSONS["bust"].exercises()
    session = table(shown)
    assert session.model().coach.text.startswith("Flip")
    assert play(session, "flip").goal.picture == "path/goal-put-out"
    assert [move.partition(":")[0] for move in solve(session)] == ["discard"]
    assert clash(put_out.record.position.flipped)
    assert play(table(stop), "flip").arrangement.bust


def test_no_flip_goes_bust_before_the_bust_has_been_taught():
    names = [station.id for station in stations_of("squelettos")]
    for name in names[: names.index("bust")]:
        for exercise in STATIONS[name].exercises():
            session = table(exercise)
            with suppress(Refusal):
                while session.model().may_move:
                    cards = play(session, "flip").arrangement
                    assert (cards.bust, cards.bust_is_certain) == (None, False)


def test_the_first_puzzles_of_squelettos_each_have_a_picture_of_their_own():
    firsts = [each.exercises()[0] for each in stations_of("squelettos")[:11] if not each.level]
    assert len({exercise.goal.picture for exercise in firsts}) == len(firsts)


def test_a_goal_shows_the_pupils_family_or_highest_card_where_that_decides():
    for puzzle in puzzles_of("squelettos"):
        exercise = exercise_of("squelettos", puzzle)
        position, cards = exercise.record.position, exercise.goal.cards
        if puzzle.motif in ("family", "both"):
            assert cards[0] == position.families[exercise.pupil]
        if puzzle.motif in ("next-number", "too-low", "both"):
            top = highest(position.piles[exercise.pupil])
            assert cards[-1].startswith(f"{top}-" if top > 1 else position.families[exercise.pupil])


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomers_lessons_are_short(game):
    assert [each.is_shown for each in basics_of(game)] in (
        [True, False] * count for count in (2, 3, 4)
    )


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_the_table_accepts_just_the_proved_moves_and_takes_any_other_back(game, kind):
    task, exercise = next(puzzles(game, kind))
    right = finish(SYLLABUSES[game].prover.solutions(exercise.record.position, task))
    start = table(exercise).model()
    for move, session, model in tries(exercise):
        assert model.goal.is_missed == (move not in right)
        if model.goal.is_missed:
            session.send(TakeBack())
            assert session.model() == start


def test_an_unsafe_move_is_answered_by_the_line_that_it_leaves():
    _task, exercise = next(puzzles("marshal", Kind.SAFE))
    rival, before = 1 - exercise.record.position.to_move, exercise.record.position.scores()
    missed = [session for _move, session, model in tries(exercise) if model.goal.is_missed]
    assert missed
    for session in missed:
        assert session.save.record.position.scores()[rival] > before[rival]
        assert session.model().phase is Phase.JUDGED


def test_a_wrong_move_can_be_taken_back_before_its_answer():
    _task, exercise = next(puzzles("marshal", Kind.SAFE))
    wrong = next(move for move, _session, model in tries(exercise) if model.goal.is_missed)
    session = table(exercise)
    start = session.model()
    assert Offer.TAKE_BACK not in start.allowed
    session.send(Play(start.to_move, start.move_count, wrong))
    assert session.job().pause < 1
    session.send(TakeBack())
    assert session.model() == start


def test_a_fork_ends_with_the_pupil_winning_its_line():
    for task, exercise in puzzles("marshal", Kind.FORK):
        session, seat = table(exercise), exercise.record.position.to_move
        assert len(solve(session)) == 2
        won = session.save.record.position.scores()[seat] - exercise.record.position.scores()[seat]
        assert won >= task.goal


def test_after_a_fork_any_line_will_do():
    for _task, exercise in puzzles("marshal", Kind.FORK):
        session = table(exercise)
        play(session, right_move(session))
        position = session.save.record.position
        wins = {move: won for move in position.legal_moves() if (won := points_won(position, move))}
        assert play(session, min(wins, key=wins.get)).goal.is_solved


def lines_ready(position, hand):
    return open_lines(Lines(position.table, position.capture), hand)


def test_in_the_first_forks_the_rival_blocks_one_line_and_loses_the_other():
    for exercise in STATIONS["fork-two-twins"].exercises()[:4]:
        session, start = table(exercise), exercise.record.position
        move = right_move(session)
        hand = list(start.hands[exercise.pupil])
        hand.remove(move.partition("@")[0])
        play(session, move)
        before = lines_ready(start.play(move), hand)
        after = lines_ready(session.save.record.position, hand)
        assert before - after
        assert before & after


def test_only_a_move_that_threatened_a_line_is_said_to_be_blocked():
    said = set()
    for _task, exercise in list(puzzles("marshal", Kind.FORK))[:3]:
        start = exercise.record.position
        for move, _session, model in tries(exercise):
            hand = list(start.hands[exercise.pupil])
            hand.remove(move.partition("@")[0])
            said.add(("block" in model.coach.text, bool(lines_ready(start.play(move), hand))))
    assert said == {(True, True), (False, True), (False, False)}


@pytest.mark.parametrize("game", GAMES)
def test_an_ending_is_open_and_the_rival_gives_away_no_point(game):
    for task, exercise in list(puzzles(game, Kind.ENDING))[::4]:
        session, seat = table(exercise), exercise.record.position.to_move
        cards = session.model().arrangement
        assert (
            cards.holdings[1 - seat].open_hand
            if game == "marshal"
            else all(cards.piles[1 - seat].cards)
        )
        solve(session)
        scores = session.model().goal.scores
        assert scores[seat] - scores[1 - seat] == task.goal


@pytest.mark.parametrize("game", GAMES)
def test_a_lost_ending_can_be_played_out_and_goes_back_to_the_first_wrong_move(game):
    task, exercise = next(puzzles(game, Kind.ENDING))
    session, seat = (
        next(d for _, d, m in tries(exercise) if m.goal.is_missed),
        exercise.record.position.to_move,
    )
    while (model := settle(session)).may_move:
        play(session, finish(exercise.defend(session.save.record.position)))
    assert model.goal.is_missed
    assert model.goal.scores[seat] - model.goal.scores[1 - seat] < task.goal
    session.send(TakeBack())
    assert session.save.record.moves == exercise.record.moves


def test_hints_come_in_steps_and_only_the_last_has_the_move():
    _task, exercise = next(puzzles("marshal", Kind.TAKE))
    session = table(exercise)
    where, which, move = hints(session)
    assert (bool(where.marks), where.card, which.move) == (True, "", "")
    assert move.move.startswith(f"{which.card}@")
    assert play(session, move.move).goal.is_solved
    with pytest.raises(Refusal):
        session.send(TakeBack())


@pytest.mark.parametrize("game", GAMES)
def test_the_first_step_of_every_hint_shows_something(game):
    for station in stations_of(game)[:16]:
        for exercise in (each for each in station.exercises() if not each.is_shown):
            session = table(exercise)
            session.send(AskForHint())
            advice = settle(session).advice
            assert advice.marks or advice.card or advice.move


@pytest.mark.parametrize("game", GAMES)
def test_every_motif_has_a_station_and_no_puzzle_has_two(game):
    handfuls = handfuls_of(game)
    used = [puzzle.id for handful in handfuls.values() for puzzle in handful]
    assert len(used) == len(set(used))
    motifs = {(puzzle.task.kind, puzzle.motif) for puzzle in puzzles_of(game)}
    assert {(topic.kind, topic.motif) for topic in handfuls if topic.motif} == motifs
    for handful in handfuls.values():
        assert 3 <= len(handful) <= 5
        assert all(one.difficulty <= two.difficulty for one, two in pairwise(handful[:3]))


@pytest.mark.parametrize("game", GAMES)
def test_each_third_of_a_path_is_harder_than_the_one_before(game):
    figures = [each.difficulty for handful in handfuls_of(game).values() for each in handful]
    third = len(figures) // 3
    assert sum(figures[:third]) < sum(figures[third : 2 * third]) < sum(figures[-third:])


@pytest.mark.parametrize("game", GAMES)
def test_every_station_has_its_own_id_and_sticker_and_all_pictures_exist(game):
    stations = stations_of(game)
    assert (
        len({each.id for each in stations})
        == len({each.sticker for each in stations})
        == len(stations)
    )
    pictures = {art for each in stations for art in (each.picture, each.sticker)}
    pictures |= {exercise.goal.picture for each in stations for exercise in each.exercises()}
    pictures |= {each.picture for each in SYLLABUSES[game].practice.values()}
    pictures |= {f"scenes/{game}-{each.chapter + 1}" for each in stations}
    assert not any(art.startswith("icons/") for art in pictures)  # those are no `data-art`
    assert {art for art in pictures if not (CARDS / f"{art}.svg").exists()} == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_chapter_has_at_most_seven_stations_and_ends_with_a_robot(game):
    for _number, group in groupby(stations_of(game), key=lambda station: station.chapter):
        chapter = list(group)
        assert len(chapter) <= 7
        assert chapter[-1].level
