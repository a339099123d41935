"""What the coach shows a beginner during a real game, and when.

An idea is shown when it first comes up, again after two misses or a long pause, and never once
the person has shown that they know it. None of this touches the game, so no win counts as helped.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from cardtable._play.family.people import People
from cardtable._play.path.ideas import IDEAS, Idea
from cardtable._play.path.progress import Learner, Skill
from cardtable._play.table import secrets
from cardtable._play.table.commands import Play
from cardtable._play.table.model import Model, Phase, Pose
from cardtable._play.table.session import LocalSession
from cardtable._play.table.state import State, last_move_by
from cardtable._play.table.step import phase_of
from cardtable._rules.protocol import Onlooker
from cardtable._rules.squelettos import FLIP

PATIENCE = 10  # seconds without a move, after which the finger comes
_GAMES_WITH_NEW_IDEAS = 2  # later, the finger comes only to someone who is stuck
_GAMES_WITH_A_TEACHER = 10
_MISSES = 2
_SHOWINGS = 3  # of the first reminder; each further one lasts that much longer
_LUCK = 0.02  # an idea is known once random taps would do as well less often than this


@dataclass
class _Tries:
    """How someone has fared with one idea since this game was opened."""

    misses: int = 0
    reminders: int = 0
    owed: int = 0  # showings of the last reminder
    luck: float = 1  # the chance that random taps would have made their run of right moves


class _Pupil:
    def __init__(self, learner: Learner, games: int) -> None:
        self.learner, self.skills = learner, set(learner.skills())
        self.games = games  # that they have finished
        self.tries = defaultdict[Skill, _Tries](_Tries)

    @property
    def is_new(self) -> bool:
        return not self.games and not self.skills

    def is_due(self, skill: Skill) -> bool:
        is_unmet = self.games < _GAMES_WITH_NEW_IDEAS and skill.met not in self.skills
        if skill is Skill.TURN:  # any lesson or game has shown how a turn goes
            is_unmet = not self.games and self.skills <= {Skill.DEMONSTRATION}
        return is_unmet or self.tries[skill].owed > 0

    def missed(self, skill: Skill) -> None:
        tries = self.tries[skill]
        tries.misses, tries.luck = tries.misses + 1, 1
        if tries.misses >= _MISSES and not tries.owed:
            tries.misses, tries.reminders = 0, tries.reminders + 1
            tries.owed = _SHOWINGS * tries.reminders

    def found(self, skill: Skill, chance: float) -> None:
        """Note a right move made with no help, which a random tap would be with this chance."""
        tries = self.tries[skill]
        # A line is hardly ever an accident, except for someone who has been missing them.
        is_plain = skill is Skill.LINE and not (tries.misses or tries.reminders)
        tries.misses, tries.luck = 0, tries.luck * chance
        if tries.luck < _LUCK or chance == 1 or is_plain:
            self.add(skill)

    def followed(self, skill: Skill) -> None:
        self.tries[skill].owed = max(0, self.tries[skill].owed - 1)

    def add(self, skill: str) -> None:
        if skill not in self.skills:
            self.skills.add(skill)
            self.learner.add_skills(skill)


class Teacher:
    """Follows one open game, for each of the people who play it on this device."""

    def __init__(self, session: LocalSession, people: People) -> None:
        self._session, self._people = session, people
        self._pupils: dict[int, _Pupil] = {}
        self._found: tuple[State, list[Idea]] | None = None
        self._guides_at: tuple[str, ...] | None = None  # the moves, if it is to point there anyway
        self._nods_at: tuple[str, ...] | None = None
        self.refresh()

    def refresh(self) -> None:
        """Look up who sits here and what they know, which another tab may have added to."""
        save, people = self._session.save, self._people
        game, before = save.record.game, self._pupils
        if save.here and save.is_by_message:  # whoever was invited is not on the list yet
            people.meet([save.record.players])
        roster, self._pupils = people.roster(), {}
        tables = Counter(each.players for each in people.library.finished() if each.game == game)
        for seat, person in enumerate(roster.at(save.record.players)):
            if person and seat in save.here and game in IDEAS:
                games = sum(n for players, n in tables.items() if person in roster.at(players))
                pupil = _Pupil(Learner(people.library, people, person, game), games)
                pupil.tries = before.get(seat, pupil).tries
                if games < _GAMES_WITH_A_TEACHER:
                    self._pupils[seat] = pupil

    # Before the first move

    @property
    def has_newcomer(self) -> bool:
        """Whether someone here is in their first game."""
        return any(not pupil.games for pupil in self._pupils.values())

    @property
    def demonstrates(self) -> bool:
        record = self._session.save.record
        return phase_of(self._session.state) in (Phase.CURTAIN, Phase.TURN) and any(
            pupil.is_new and last_move_by(record, [seat]) is None
            for seat, pupil in self._pupils.items()
        )

    def end_demonstration(self) -> None:
        for pupil in self._pupils.values():
            if pupil.is_new:
                pupil.add(Skill.DEMONSTRATION)

    # During the game

    @property
    def idea(self) -> Idea | None:
        """The one that is being shown."""
        if self.demonstrates or self._session.state.hint or not (ideas := self._ideas()):
            return None
        pupil = self._pupils[self._session.save.record.position.to_move or 0]
        is_guiding = self._guides_at == self._session.save.record.moves
        due = (idea for idea in ideas if pupil.is_due(idea.skill))
        return next(due, ideas[0] if is_guiding else None)

    @property
    def is_waiting(self) -> bool:
        """Whether there is something to show if they sit idle."""
        return bool(self._ideas()) and not (
            self.idea or self.demonstrates or self._session.state.hint
        )

    def grow_impatient(self) -> None:
        self._guides_at = self._session.save.record.moves

    def with_finger(self, model: Model[object]) -> Model[object]:
        if idea := self.idea:
            return model._replace(coach=idea.says, advice=idea.shows, pose=Pose.POINT)
        if model.pose is Pose.IDLE and self._nods_at == model.shown:
            return model._replace(pose=Pose.NOD)
        return model

    def send(self, play: Play) -> None:
        """Make a move, and take note of what it shows."""
        before, ideas, shown = self._session.state, self._ideas(), self.idea
        pupil = self._pupils.get(before.record.position.to_move or 0)
        if pupil is None or not ideas:
            self._session.send(play)
            return
        for idea in ideas:
            if play.move in idea.wrong:  # even if the rules refuse it
                pupil.missed(idea.skill)
        self._session.send(play)
        moves = self._session.save.record.moves
        for idea in ideas:
            if play.move in idea.right and not (shown or before.hint):
                pupil.found(idea.skill, len(idea.right) / len(before.record.position.legal_moves()))
                self._nods_at = moves
        if shown:
            pupil.add(shown.skill.met)
        if shown and play.move == shown.shows.move:
            self._guides_at = self._nods_at = moves  # so the finger stays until the turn ends
            if play.move != FLIP:
                self._guides_at = None
                pupil.followed(shown.skill)

    def _ideas(self) -> list[Idea]:
        """List those of this position that the person who is on does not know yet."""
        state = self._session.state
        record, seat = state.record, state.record.position.to_move
        if phase_of(state) is not Phase.TURN or seat not in self._pupils:
            return []
        if self._found is None or self._found[0] is not state:
            viewer = Onlooker.TABLE if secrets.is_glimpsed(state.save) else seat
            self._found = state, list(IDEAS[record.game](record.position.view(viewer)))
        return [it for it in self._found[1] if it.skill not in self._pupils[seat].skills]


class PhoneTeacher(Teacher):
    """Teaches a seat on a phone from the main screen, on a copy of the game as that seat has it."""

    def __init__(self, state: State, people: People) -> None:
        super().__init__(LocalSession(state), people)
        self._seconds_idle = 0
        self.end_demonstration()  # the phone runs that itself

    def follow(self, state: State, model: Model[object]) -> Model[object]:
        """Go on from this state, and return its model with the finger."""
        if state.record.moves != self._session.save.record.moves:
            self._seconds_idle = 0
        self._session.adopt(state)
        return self.with_finger(model)

    def tick(self) -> bool:
        """Call this every second. Tell whether the finger has just come."""
        self._seconds_idle += 1
        if is_due := self._seconds_idle >= PATIENCE and self.is_waiting:
            self.grow_impatient()
        return is_due
