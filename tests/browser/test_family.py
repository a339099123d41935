"""A family's evening, its records and a challenge, each played through once."""

import json

import driver
import pytest
from driver import QUIET, action
from family_games import face, finished, seat, show_results, with_help
from playwright.sync_api import expect
from tour import NAMES

import cardtable

TABLET = {"width": 1080, "height": 810}
OUT_OF_VIEW = """() => [...document.querySelectorAll("main :is(button, [data-final-score], h1)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    const ledge = part.closest(".ledge") ? null : document.querySelector(".ledge");
    return top < 0 || bottom > (ledge?.getBoundingClientRect().top ?? innerHeight);
  })
  .map((part) => part.textContent)"""


@pytest.fixture
def device(new_context, visit):
    def make():
        context = new_context(viewport=TABLET, **QUIET)
        context.add_init_script("delete Navigator.prototype.share")
        return visit(context.new_page())

    return make


def file_of(page):
    return json.loads(cardtable.dumps(driver.export(page)))


def names_in(file):
    return [player["name"] for player in file["players"]]


def test_an_evening_and_the_next_set_up(device):
    page = device()
    games = [finished("marshal", NAMES, seed) for seed in (1, 2)]
    show_results(page, *games)
    assert driver.final_scores(page) == games[1].position.scores()
    shown = [int(text) for text in page.locator("[data-final-score]").all_inner_texts()]
    assert shown == sorted(games[1].position.scores(), reverse=True)
    expect(page.locator(".tonight li")).to_have_count(6)
    assert page.evaluate(OUT_OF_VIEW) == []

    action(page, "end-evening").click()
    expect(page.locator(".awards li")).to_have_count(6)
    name, picture = driver.downloaded(page, action(page, "share-picture").click)
    assert (name, picture[:4]) == ("cardtable-evening.png", b"\x89PNG")
    action(page, "good-night").click()

    four = ("Sara", "Omid", "Bence", NAMES[0])
    action(page, "new-marshal").click()
    action(page, "clear").click()
    for name in four:
        face(page, name).click()
    expect(page.locator(".evener")).to_contain_text("Head start: ")
    action(page, "start").click()  # the seventh tap
    first = file_of(page)
    assert sorted(names_in(first)) == sorted(four)
    assert first["rules"]["head_start"][names_in(first).index("Sara")] > 0

    driver.go_home(page)
    action(page, "new-marshal").click()
    action(page, "take-head-start").uncheck()
    action(page, "start").click()  # the third
    second = file_of(page)
    assert second["players"] == first["players"]
    assert "head_start" not in second.get("rules", {})

    driver.go_home(page)
    action(page, "new-marshal").click()
    action(page, "far-away").click()
    face(page, "Győző").click()
    expect(seat(page, "Győző").locator("[data-icon=far-away]")).to_be_visible()


def test_records_follow_a_merge_and_a_removal(device):
    page = device()
    helped = with_help(finished("marshal", ("Sara", "Omid"), deck="short"), 0)
    show_results(page, helped, finished("marshal", ("Sári", "Omid"), 2, deck="short"))
    action(page, "other-game").click()
    file = file_of(page)
    assert (file["game"], sorted(names_in(file))) == ("squelettos", ["Omid", "Sári"])

    driver.go_home(page)
    action(page, "records").click()
    face(page, "Sári").click()
    action(page, "edit").click()
    action(page, "merge").click()
    face(page, "Sara").click()
    expect(page.locator("h1")).to_have_text("Sara")
    expect(page.locator(".totals dd").nth(1)).to_have_text("2 1 with help")
    action(page, "edit").click()
    action(page, "remove").click()
    expect(page.locator("table")).to_be_hidden()
    action(page, "bring-back").click()
    row = page.locator("tbody tr").filter(has_text="Sara")
    expect(row.locator("[data-ahead]")).to_have_text("2 of 2 1 with help")


def play_out(page, pick):
    """Play seat 0 of the ten-card game against a robot."""
    while not page.locator("[data-final-score]").count():
        page.locator('[data-to-move="0"], [data-final-score]').first.wait_for()
        if (game := driver.export(page)).to_move == 0:
            driver.play(page, game, game.legal_moves()[pick])


def test_a_challenge_goes_out_and_its_answer_comes_back(device):
    here, there = device(), device()
    theirs = driver.advanced(driver.short_marshal(("Sara", {"name": "Pip", "bot": "robot-1"})), 10)
    driver.open_game(here, theirs)
    action(here, "send-challenge").click()
    _name, dare = driver.downloaded(here, action(here, "send-file").click)

    action(there, "settings").click()
    there.locator("[name=fast]").check()
    action(there, "close").click()
    driver.pick_file(there, dare)
    expect(there.locator("dialog")).to_contain_text("Sara challenges you")
    assert there.locator("[data-hand]").count() == 0
    there.locator("dialog .primary").click()
    play_out(there, pick=0)
    scores = [str(driver.final_scores(there)[0]), str(theirs.scores()[0])]
    expect(there.locator(".tonight li strong")).to_have_text(scores)
    _name, answer = driver.downloaded(there, action(there, "send-file").click)

    action(here, "undo").click()  # leads to a copy, and leaves the finished game as it is
    copy = file_of(here)
    assert (len(copy["moves"]), copy["seen_deal"]) == (8, True)
    driver.go_home(here)
    driver.pick_file(here, answer)
    expect(here.locator(".tonight li strong")).to_have_text(scores)
    action(here, "parting").click()
    expect(here.locator("h1")).to_have_text("Move 1")
    face(here, "Sara").click()
    design = driver.moves_of(theirs)[0].partition("@")[0]
    expect(here.locator('[data-card="0,0"]')).to_have_attribute("data-design", design)
    action(here, "back").click()
    driver.go_home(here)
    driver.open_game(here, theirs)
    assert driver.final_scores(here) == theirs.scores()
