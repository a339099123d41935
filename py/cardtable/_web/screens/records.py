"""The family's records."""

from typing import TYPE_CHECKING

from cardtable._levels import LEVELS
from cardtable._play.standings import Results, Standing, standings
from cardtable._web.dom import Element, clone, mark, slot
from cardtable._web.games import GAMES
from cardtable._web.players import LEVEL_NAMES, pictures
from cardtable._web.screen import Screen
from cardtable._web.words import _, number

if TYPE_CHECKING:
    from cardtable._web.app import App


class Records(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app, clone("records"))
        self.refresh()

    def refresh(self) -> None:
        summaries = self.app.library.summaries()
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
        _row(f"players/{level}", _(LEVEL_NAMES[level]), standing.against[level])
        for level in LEVELS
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
