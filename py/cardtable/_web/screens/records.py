"""The family's records."""

from collections.abc import Callable

from cardtable._levels import ROBOT_NAMES
from cardtable._play.family.standings import Results, Standing, standings
from cardtable._play.games import GAMES
from cardtable._play.pictures import picture_of, pictures
from cardtable._play.store.summary import Summary
from cardtable._web.browser.dom import Element, slot
from cardtable._web.browser.markup import clone, mark
from cardtable._web.browser.words import _, number
from cardtable._web.page.screen import Page, Screen


class RecordsScreen(Screen):
    def __init__(self, page: Page, summaries: Callable[[], list[Summary]]) -> None:
        super().__init__(page, clone("records"))
        self._summaries = summaries
        self.refresh()

    def refresh(self) -> None:
        summaries = self._summaries()
        # A file need not give anyone a picture, so take the one that they had at the table.
        arts = {
            player: art
            for summary in summaries
            for player, art in zip(summary.players, pictures(summary.players), strict=True)
        }
        cards = [_card(standing, arts[standing.player]) for standing in standings(summaries)]
        slot(self.root, "list").replaceChildren(*cards)
        slot(self.root, "empty").hidden = bool(cards)


def _card(standing: Standing, art: str) -> Element:
    card = clone(
        "standing",
        name=standing.player.name,
        game=_(GAMES[standing.game].title),
        played=number(standing.results.played),
        won=number(standing.results.won),
        best="–" if standing.best is None else number(standing.best),
    )
    mark(slot(card, "picture"), art=art)
    rows = [
        _row(picture_of(level), _(name), standing.against[level])
        for level, name in ROBOT_NAMES.items()
        if level in standing.against
    ]
    if standing.practice.played:
        rows.append(_row("table/logo", _("Practice"), standing.practice))
    slot(card, "against").append(*rows)
    return card


def _row(art: str, title: str, results: Results) -> Element:
    text = _("{won} of {played} won", won=results.won, played=results.played)
    row = clone("against", title=title, results=text)
    mark(slot(row, "picture"), art=art)
    return row
