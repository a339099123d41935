"""What must hold in the household, whatever has happened. Each check raises AssertionError."""

import json
from collections import Counter
from functools import lru_cache, partial
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

from cardtable._play.app.screens.phones import Hosting, SeatSession
from cardtable._play.app.upkeep import Upkeep
from cardtable._play.family.evening import Evening
from cardtable._play.family.people import seats_of
from cardtable._play.family.roster import PEOPLE
from cardtable._play.family.stats import Standing, WinCount
from cardtable._play.games import GAMES
from cardtable._play.live.host import model_for, seen_from
from cardtable._play.store import migrate
from cardtable._play.store.device import PREFIX
from cardtable._play.store.library import DAY
from cardtable._play.table.session import GameSession
from cardtable._record import GameFileError, find_game, from_json
from oracles import claim, plain_count, secrets_in, with_other_secrets

# The holdings of which these actions may take something away, since somebody has asked for that.
MAY_TAKE = {"undo": {"games"}, "delete": {"games", "results"}, "empty-for-good": {"deleted"}}
DAMAGED = '{"damaged'  # begins a document that the household has spoilt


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
    the_notice_is_true(tab)
    the_result_is_true(tab)
    the_podium_is_true(tab)


# No crash


def a_refusal_changes_nothing(before, after):
    changed = {key.removeprefix(PREFIX) for key, _text in before.items() ^ after.items()}
    # A start forgets the place that it could not return to, and the journal marks that.
    assert changed <= {"open", "mark"}, f"a refused action has changed {changed}"


def the_refusal_is_told(tab, refusal):
    app, why = tab.app, tab.app.explain(refusal)
    told = [*(app.message.texts if app.message else ()), getattr(app.screen.view(), "refusal", "")]
    assert why in told, f"nobody is told: {app.words.worded(why)}"
    assert app.words.worded(why)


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
    damaged: frozenset  # the texts of documents that cannot be read

    def missing_from(self, now):
        def goes_on(game_id, moves):
            return any(id_ == game_id and all_[: len(moves)] == moves for id_, all_ in now.games)

        played = {game for game in self.games - now.games if game[1] and game[0] not in now.results}
        ids = {game_id for game_id, _moves in now.games} | now.results
        missing = {
            "games": {game for game in played if not goes_on(*game)},
            "results": self.results - ids,
            "deleted": self.deleted - now.deleted - ids,
            "people": self.people - now.people,
            "stars": self.stars - now.stars,
            "damaged": self.damaged - now.damaged,
        }
        return {field: things for field, things in missing.items() if things}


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
        case ["doc", _] if text.startswith(DAMAGED):
            return [("damaged", {text})]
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
    if not device.browser.local.texts:  # cleared, and no tab has looked yet
        return
    before = device.kept
    now = device.kept = holdings(device.stored())
    if now != before and is_warned(tab):  # what waits for room is not lost yet
        now = Holdings(*map(frozenset.union, now, held_by(tab)))
    if "games" in MAY_TAKE.get(tab.action, ()) and is_warned(tab):
        # A take-back that waits for room removes its move from the device only later.
        device.given_up |= before.missing_from(held_by(tab)).get("games", set())
    lost = before._replace(games=before.games - device.given_up).missing_from(now)
    device.given_up &= now.games
    assert lost.keys() <= MAY_TAKE.get(tab.action, set()), f"lost: {lost}"
    assert len(lost.get("games", ())) <= 1, f"more has gone than was asked for: {lost}"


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
    shown = holdings({})._replace(games=frozenset({(game_id, moves)}))
    assert is_warned(tab) or not shown.missing_from(tab.device.kept), "a move is shown, not stored"


# Secrets


def the_screen_keeps_secrets(tab):
    app, session = tab.app, tab.app.screen.session
    state, model = session.state, session.model()
    if model.to_move is None:
        return
    assert secrets_in(model) <= {model.viewer}
    shown = _on_the_screen(app)
    session.state = with_other_secrets(state, model.viewer, Random(model.move_count))
    would_show, session.state = _on_the_screen(app), state
    assert would_show == shown, "the screen depends on a card that its viewer may not know"

    if model.viewer is None:
        return
    tab.device.seated.setdefault(session.save.record.id, set()).add(model.viewer)
    if sum(seat.here for seat in model.seats) > 1:
        assert model.viewer == tab.asked_to_look, "a secret is shown unasked"
    if sum(seat.is_persons for seat in model.seats) > 1:
        assert not model.may_speak, "a secret may be spoken"


def _on_the_screen(app):
    # The ways of sending know the very record that was sent.
    return app.screen.view()._replace(ways=None), app.dialog and app.dialog.view()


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
        if state.record.id not in seats:
            # Noted now: after a restore, a player with no id may be taken for a namesake.
            owner = people.roster().at(state.record.players)[phone.seat]
            seats[state.record.id] = owner.id if owner else "", phone.seat
            invited, _seat = next(iter(seats.values()))
            assert owner == people.roster().get(invited), "a phone has another person's secret"
        _who, seat = seats[state.record.id]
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
    """The button says "Sent!" by the one, and the coach "Now wait" by the other."""
    session = tab.app.screen.session
    if isinstance(session, GameSession) and session.save.is_by_message:
        record, ways = session.save.record, getattr(tab.app.screen.view(), "ways", None)
        if (ways and ways.is_sent) or session.save.is_sent:
            assert (record.id, record.moves) in tab.device.sent_games, "nothing was sent"


def before_job(tab, key):
    """Return what will count the numbers in the notice that this job ends in, if it has any."""
    if key == "clear":
        return partial(_count_cleared, tab, _games_listed(tab))
    if key != "restore":
        return None
    tab.device.hear_what_was_sent()
    tab.app.people.meet_everyone()
    arriving = sum(len(it.saves) + len(it.cleared) for it in tab.app.service(Upkeep)._waiting)
    return partial(_count_restored, tab, _games_listed(tab), held_by(tab), arriving)


def the_notice_is_true(tab):
    message = tab.app.message
    if not (tab.is_new("notice", message) and message):
        return
    told = {each.text: each.details["count"] for each in message.texts if "count" in each.details}
    if tab.before_job is None:
        assert message.is_error or not told, f"nothing checks the numbers of {told}"
        return
    for text, count in tab.before_job(told).items():
        assert told.get(text, 0) == count, f"“{text}” says {told.get(text)}, not {count}"


def _games_listed(tab):
    library = tab.app.library
    return {each.save_id: each for each in library.unfinished() + library.finished()}


def _count_cleared(tab, before, _told):
    still_whole = {save_id for save_id, each in _games_listed(tab).items() if not each.cleared}
    whole = {save_id for save_id, each in before.items() if not each.cleared}
    return {"{count} old game is cleared.": len(whole - still_whole)}


def _count_restored(tab, before, held, arriving, told):
    people, now = tab.app.people, _games_listed(tab)
    # A game that takes the place of its result is not new.
    added, gone = (
        Counter(one[save_id].outcome for save_id in one.keys() - other.keys())
        for one, other in ((now, before), (before, now))
    )
    counts = {
        "New games: {count}.": (added - gone).total(),
        "New people: {count}.": sum(
            held.people.isdisjoint(people.ids_of(each.id)) for each in people.everyone()
        ),
        "New stars: {count}.": len(_by_person(tab, held_by(tab)) - _by_person(tab, held)),
    }
    further = sum(now[it].move_count > before[it].move_count for it in now.keys() & before.keys())
    assert told.get("Games brought up to date: {count}.", 0) >= further, f"{further}, not {told}"
    games = sum(told.values()) - counts["New people: {count}."] - counts["New stars: {count}."]
    assert games == arriving, f"{arriving} games have come, but the notice says {told}"
    return counts


# The sums


@lru_cache(maxsize=1024)
def _replayed(text):
    return from_json(json.loads(text)["game"])


class Ending(NamedTuple):
    players: tuple
    scores: tuple
    head_start: tuple
    is_practice: bool
    record: object  # None if the moves are not there


def _endings(tab):
    """Every copy of every finished game, by the game's id. Saves are replayed."""
    library, found = tab.app.library, {}
    for summary in library.finished():
        # A tab that had a game open may have saved it again, beside its cleared result.
        if text := not summary.cleared and library.text(summary.save_id):
            record = _replayed(text)
            scores = tuple(record.position.scores())
            ending = Ending(summary.players, scores, record.head_start, record.seen_deal, record)
        else:
            players = seats_of(summary)
            ending = Ending(players, summary.scores, summary.head_start, summary.seen_deal, None)
        found.setdefault((summary.game, summary.id), {})[summary.save_id, bool(text)] = ending
    return found


def _seats_of(who, ending, roster):
    """The seats that count for a person or a robot: nobody else took them over."""
    owners = roster.at(ending.players)
    return [
        seat
        for seat, (player, owner) in enumerate(zip(ending.players, owners, strict=True))
        if (owner.id if owner else player.bot) == who and player.relieved is None
    ]


def _has_played(who, ending, roster):
    return bool(_seats_of(who, ending, roster))


def _score_of(who, ending, roster):
    """None if the game does not count for them. After a merge, they may have had two seats."""
    seats = [] if ending.is_practice else _seats_of(who, ending, roster)
    return max((ending.scores[seat] for seat in seats), default=None)


def _has_won(who, ending, roster):
    return _score_of(who, ending, roster) == max(ending.scores)


def _has_beaten(rival, who, ending, roster):
    scores = _score_of(who, ending, roster), _score_of(rival, ending, roster)
    return None not in scores and scores[0] > scores[1]


def the_records_are_sums(tab):
    """Where copies of a game have diverged, any one of them may count."""
    stats, roster, endings = tab.app.scorebook.stats(), tab.app.people.roster(), _endings(tab)
    for who, game in product(roster.people, GAMES):
        standing = stats.standings(who).get(game, Standing())
        games = [
            copies.values()
            for (kind, _id), copies in endings.items()
            if kind == game and any(_has_played(who, copy, roster) for copy in copies.values())
        ]
        said = {
            "played": (_has_played, standing.results.played),
            "won": (_has_won, standing.results.won),
        }
        for rival in roster.people.keys() - {who}:
            wins = standing.against.get(rival, WinCount()).won
            said[f"beaten {rival} in"] = partial(_has_beaten, rival), wins
        for what, (counts, number) in said.items():
            each = [[counts(who, copy, roster) for copy in copies] for copies in games]
            least, most = sum(map(all, each)), sum(map(any, each))
            assert least <= number <= most, (
                f"{who} has {what} {least} games of {game}, but the app says {number}"
            )
        _the_best_score_is_true(standing.best, who, games, roster)


def _the_best_score_is_true(said, who, games, roster):
    def earned(ending):
        seats = [] if ending.is_practice else _seats_of(who, ending, roster)
        seat = max(seats, key=ending.scores.__getitem__, default=None)
        return -inf if seat is None else ending.scores[seat] - ending.head_start[seat]

    each = [list(map(earned, copies)) for copies in games]
    least, most = (max(map(pick, each), default=-inf) for pick in (min, max))
    assert least <= (-inf if said is None else said) <= most, f"the best is {most}, not {said}"


def _evening_up_to(tab, game_id):
    endings, library = _endings(tab), tab.app.library
    by_save = {save: each for copies in endings.values() for save, each in copies.items()}
    games = Evening(library, tab.app.scorebook.stats().games, game_id).games
    assert len({game.id for game in games}) == len(games), "a game counts twice"
    assert all(abs(library.now() - game.updated) < DAY / 2 for game in games[-1:]), "not tonight"
    return [by_save[game.save_id, game.has_moves] for game in games]


def _wins_are_sums(said, evening, roster):
    for who, wins in said.items():
        if not who.startswith("players/"):  # a guest at a game with real cards
            counted = sum(_has_won(who, ending, roster) for ending in evening)
            assert wins == counted, f"{who} has won {counted} tonight, not {wins}"


def _the_distinction_is_true(distinction, seats_by_record):
    """Someone with two seats in a game is credited with either."""
    if distinction.text.plural and (kind := claim(distinction)[0]):
        counts = [
            [plain_count(record, it)[kind] for it in seats] for record, seats in seats_by_record
        ]
        least, most = ([pick(each) for each in counts] for pick in (min, max))
        total, number = sum if kind == "lines" else max, distinction.text.details["count"]
        assert total(least) <= number <= total(most), f"{distinction}: {counts}"


def the_result_is_true(tab):
    screen, roster = tab.app.screen, tab.app.people.roster()
    if screen.template != "result" or (view := screen.view()).is_counting:
        return
    # A tab that is out of view catches up when it comes back.
    if tab is not tab.device.in_view or not tab.is_new("result", screen, roster):
        return
    is_played_here = isinstance(screen.session, GameSession)
    for row in view.rows if is_played_here else ():
        if row.went_well and (seat := row.player.seat) is not None:
            _the_distinction_is_true(row.went_well, [(screen.session.save.record, [seat])])
    if view.tally:
        game_id = screen.session.save.record.id if is_played_here else screen.route.count_id
        if evening := _evening_up_to(tab, game_id):  # or the clock has jumped since
            _wins_are_sums({it.face.who: it.wins for it in view.tally}, evening, roster)


def the_podium_is_true(tab):
    screen, roster = tab.app.screen, tab.app.people.roster()
    if screen.template != "podium" or not tab.is_new("podium", screen):
        return
    evening = _evening_up_to(tab, _games_listed(tab)[screen.route.save_id].id)
    for medallist in screen.view().medallists:
        who, wins = medallist.face.who, medallist.wins
        _wins_are_sums({who: wins.details["count"] if wins else 0}, evening, roster)
        if all(ending.record for ending in evening):
            played = [(each.record, _seats_of(who, each, roster)) for each in evening]
            _the_distinction_is_true(medallist.distinction, [each for each in played if each[1]])


# Agreement


class Family(NamedTuple):
    people: dict
    records: dict
    stars: dict
    game_count: int  # of those that can be opened, with each copy, and of results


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
