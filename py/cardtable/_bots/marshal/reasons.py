"""Saying in one line what is good about a lay."""

from cardtable._bots.marshal.layout import Layout, read_lay
from cardtable._bots.marshal.rating import without
from cardtable._bots.protocol import Hint, Work
from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.refusal import N_

WINS = N_("This wins {count} cards.")
LAST_CARD = N_("This is the last card of the game.")
TWO_TRAPS = N_("This leaves two lines that you could win next turn.")
OWN_TRAP = N_("This leaves a line of {count} cards that only you have the twin for.")
TRAP = N_("This leaves a line of {count} cards that you could win next turn.")
BLOCKS = N_("This spoils a line of {count} cards that someone else might have won.")
SPARE = N_("No twin is left for this card, so you can spare it.")
SAFE = N_("After this, the next player cannot win a line.")
SMALL_RISK = N_("After this, the next player can win {count} cards at most.")


def explain(view: MarshalView, move: str) -> Work[Hint]:
    lay = design, _ = read_lay(move)
    before = Layout.of(view.table, view.capture)
    yield 1
    after, won = before.after(lay)
    yield 1
    if won:
        return Hint(move, WINS, {"count": won})
    if sum(view.hand_sizes) == 1:
        return Hint(move, LAST_CARD)

    kept, unseen = without(view.hand, design), view.unseen()
    traps = after.captures(kept)
    lines = {frozenset(cells - {cell}) for (_, cell), cells in traps.items()}
    if len(lines) > 1:
        return Hint(move, TWO_TRAPS)
    if traps:
        (twin, _), cells = next(iter(traps.items()))
        return Hint(move, TRAP if twin in unseen else OWN_TRAP, {"count": len(cells)})

    danger, risk = before.most_won(unseen), after.most_won(unseen)
    if risk < danger:
        return Hint(move, BLOCKS, {"count": danger})
    if design not in {*kept, *unseen, *view.table.values()}:
        return Hint(move, SPARE)
    return Hint(move, SMALL_RISK, {"count": risk}) if risk else Hint(move, SAFE)
