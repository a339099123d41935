"""From a state to the model that its screen may have."""

from cardtable._play.games import GAMES
from cardtable._play.pictures import Translate, names, pictures
from cardtable._play.protocol import Advice, Text, Viewpoint
from cardtable._play.store.save import Save
from cardtable._play.store.sending import invitation
from cardtable._play.table import secrets
from cardtable._play.table.commands import AskForHint, GiveHint
from cardtable._play.table.model import Goal, Guidance, Model, Offer, Outcome, Phase, Pose, Seat
from cardtable._play.table.state import State
from cardtable._play.table.step import phase_of, why_wait
from cardtable._rules.protocol import head_start_under
from cardtable._rules.refusal import N_, AnyGame

# Where each of so many people sits round a tablet.
_SIDES = {2: (0, 180), 3: (0, 90, 270), 4: (0, 90, 180, 270)}


def present(state: State, translate: Translate = str) -> Model[object]:
    """Return the model. `translate` names a player who has no name after their picture."""
    save, record, phase = state.save, state.record, phase_of(state)
    offers = _offers(state, phase)
    allowed = _allowed(state, phase, offers)
    shown = record.rewound(save.seen) if phase is Phase.CATCHING_UP else record
    view = state.mode.view(shown, secrets.viewer(state))
    if save.is_by_message and Offer.TAKE_BACK in allowed:
        view = view.before_drawing()
    glimpse = view.seat is not None and secrets.is_glimpsed(save)
    helped = view.to_move if phase is Phase.TURN else None if glimpse else view.seat
    helped = secrets.sole_person(save) if phase is Phase.OVER else helped
    looks_first = phase in (Phase.CURTAIN, Phase.FIRST_LOOK) and secrets.is_glimpsed(save)
    on = secrets.due_to_look(save) if looks_first else view.to_move
    on = view.seat if phase is Phase.JUDGED else on
    seats = seats_of(save, state.quiet, translate)
    guidance = _guidance(state, seats, phase)
    goal = state.mode.goal(record)
    viewpoint = Viewpoint(
        view,
        people=frozenset(save.people),
        here=frozenset(save.here),
        may_move=phase is Phase.TURN,
        helps=helped in save.helps,
        glimpse=glimpse,
        advice=guidance.advice.move if guidance.advice else "",
        is_exercise=goal is not None,
    )
    return Model(
        game=record.game,
        seats=seats,
        arrangement=GAMES[record.game].presenter().arrange(viewpoint),
        phase=phase,
        move_count=len(record.moves),
        to_move=record.position.to_move,
        shown=shown.moves,
        on=on,
        prompt=_prompt(None if on is None else seats[on].name, looks_first=looks_first),
        why_wait=Text(cause.value) if (cause := why_wait(phase)) else None,
        viewer=view.seat,
        curtain=secrets.behind_the_curtain(state),
        coach=guidance.remark,
        advice=guidance.advice,
        hint_is_coming=isinstance(state.hint, AskForHint),
        send_to=save.send_to,
        invitation=invitation(save, translate) if phase is Phase.SEATING else None,
        offers=offers,
        allowed=allowed,
        outcome=_outcome(save) if phase is Phase.OVER else None,
        goal=goal,
        may_speak=view.seat is None or len(save.owners) == 1,
        pose=guidance.pose or _pose(state, guidance, goal),
    )


def seats_of(
    save: Save, quiet: frozenset[int] = frozenset(), translate: Translate = str
) -> tuple[Seat, ...]:
    players, arts, sides = save.record.players, pictures(save.record.players), _sides(save)
    head_start = head_start_under(save.record.rules, len(players))
    called, reaction = names(players, translate), save.record.reaction
    return tuple(
        Seat(
            name=called[seat],
            picture=arts[seat],
            level=player.bot,
            is_persons=seat in save.owners,
            here=seat in save.here,
            helps=seat in save.helps,
            may_peek=secrets.may_peek(save, seat),
            side=sides.get(seat, 0),
            head_start=head_start[seat],
            apart=seat in save.apart,
            quiet=seat in quiet,
            reaction=reaction.picture if reaction and reaction.seat == seat else "",
        )
        for seat, player in enumerate(players)
    )


def _sides(save: Save) -> dict[int, int]:
    seats, players = save.owners_here, save.record.players
    if len(seats) not in _SIDES:
        return {}
    # Counted from a person, not from a seat, so that nobody has to move for a rematch.
    first = seats.index(min(seats, key=lambda seat: (players[seat].token or 0, players[seat].name)))
    return dict(zip(seats[first:] + seats[:first], _SIDES[len(seats)], strict=True))


def _offers(state: State, phase: Phase) -> frozenset[Offer]:
    offers = state.mode.offers
    if state.save.apart:
        offers -= {Offer.TAKE_BACK, Offer.SEATS}
    if phase is Phase.OVER:
        return offers - {Offer.PLAYERS, Offer.SEATS}
    return (
        offers if len(state.save.people) > 1 or phase is Phase.SEATING else offers - {Offer.SEATS}
    )


def _allowed(state: State, phase: Phase, offers: frozenset[Offer]) -> frozenset[Offer]:
    now = {
        Offer.HINT: phase is Phase.TURN,
        Offer.TAKE_BACK: isinstance(state.mode.way_back(state.save), int),
        Offer.SKIP: phase is Phase.COMPUTER and state.only_robots_left,
    }
    return frozenset(offer for offer in offers if now.get(offer, True))


def _guidance(state: State, seats: tuple[Seat, ...], phase: Phase) -> Guidance:
    if isinstance(state.hint, GiveHint):
        return state.hint.steps[0]
    if phase is Phase.ELSEWHERE:
        name = seats[state.save.send_to[0]].name
        return Guidance(Text(_about_sending(state.save), {"name": name}))
    if phase is Phase.NEARBY and (on := state.record.position.to_move) in state.quiet:
        name = seats[on].name
        return Guidance(Text(N_("{name}’s phone does not answer."), {"name": name}))
    guidance = state.mode.guidance(state.record)
    if phase is Phase.TURN:
        return guidance
    control = guidance.advice.control if guidance.advice else ""
    return guidance._replace(advice=Advice(control=control) if control else None)


def _pose(state: State, guidance: Guidance, goal: Goal | None) -> Pose:
    if goal and (goal.is_solved or goal.is_missed):
        return Pose.CHEER if goal.is_solved else Pose.WINCE
    if isinstance(state.hint, AskForHint):
        return Pose.THINK
    return Pose.POINT if guidance.advice else Pose.IDLE


def _about_sending(save: Save) -> str:
    if save.is_sent:
        return N_("Now wait for {name}.")
    if save.is_unsent:
        return N_("Now send the game to {name}.")
    return N_("{name} plays on another device")


def _prompt(name: str | None, *, looks_first: bool) -> Text:
    if name is None:
        return Text(AnyGame.GAME_OVER.value)
    # Translators: a title, while that player looks at their family.
    return Text(N_("{name}’s secret") if looks_first else N_("{name}’s turn"), {"name": name})


def _outcome(save: Save) -> Outcome:
    record = save.record
    return Outcome(tuple(record.position.scores()), tuple(record.winners()), record.practice)
