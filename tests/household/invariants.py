"""What must hold in the household, whatever has happened. Each check raises AssertionError."""

import json
import re
from collections import Counter
from functools import lru_cache
from random import Random
from typing import NamedTuple

from cardtable._play.app.screens.phones import Hosting, SeatSession
from cardtable._play.app.upkeep import Upkeep
from cardtable._play.family.evening import Evening
from cardtable._play.family.people import seats_of
from cardtable._play.family.roster import PEOPLE
from cardtable._play.live.host import model_for, seen_from
from cardtable._play.store import migrate
from cardtable._play.table.session import GameSession
from cardtable._record import GameFileError, find_game, from_json
from oracles import claim, plain_count, secrets_in, with_other_secrets

# After these, something that was stored may be gone, because somebody has asked for that.
TAKE_AWAY = {"undo", "delete", "delete-junk", "remove-junk", "empty-for-good"}


def after_each_change(tab):
    nothing_is_lost(tab)
    what_is_shown_is_stored(tab)
    no_game_is_doubled(tab)
    if isinstance(tab.app.screen.session, GameSession):
        the_screen_keeps_secrets(tab)
    elif isinstance(tab.app.screen.session, SeatSession):
        the_phone_keeps_secrets(tab)
    phones_are_sent_no_secret(tab)
    sent_is_true(tab)
    the_tally_is_true(tab)


# No crash


def refusal_has_changed_nothing(before, after):
    assert holdings(after) == holdings(before), "a refused action has changed what is stored"


def no_phone_is_seated_at(tab):
    phones = tab.app.service(Hosting).host.phones
    assert all(each.channel.is_closed for each in phones), "an update has reloaded a host"


# Nothing lost


class Holdings(NamedTuple):
    """What a family would miss, read from the stored texts."""

    games: frozenset  # each as its id and its moves
    results: frozenset  # ids of the games that are counted or cleared
    deleted: frozenset  # ids
    people: frozenset  # ids
    stars: frozenset  # each as its path, its station and its number

    def missing_from(self, now):
        def goes_on(game_id, moves):
            return any(id_ == game_id and all_[: len(moves)] == moves for id_, all_ in now.games)

        played = {game for game in self.games - now.games if game[1] and game[0] not in now.results}
        ids = {game_id for game_id, _moves in now.games} | now.results
        return [
            *(game for game in played if not goes_on(*game)),
            *(self.results - ids),
            *(self.deleted - now.deleted - ids),
            *(self.people - now.people),
            *(self.stars - now.stars),
        ]


def holdings(texts):
    found = {field: set() for field in Holdings._fields}
    for key, text in texts.items():
        for field, things in _held_in(key, text):
            found[field] |= things
    return Holdings(*map(frozenset, found.values()))


@lru_cache(maxsize=4096)
def _held_in(key, text):
    match key.split(":"):
        case ["game" | "deleted", _] if '"summary"' not in text and '"cards"' not in text:
            return []  # from the damaged backup
        case ["game", _]:
            game = json.loads(text)["game"]
            return [("games", {(game["id"], tuple(game["moves"]))})]
        case ["counted" | "cleared", _]:
            return [("results", {json.loads(text)["id"]})]
        case ["deleted", _]:
            entries = json.loads(text.partition(" ")[2])
            return [("deleted", {entries.get("summary", entries)["id"]})]
        case ["doc", "people"]:
            roster = PEOPLE.read(migrate.document("people", json.loads(text)))
            return [("people", set(roster.entries))]
        case ["doc", "progress"]:
            stars = {
                (path, station, star)
                for path, progress in json.loads(text)["trails"].items()
                for station, count in progress.get("stars", {}).items()
                for star in range(count)
            }
            return [("stars", stars)]
    return []


def held_by(tab):
    """What a tab takes itself to have, which includes what the device has refused."""
    storage = tab.app.library.storage
    return holdings({key: storage.get(key) for key in storage.keys("")})


def nothing_is_lost(tab):
    device = tab.device
    before, now = device.kept, holdings(device.stored())
    if not device.browser.local.texts:  # cleared, and no tab has looked yet
        return
    if tab.action not in TAKE_AWAY and not is_warned(tab):
        assert not before.missing_from(now), f"lost: {before.missing_from(now)}"
    device.kept = now


def no_game_is_doubled(tab):
    """Two copies that have diverged may be played, or taken back, to the same moves."""
    if tab.action in ("bring-back", "import", "restore"):
        assert doubles_on(tab.device) <= tab.doubles, "a game is there twice"


def doubles_on(device):
    texts = device.stored().items()
    games = (each for key, text in texts for each in _held_in(key, text) if each[0] == "games")
    counts = Counter(game for _field, found in games for game in found)
    return {game for game, count in counts.items() if count > 1 and game[1]}


def is_warned(tab):
    return any(each.template == "unsaved-notice" for each in tab.app.service(Upkeep).notices())


def what_is_shown_is_stored(tab):
    if not is_warned(tab):
        missing = held_by(tab)._replace(deleted=frozenset()).missing_from(tab.device.kept)
        assert not missing, f"not stored, and nobody is told: {missing}"


def the_move_is_stored(tab, game_id, moves):
    shown = Holdings(*[frozenset()] * 5)._replace(games=frozenset({(game_id, moves)}))
    assert is_warned(tab) or not shown.missing_from(tab.device.kept), "a move is shown, not stored"


# Secrets


def the_screen_keeps_secrets(tab):
    app = tab.app
    session, model = app.screen.session, app.screen.session.model()
    if model.to_move is None:
        return
    assert secrets_in(model) <= {model.viewer}
    state, shown = session.state, app.screen.view()
    session.state = with_other_secrets(state, model.viewer, Random(model.move_count))
    would_show, session.state = app.screen.view(), state
    would_show = would_show._replace(ways=shown.ways)  # which knows the very record that was sent
    assert would_show == shown, "the screen depends on a card that its viewer may not know"

    if model.viewer is None:
        return
    tab.device.seated.setdefault(session.save.record.id, set()).add(model.viewer)
    if sum(seat.here for seat in model.seats) > 1:
        assert model.viewer == tab.asked_to_look, "a secret is shown unasked"
    if sum(seat.is_persons for seat in model.seats) > 1:
        assert not model.may_speak, "a secret may be spoken"


def no_rivals_seat_is_offered(tab, deleted):
    """Called after an arrival, with the ids of the games that had been deleted before it."""
    session = tab.app.screen.session
    if isinstance(session, GameSession) and session.save.record.id in deleted:
        seated, invitation = tab.device.seated.get(session.save.record.id), tab.model.invitation
        is_rivals = seated and invitation and invitation.guest not in seated
        assert not is_rivals, "whoever has deleted a game is offered their rival's seat in it"


def the_phone_keeps_secrets(tab):
    model = tab.app.screen.session.model()
    if model.to_move is not None:
        assert secrets_in(model) <= {model.viewer}


def phones_are_sent_no_secret(tab):
    host = tab.app.service(Hosting).host
    if host.session is None or host.session.state.record.position.to_move is None:
        return
    state, people = host.session.state, tab.app.people
    for phone in host.phones:
        if phone.model is None or phone.seat is None:
            continue
        seats = tab.device.invited.setdefault(phone.channel, {})
        if seats and state.record.id not in seats:
            owners, (record, seat) = people.roster().at, next(iter(seats.values()))
            owner = owners(state.record.players)[phone.seat]
            assert owner == owners(record.players)[seat], "a phone has another person's secret"
        _record, seat = seats.setdefault(state.record.id, (state.record, phone.seat))
        assert phone.model.viewer in (None, seat), "a phone has another seat's secret"
        assert len(state.save.owners) == 1 or not phone.model.may_speak, "a phone may speak"
        other = with_other_secrets(state, phone.seat, Random(1))
        seen = other, phone.seat, phone.hint
        would_send = phone.teacher.follow(seen_from(*seen), model_for(*seen))
        assert phone.model._replace(coach=None) == would_send._replace(coach=None)


# Honesty


def games_in_message(text):
    try:
        record = find_game(text)
    except GameFileError:  # a backup, or a code for pairing
        return set()
    return {(record.id, record.moves)}


def shown_to_copy(tab):
    """What a dialog shows for the player to copy or to scan, which the app cannot see happen."""
    dialog = tab.app.dialog
    if dialog and dialog.template == "link-dialog":
        return [dialog.view().message]
    is_drawn = dialog and dialog.template == "qr-dialog" and dialog.view().picture
    return tab.device.sent[-1:] if is_drawn else []


def sent_is_true(tab):
    session = tab.app.screen.session
    if isinstance(session, GameSession) and session.save.is_by_message:
        record = session.save.record
        if (record.id, record.moves) not in tab.world.sent_games:
            texts = [each.text for each in tab.drawn()] + [str(session.model().coach)]
            assert not re.search("Sent!|wait for an answer", " ".join(texts)), "nothing was sent"


def the_restore_is_told_truly(tab, before, after):
    """`before` and `after` are from `what_the_family_sees`, each with the device's holdings."""
    (seen, held), (now_seen, now_held) = before, after
    told = {each.text: each.details.get("count") for each in tab.app.message.texts}
    counts = {
        "New games: {count}.": now_seen.game_count - seen.game_count,
        "New people: {count}.": sum(
            all(each not in held.people for each in tab.app.people.ids_of(who))
            for who in now_seen.listed
        ),
        "New stars: {count}.": len(_by_person(tab, now_held) - _by_person(tab, held)),
    }
    for text, count in counts.items():
        assert told.get(text, 0) == max(0, count), f"“{text}” says {told.get(text)}, not {count}"


# The sums


@lru_cache(maxsize=1024)
def _replayed(text):
    return from_json(json.loads(text)["game"])


class Ending(NamedTuple):
    players: tuple
    scores: tuple
    is_practice: bool
    record: object  # None if the moves are not there


def _endings(tab):
    """Every copy of every finished game, by the game's id. Saves are replayed."""
    library, found = tab.app.library, {}
    for summary in library.finished():
        if text := library.text(summary.save_id):
            record = _replayed(text)
            scores = tuple(record.position.scores())
            ending = Ending(summary.players, scores, record.seen_deal, record)
        else:
            ending = Ending(seats_of(summary), summary.scores, summary.seen_deal, None)
        found.setdefault((summary.game, summary.id), {})[summary.save_id] = ending
    return found


def _seats_of(who, ending, roster):
    """The seats that count for a person or a robot: nobody else took them over."""
    owners = roster.at(ending.players)
    return [
        seat
        for seat, (player, owner) in enumerate(zip(ending.players, owners, strict=True))
        if (owner.id if owner else player.bot) == who and player.relieved is None
    ]


def _has_won(who, ending, roster):
    best = max(ending.scores)
    seats = _seats_of(who, ending, roster)
    return not ending.is_practice and any(ending.scores[seat] == best for seat in seats)


def the_records_are_sums(tab):
    """Where copies of a game have diverged, any one of them may count."""
    stats, roster, endings = tab.app.scorebook.stats(), tab.app.people.roster(), _endings(tab)
    for who in roster.people:
        standings = stats.standings(who)
        for game in ("marshal", "squelettos"):
            games = [copies.values() for (kind, _id), copies in endings.items() if kind == game]
            results = standings[game].results if game in standings else None
            for name, counts in {"played": _seats_of, "won": _has_won}.items():
                each = [[bool(counts(who, copy, roster)) for copy in copies] for copies in games]
                least, most = sum(map(all, each)), sum(map(any, each))
                said = getattr(results, name, 0)
                assert least <= said <= most, f"{who} has {name} {least} of {game}, not {said}"


def the_tally_is_true(tab):
    screen = tab.app.screen
    if screen.template != "podium" or tab.checked_podium is screen:
        return
    tab.checked_podium = screen
    stats, roster, endings = tab.app.scorebook.stats(), tab.app.people.roster(), _endings(tab)
    by_save = {save_id: each for copies in endings.values() for save_id, each in copies.items()}
    last = next(key[1] for key, copies in endings.items() if screen.route.save_id in copies)
    games = Evening(tab.app.library, stats.games, last).games
    assert len({game.id for game in games}) == len(games)
    evening = [by_save[game.save_id] for game in games]
    for medallist in screen.view().medallists:
        who = medallist.face.who
        if who.startswith("players/"):  # a guest at a game with real cards
            continue
        wins = sum(_has_won(who, ending, roster) for ending in evening)
        assert (medallist.wins.details["count"] if medallist.wins else 0) == wins
        kind, number, _is_superlative = claim(medallist.distinction)
        if kind and all(ending.record for ending in evening):
            counts = [
                [plain_count(ending.record, seat)[kind] for seat in seats]
                for ending in evening
                if (seats := _seats_of(who, ending, roster))
            ]
            least, most = ([pick(each) for each in counts] for pick in (min, max))
            total = sum if kind == "lines" else max
            assert total(least) <= number <= total(most), f"{medallist.distinction}: {counts}"


# Agreement


class Family(NamedTuple):
    people: dict
    records: dict
    stars: dict
    game_count: int  # of those that can be opened, with each copy, and of results

    @property
    def listed(self):
        return [who for who, person in self.people.items() if not person.removed]


def _by_person(tab, held):
    """The stars, each under the id that its person has today."""
    paths = ((*path.split("/"), station, star) for path, station, star in held.stars)
    return {(tab.app.people.ids_of(who)[0], *rest) for who, *rest in paths}


def what_the_family_sees(tab):
    stats, people = tab.app.scorebook.stats(), tab.app.people
    stars = dict.fromkeys(_by_person(tab, held_by(tab)), True)
    everyone, library = people.roster().people, tab.app.library
    games = len(library.unfinished() + library.finished())
    return Family(everyone, {who: stats.standings(who) for who in everyone}, stars, games)


def devices_agree(one, other):
    for name in ("people", "records", "stars"):
        ours, theirs = getattr(one, name), getattr(other, name)
        differing = {key for key in {*ours, *theirs} if ours.get(key) != theirs.get(key)}
        both = {key: (ours.get(key), theirs.get(key)) for key in differing}
        assert not both, f"after exchanging backups, the {name} differ: {both}"
    assert list(one.people) == list(other.people), "the devices differ in who is youngest"
