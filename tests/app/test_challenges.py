"""“Challenge someone”, from one device to another and back."""

from dataclasses import replace

import pytest
from endings import changed, ended, id_of, more, record_of, seated, show, suggested

from cardtable._play.family.setup import Setup
from cardtable._record import dumps
from tabs import Device, Tab


def play_out(tab, pick=max):
    """Always choose the move that scores most at once, or least."""
    for _ in range(200):
        if tab.where == "table":
            now = record_of(tab).position
            gains = {move: sum(now.play(move).scores()) for move in now.legal_moves()}
            tab.play(pick(gains, key=gains.get))
    assert tab.where == "result"
    return tab


def challenge(game="marshal", **changes):
    """Ann's device after a game against a robot who started, and her message."""
    tab = play_out(
        show(Tab(Device(1)), changed(ended(game, "robot-1 Ann"), 1, **changes).rewound(0))
    )
    return tab, more(tab, "send-challenge").tap("send-link").device.sent[-1]


def taken(message, name="Bob"):
    return Tab(Device(2)).paste(message).type("name", name).tap("take-seats")


def answer(tab):
    return tab.tap("send").tap("send-link").device.sent[-1]


def names(tab):
    tab.app.people.meet_everyone()
    return sorted(person.name for person in tab.app.people.everyone())


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_the_same_moves_get_the_same_answers_and_score(game):
    ann, message = challenge(game)
    bob = play_out(taken(message))
    assert record_of(bob).moves == record_of(ann).moves
    assert "Bob, Ann share the win!" in bob.text
    assert not bob.tap("menu").offers("parting")


def test_nobody_joins_the_list_until_the_taker_has_given_a_name():
    ann, message = challenge()
    bob = Tab(Device(2)).paste(message).reload()
    assert (bob.where, names(bob), bob.offers("taker")) == ("taker", [], [])
    assert f"Can you beat {record_of(ann).position.scores()[1]} point" in bob.text
    assert (bob.type("name", "x" * 200).tap("take-seats").where, names(bob)) == ("taker", [])
    play_out(bob.type("name", " Bob ").tap("take-seats"))
    assert (names(bob), names(ann.paste(answer(bob)))) == (["Bob"], ["Ann", "Bob"])


def test_a_challenger_who_had_help_is_marked():
    assert "with help" not in Tab().paste(challenge()[1]).text
    _ann, message = challenge(helped=True)
    assert message.startswith("Ann (with help) scored")
    bob = Tab().paste(message)
    assert "with help" in bob.text
    rows = play_out(bob.tap("take-seats")).view.rows
    assert [row.player.name for row in rows if row.with_help] == ["Ann"]


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_the_trophy_goes_to_whoever_won_the_challenge(game):
    ann, message = challenge(game)
    theirs, bob = record_of(ann), play_out(taken(message), pick=min)
    scores = {"Ann": theirs.position.scores()[1], "Bob": record_of(bob).position.scores()[1]}
    loser, winner = sorted(scores, key=scores.get)
    assert scores[loser] < scores[winner]
    for name, tab in {"Bob": bob, "Ann": ann.paste(answer(bob))}.items():
        assert (f"{winner} beats {loser}!" in tab.text, "wins!" in tab.text) == (True, False)
        assert tab.view.is_celebrated == (name == winner)
        assert scores.items() < {row.player.name: row.points for row in tab.view.rows}.items()


def test_the_comparison_shows_the_first_different_move_and_makes_the_deal_practice():
    ann, message = challenge()
    bob = play_out(taken(message), pick=min)
    reply = answer(bob)
    assert suggested(ann.paste(reply)) == "parting"
    assert not record_of(more(ann, "same-deal")).seen_deal
    taker = ann.paste(reply).tap("parting").view.model.shown
    challenger = ann.tap("whose", "challenger").view.model.shown
    assert (taker[:-1] == challenger[:-1], taker == challenger) == (True, False)
    assert taker == record_of(bob).moves[: len(taker)]
    assert record_of(more(ann.back(), "same-deal")).seen_deal
    assert not record_of(ann.paste(reply).tap("rematch")).seen_deal


def test_play_again_on_an_answer_deals_in_whoever_is_at_this_device():
    ann, message = challenge()
    bob = play_out(taken(message))
    reply = answer(bob)
    assert (seated(ann.paste(reply).tap("rematch")), ann.model.may_move) == (["Ann", "Pip"], True)
    assert seated(bob.tap("rematch")) == ["Bob", "Pip"]
    assert Tab(Device(3)).paste(reply).tap("rematch").where == "setup"


def test_each_person_has_one_try_and_ones_own_challenge_is_practice():
    tab, message = challenge()
    show(tab, ended(players="Bob Cy", seed=5)).paste(message)
    assert tab.offers("taker")[2] == id_of(tab, "Ann")
    first = record_of(tab.tap("taker", id_of(tab, "Bob")).tap("take-seats").play())
    assert record_of(tab.paste(message).tap("taker", id_of(tab, "Bob")).tap("take-seats")) == first
    for name, is_practice in {"Cy": False, "Ann": True}.items():
        tab.paste(message).tap("taker", id_of(tab, name)).tap("take-seats")
        assert (len(record_of(tab).moves), record_of(tab).seen_deal) == (1, is_practice)


def test_only_a_fair_game_against_robots_makes_a_challenge():
    alone = ended(players="Ann easy")
    assert show(Tab(), alone).tap("menu").offers("send-challenge")
    for record in (
        ended(),
        alone.as_seen_deal(),
        replace(changed(alone, 0, relieved=2), hand_overs=2),
    ):
        assert not Tab().paste(dumps(record)).tap("menu").offers("send-challenge")


def test_with_someone_far_away_a_challenge_is_suggested_even_after_a_loss():
    tab = show(Tab(), ended(players="Ann Bob"))
    setup = Setup("marshal", tab.app.scorebook)
    setup.place(id_of(tab, "Ann"), away=False)
    setup.place(id_of(tab, "Bob"), away=True)
    play_out(tab.tap("home").tap("new-marshal").tap("challenge"), pick=min)
    assert (tab.view.is_celebrated, suggested(tab)) == (False, "send-challenge")
