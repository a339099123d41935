"""Back closes a dialog, then goes towards home, and from home it leaves the app."""

import pytest
from driver import (
    QUIET,
    action,
    advanced,
    from_menu,
    go_home,
    link_to,
    open_game,
    reload,
    short_marshal,
    visit_another_app,
    wait_for_home,
    wait_for_moves,
)
from playwright.sync_api import expect


@pytest.fixture
def page(new_context, url):
    """A tab that was somewhere else before the app."""
    return visit_another_app(new_context(**QUIET).new_page(), url)


def back(page):
    page.evaluate("history.back()")


def back_closes_the_dialog(page):
    expect(page.locator("dialog")).to_be_visible()
    back(page)
    expect(page.locator("dialog")).to_have_count(0)


def back_goes_home(page):
    back(page)
    wait_for_home(page)


def back_leaves_the_app(page):
    back(page)
    page.wait_for_url("**/another-app")


def test_back_through_screens_dialogs_and_a_reload(page, visit):
    visit(page, "#not-a-game")
    action(page, "settings").click()
    back_closes_the_dialog(page)
    action(page, "new-marshal").click()
    back_goes_home(page)

    open_game(page, advanced(short_marshal(), 2))
    from_menu(page, "rules")
    back(page)
    wait_for_moves(page, 2)
    back_goes_home(page)
    page.evaluate("history.forward()")
    wait_for_moves(page, 2)
    action(page, "menu").click()
    back_closes_the_dialog(page)

    page.evaluate("localStorage.removeItem('cardtable:open')")  # as when another tab goes home
    reload(page)
    wait_for_moves(page, 2)
    back_goes_home(page)
    back_leaves_the_app(page)


def test_links_leave_no_entries_that_back_has_to_get_past(page, visit, url):
    game = short_marshal()
    links = [link_to(advanced(game, n), url) for n in (1, 2, 3)]
    visit(page, links[0])
    back_closes_the_dialog(page)
    for moves, link in enumerate(links[1:], start=2):
        page.goto(link)
        wait_for_moves(page, moves)
    back_closes_the_dialog(page)
    back_goes_home(page)
    action(page, "continue").click()
    action(page, "play-here").click()
    go_home(page)
    back_leaves_the_app(page)


def test_no_entry_is_pushed_between_back_and_the_next_tap(page, visit):
    """Chromium's own Back button would skip it. A script's does not, so we watch the pushes."""
    page.add_init_script("""
        window.untapped = 0;
        let tapped = true;
        addEventListener("popstate", () => { tapped = false; }, true);
        addEventListener("click", () => { tapped = true; }, true);
        const { pushState } = history;
        history.pushState = (...entry) => (untapped += !tapped, pushState.apply(history, entry));
    """)
    open_game(visit(page), advanced(short_marshal(), 2))
    for _ in range(2):
        from_menu(page, "rules")
        back(page)
        wait_for_moves(page, 2)
        action(page, "menu").click()
        back_closes_the_dialog(page)
    assert page.evaluate("history.length") == 5  # blank, the other app, home, table, one more
    back_goes_home(page)
    assert page.evaluate("untapped") == 0
    back_leaves_the_app(page)
