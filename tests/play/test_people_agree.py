"""Devices that have exchanged backups show the same people and records, whatever their history."""

from itertools import permutations
from random import Random

from devices import Device
from households import Household
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable._play.family.roster import merged
from cardtable._record import TOKENS, Player

NAMES = ["", "Ann", "ann", "Bob", "Fox"]
SEEDS = st.integers(0, 2**32)
QUICK = settings(max_examples=12, deadline=None, derandomize=True, database=None)


def finish_a_game(home, players, rng):
    scores = tuple(rng.randrange(9) for _ in players)
    home.finish(scores, tuple(players), id=home.library.new_id(), updated=rng.randrange(2**41))
    if rng.random() < 0.5:  # or else a backup may be made before anyone has looked
        home.people.meet_everyone()


def all_that_shows(home):
    stats, people = home.scorebook.stats(), home.people
    records = {person.id: stats.standings(person.id) for person in people.everyone()}
    return people.everyone(), people.names(), people.roster().question, records


def change_something(home, others, rng):
    people = home.people
    one, other = (rng.choice(sorted(people.roster().entries) or [""]) for _ in range(2))
    question = [person.id for person in people.roster().question or ()] or [one, other]
    guests = [each.player(str) for each in rng.choice(others).people.everyone()]
    without_ids = [Player(name, token=rng.randrange(2)) for name in NAMES[1:] * 2]
    rng.choice(
        [
            lambda: home.add(rng.choice(NAMES)),
            lambda: people.rename(one, rng.choice(NAMES)),
            lambda: people.set_picture(one, rng.choice(people.pictures_for(one)[:3])),
            lambda: people.set_helps(one, on=rng.random() < 0.5),
            lambda: people.make_youngest(one, among=[other]),
            lambda: people.remove(one),
            lambda: people.bring_back(one),
            lambda: people.merge(one, into=other),
            lambda: people.merge(*question),
            lambda: people.tell_apart(*question),
            lambda: people.split_off(one),
            lambda: people.meet([rng.sample(guests + without_ids, 3)]),
            lambda: finish_a_game(home, rng.sample(guests + without_ids, 2), rng),
            lambda: finish_a_game(home, [*guests[:1], *rng.sample(without_ids, 2)], rng),
            lambda: home.restore(rng.choice(others)),
        ]
    )()


def histories(seed, clocks=0):
    """Three devices after 40 steps. `clocks` seeds times that jump either way."""
    rng, times = Random(seed), Random(clocks)
    homes = [Household(Device()) for _ in range(3)]
    for home in homes:
        home.library.now = lambda: times.randrange(2**41)
        home.library.random = rng
    for _ in range(40):
        change_something(rng.choice(homes), homes, rng)
    return homes


@QUICK
@given(SEEDS)
def test_merging_is_commutative_associative_and_idempotent(seed):
    rosters = [home.people.roster() for home in histories(seed)]
    whole = merged(merged(*rosters[:2]), rosters[2])
    for one, two, three in permutations(rosters):
        assert merged(one, merged(two, three)) == merged(whole, one) == whole


@QUICK
@given(SEEDS)
def test_no_clock_matters(seed):
    one, other = ([home.people.roster() for home in histories(seed, clocks)] for clocks in (1, 2))
    assert one == other


@QUICK
@given(SEEDS)
def test_after_a_backup_each_way_two_devices_agree_and_more_change_nothing(seed):
    one, other, _third = histories(seed)
    one.restore(other)
    other.restore(one)
    shown = all_that_shows(one)
    assert all_that_shows(other) == shown
    one.restore(other)
    assert all_that_shows(one) == shown
    pictures = [person.token for person in one.people.everyone()]
    assert len(set(pictures)) == min(len(pictures), len(TOKENS))


@QUICK
@given(SEEDS)
def test_a_restore_joins_no_two_whom_nobody_has_joined(seed):
    one, other, _third = histories(seed)
    groups = [ids for home in (one, other) for ids in home.people.roster().ids.values()]
    one.restore(other)
    for ids in one.people.roster().ids.values():
        joined = {ids[0]}
        for _ in ids:
            joined.update(*(group for group in groups if joined.intersection(group)))
        assert joined.issuperset(ids)


@QUICK
@given(SEEDS)
def test_each_question_is_asked_once_on_one_device(seed):
    (one, other, _third), rng, asked = histories(seed), Random(seed), set()
    one.restore(other)
    while two := one.people.roster().question:
        pair = tuple(person.id for person in two)
        assert pair not in asked
        asked.add(pair)
        rng.choice([one.people.merge, one.people.tell_apart])(*reversed(pair))
    other.restore(one)
    assert other.people.roster().question is None


@QUICK
@given(SEEDS)
def test_a_change_beats_every_copy_that_the_device_has_seen(seed):
    home, *others = histories(seed)
    for other in others:
        home.restore(other)
    person = home.people.at_least_one()[0]
    home.people.rename(person.id, "Aaron")
    home.people.make_youngest(home.people.everyone()[-1].id, among=[person.id])
    for who in home.people.ids_of(person.id)[1:]:
        home.people.split_off(who)
    wanted = home.people.everyone()
    for other in others:
        home.restore(other)
    assert (home.people.everyone(), home.people.ids_of(person.id)) == (wanted, [person.id])
