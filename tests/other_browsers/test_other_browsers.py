"""A whole game of each in Firefox and in WebKit, by clicking."""

from browser import driver, tables


def test_marshal_with_a_reload_in_the_middle(page):
    page.open_game(game := driver.short_marshal())
    game = page.play(game, "star@0,0", "cat@1,0", "star@2,0", "moon@0,0", "drum@0,-1")

    page.reload()
    page.wait_for(game)
    table = dict(zip(page.values("card"), page.values("design"), strict=True))
    assert table == {"0,0": "moon", "0,-1": "drum"}
    assert page.values("hand") == []

    game = page.play(game, "bell@0,1", "owl@0,2", "kite@1,0", "drum@0,3", "moon@2,0")
    assert page.final_scores() == game.scores() == [8, 0]
    assert page.errors() == []


def test_squelettos_offline_with_a_reload_in_the_middle(page, host):
    page.find("[data-offline-ready]:not([hidden])")
    host.stop()
    game = tables.squelettos(f"7-red-purple 12-red-purple {tables.FOUR_TURNS} 12-yellow-green")
    page.open_game(game)
    game = page.play(game, "flip", "flip")

    page.reload()
    page.wait_for(game)
    assert page.values("move") == ["flip", "discard:7-red-purple"]

    kept = "2-red-purple 5-yellow-teal 12-blue-orange 12-yellow-green"
    game = page.play(game, "discard:7-red-purple", *tables.keeping(kept))
    assert page.final_scores() == game.scores() == [4, 6]
    assert page.errors() == []


def test_errors_in_the_page_are_noticed_also_after_a_reload(page, host):
    faults = b"console.error('logged'); Promise.reject('rejected'); throw Error('thrown')"
    host.publish({"faults.js": faults}, "test/")
    page.browser.execute_script(
        "document.head.appendChild(document.createElement('script')).src = 'test/faults.js'"
    )
    page.until(lambda: len(page.errors()) >= 3, "three errors")
    page.reload()
    assert sorted(page.errors()) == ["Error: thrown", "logged", "rejected"]
