"""Someone on a path in the browser. A copy of the exercise on CPython knows the right moves."""

from driver import action, tap_move, wait_for_moves, wait_until_drawn

from cardtable._bots import finish
from cardtable._play.path.stations import stations_of
from cardtable._play.path.trial import Trial


def open_path(page, game):
    page.click(f"[data-action=learn][data-game={game}]")
    page.wait_for_selector("[data-slot=stations] [data-station]")


def enter(page, station):
    """Tap a station, and skip ahead to it if it is locked."""
    button = page.locator(f'[data-slot=stations] [data-station="{station}"]')
    is_locked = button.get_attribute("data-locked") is not None
    button.click()
    if is_locked:
        action(page, "skip-ahead").click()
    page.wait_for_selector("[data-move-count]")


def exercises_at(game, station):
    return next(each for each in stations_of(game) if each.id == station).exercises()


def solve(page, exercise):
    trial, record = Trial(exercise), exercise.record
    while not trial.goal(record).is_solved:
        seat = record.position.to_move
        if seat == exercise.record.position.to_move:
            move = finish(trial.hint(record, seat, watched=False))[-1].advice.move
            wait_for_moves(page, len(record.moves))
            wait_until_drawn(page)
            tap_move(page, move)
        else:
            move = finish(trial.answer(record, seat))
        record = trial.play(record, move)
    page.wait_for_selector("[data-action=onward]")


def wrong_move(exercise):
    trial, record = Trial(exercise), exercise.record
    moves = reversed(record.position.legal_moves())
    return next(move for move in moves if trial.has_slipped(trial.play(record, move)))


def solve_all(page, exercises, first=0):
    for place, exercise in list(enumerate(exercises))[first:]:
        page.wait_for_selector(f'[data-slot=goal][data-place="{place}"]')
        solve(page, exercise)
        action(page, "onward").click()


def stars_on_the_map(page):
    page.wait_for_selector("[data-slot=stations] [data-station]")
    return page.eval_on_selector_all(
        "[data-slot=stations] [data-stars]",
        "rows => Object.fromEntries(rows.map(r => [r.parentNode.dataset.station, +r.dataset.stars]))",
    )
