"""Looking back on a game: where it opens, the second try, both outcomes, and whose moves count."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import cardtable
from cardtable._bots import finish, hint
from cardtable._levels import LEVELS, ROBOT_NAMES
from cardtable._play.app import routes
from cardtable._play.family.rematches import practice_if_seen
from cardtable._play.games import GAMES
from cardtable._play.store.save import Save
from cardtable._play.table import review
from cardtable._play.table.commands import HandOver, Play
from cardtable._play.table.model import Pose
from cardtable._play.table.review import Showing, assess, report_on
from cardtable._record import loads
from tabs import Tab

POSITIONS = Path(__file__).parents[1] / "positions"
_REPORTS = {}


@pytest.fixture(autouse=True)
def _judge_each_game_once(monkeypatch):
    def remembered(record, seat):
        yield
        return report(record, seat)

    monkeypatch.setattr(review, "report_on", remembered)


def report(record, seat=0):
    key = record.moves, record.players, seat
    if key not in _REPORTS:
        _REPORTS[key] = finish(report_on(record, seat))
    return _REPORTS[key]


def position(name):
    return loads((POSITIONS / f"{name}.json").read_text("utf-8"))


@cache
def played_by(level, name):
    game = cardtable.new(name, ["Ann", {"name": "Bob", "bot": "easy"}], seed=3)
    while game.to_move is not None:
        game = game.play(cardtable.suggest(game, level, 0))
    return loads(cardtable.dumps(game))


@pytest.fixture(params=["marshal", "squelettos"])
def careless(request):
    return played_by("robot-1", request.param)


def stored(tab, record):
    return tab.app.library.add(Save(record, record.all_seats, seen=len(record.moves))).save_id


def reviewing(record, *, patient=True):
    tab = Tab(patient=patient)
    return tab.do(tab.app.to(routes.Review(stored(tab, record), routes.Home())))


def said(tab):
    return tab.app.words.worded(tab.view.refusal or tab.view.model.coach)


def marked(picture):
    return [face for row in picture.rows for face in row if face.is_marked]


def test_it_never_opens_on_an_empty_table(careless):
    model = reviewing(careless, patient=False).view.model
    totals = [sum(careless.rewound(n).position.scores()) for n in range(len(careless.moves) + 1)]
    swings = [after - before for before, after in pairwise(totals)]
    assert swings[model.move_count] == max(swings)
    assert (model.viewer, model.pose) == (None, Pose.THINK)


def test_it_goes_to_the_costliest_decision_and_does_not_give_the_answer_away(careless):
    view = reviewing(careless).view
    assert view.showing is Showing.QUESTION
    assert view.model.move_count == report(careless).mistakes[0].move_count
    assert (view.model.may_move, view.model.viewer) == (True, 0)
    assert not any((*view.model.advice._replace(in_view=()), view.played, view.better))


def test_it_names_the_robot_that_a_person_played_like(careless):
    [drawn] = reviewing(careless).drawn()
    [hook] = [each for each in drawn.elements if "data-played-like" in each]
    rung = int(hook["data-value"])
    assert (hook["data-played-like"], rung) in [("0", 1), ("0", 2), ("0", 3)]
    assert f"You played like {ROBOT_NAMES[LEVELS[rung - 1]]}" in drawn.text


def test_the_corner_gets_every_miss_and_the_list_only_three():
    careless = played_by("robot-1", "marshal")
    [finding] = reviewing(careless).view.findings
    assert [each.icon for each in finding.moments] == ["help", "help", "help", "star"]
    tally, misses = finish(assess(careless, 0))
    assert tally == report(careless).tally
    assert len(misses) > 3


def test_whoever_has_begun_to_look_round_is_left_where_they_are(careless):
    view = reviewing(careless, patient=False).type("slide", "2").settle().view
    assert (view.showing, view.model.move_count, view.is_looking) == (Showing.GAME, 2, False)


def test_a_second_try_is_answered(careless):
    tab, comparison = reviewing(careless), report(careless).mistakes[0].comparison
    assert tab.play("nonsense").view.refusal
    assert "That was your move" in said(tab.play(comparison.played.move))
    assert tab.view.showing is Showing.QUESTION
    tab.play(comparison.better.move)
    assert (tab.view.showing, tab.view.model.pose) == (Showing.BETTER, Pose.CHEER)
    assert "You found it!" in tab.text
    assert tab.view.praise
    assert not tab.tap("outcome", "played").view.praise


def test_a_try_that_is_left_gets_no_answer(careless):
    tab, mistake = reviewing(careless), report(careless).mistakes[0]
    tab.patient = False
    tab.play(mistake.comparison.better.move).tap("step", "1")
    late = Play(0, mistake.move_count, mistake.comparison.better.move)
    assert tab.do(lambda: tab.app.screen.send(late)).view.refusal
    assert tab.settle().view.showing is Showing.QUESTION


def test_each_outcome_marks_its_own_cards_and_says_nothing_of_a_move_that_is_not_shown(careless):
    tab = reviewing(careless)
    for mistake in report(careless).mistakes[:3]:
        tab.tap("decision", str(mistake.move_count))
        ends = {"played": mistake.comparison.played, "better": mistake.comparison.better}
        for showing, end in ends.items():
            view = tab.tap("outcome", showing).view
            assert not view.model.may_move
            assert view.model.advice.marks == end.marks
            assert (view.model.advice.move or view.model.shown[-1]) == end.move
            assert view.model.shown[: mistake.move_count] == careless.moves[: mistake.move_count]
            in_picture = {*end.marks, *end.cards}
            if end.showing in ("skipped", "busts"):
                assert {str(face.card) for face in view.at_stake} <= set(end.marks)
                numbers = {int(card.split("-")[0]) for card in end.marks}
                assert {face.card.value for face in view.at_stake} == numbers
                in_picture = end.cards
            assert len(marked(getattr(view, showing))) == (
                len(in_picture) + (end.move == "flip") or 1
            )
        assert "your move" not in said(tab).lower()
        assert not said(tab).startswith("You")


def test_once_the_better_move_is_found_the_coach_speaks_of_that_and_play_goes_on_from_it():
    record = position("found-it")
    tab = reviewing(record).tap("decision", "38").play("compass@-3,0")
    assert said(tab) == "This opens no line for anyone else."
    assert tab.view.model.shown == (*record.moves[:38], "compass@-3,0")
    tab.patient = False
    assert tab.tap("play-on").model.shown == (*record.moves[:38], "compass@-3,0")


def test_play_goes_on_from_whatever_table_is_shown_as_practice(careless):
    ways = [("step", "1"), ("outcome", "played"), ("outcome", "better"), ("decision", None)]
    for way in ways:
        tab = reviewing(careless).tap(*way)
        shown, tab.patient = tab.view.model.shown, False
        record = tab.tap("play-on").app.screen.session.save.record
        assert (record.moves, record.practice) == (shown, True)
        assert record.id != careless.id


def test_the_table_zooms_to_both_moves_while_it_asks():
    view = reviewing(position("found-it")).tap("decision", "38").view
    assert "-3,0" in view.model.advice.in_view
    [moment] = [each for each in view.findings[0].moments if each.is_shown]
    assert [face.design for face in marked(moment.picture)] == ["star"]


def test_the_arrows_visit_every_moment_and_then_the_whole_game(careless):
    tab, seen = reviewing(careless), []
    assert tab.offers("step") == ["1"]
    while tab.view.showing is not Showing.GAME:
        seen.append(tab.view.model.move_count)
        tab.tap("step", "1")
    assert seen == [each.move_count for each in tab.view.findings[0].moments]
    assert tab.tap("step", "-1").view.model.move_count == seen[-1] - 1
    tab.type("slide", "9999")
    assert [line.score for line in tab.view.chart.lines] == careless.position.scores()
    assert (tab.offers("step"), tab.offers("play-on")) == (["-1"], [])


def test_a_reviewed_deal_is_practice_from_then_on(careless):
    library = reviewing(careless).app.library
    assert practice_if_seen(library, library.add(Save(careless.rewound(0)))).record.practice


def test_a_game_in_play_has_no_review(careless):
    assert reviewing(careless.rewound(2), patient=False).where == "table"


def test_no_move_that_the_hint_advised_is_blamed():
    record, hinted = position("hint-then-review"), set()
    while (seat := record.position.to_move) is not None:
        hinted.add(len(record.moves))
        advised = finish(hint(GAMES[record.game].robots(), record.position.view(seat)))
        record = record.play(advised.move)
    assert hinted
    assert hinted.isdisjoint(each.move_count for each in report(record).mistakes)


def left_after(record):
    tab = Tab(patient=False)
    save_id = stored(tab, record)
    tab.do(tab.app.to(routes.Game(save_id)))
    tab.do(lambda: tab.app.screen.send(HandOver(0, "easy"))).settle()
    return tab.app.library.load(save_id).record


def test_someone_who_left_early_gets_their_own_decisions():
    record = position("left-early")
    [finding] = reviewing(left_after(record)).view.findings
    assert finding.moments
    assert all(each.move_count < len(record.moves) for each in finding.moments)
    assert finding.remark.text.endswith("a robot took over.")


def test_someone_who_left_after_their_last_move_keeps_all_their_decisions():
    record = played_by("robot-1", "marshal")
    assert report(left_after(record.rewound(len(record.moves) - 1))) == report(record)


def test_someone_who_made_no_choice_is_told_so(careless):
    tab = reviewing(left_after(careless.rewound(0)))
    [finding] = tab.view.findings
    assert (finding.likeness, finding.moments) == (None, ())
    assert "nothing to review" in said(tab)
