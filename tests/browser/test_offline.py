"""Play with the server gone, and the way from one release to the next."""

import re
import shutil
import sys
import time

import driver
import pytest
import tables
from pairing import close_dialog
from playwright.sync_api import expect
from test_sound import WATCHED_AUDIO

import cardtable
from cardtable._site import ASSETS, CHECKOUT, build, bytecode, messages, tools
from hosting import serving

SVG = "data:image/svg+xml"
OFFLINE = r"net::ERR_|Failed to fetch|when fetching the script"
MARSHAL = cardtable.new("marshal", ["Sara", "Omid"], seed=1)


def next_release(site):
    """The site as after an edit: another name, and new addresses for all but the runtime."""
    new = {
        re.sub(r"(assets/(cardtable|app|qr-library))-", r"\1-next-", p): f for p, f in site.items()
    }
    page = re.sub(rb"(assets/(cardtable|app|qr-library))-", rb"\1-next-", site["index.html"])
    new["index.html"] = re.sub(rb'data-release="\w+"', b'data-release="next"', page)
    return build.with_service_worker(new, "next")


@pytest.fixture
def installed(page, host, site, visit):
    """The address of a site that `page` has open and can use offline."""
    address = host.publish(site, "cards/")
    wait_until_offline_ready(visit(page, address))
    return address


def wait_until_offline_ready(page):
    expect(page.locator("[data-offline-ready]")).to_be_visible()


def wait_for_next_release(page):
    expect(page.locator("html[data-release=next][data-ready]")).to_be_attached()


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def try_to_update(page):
    """The state in which the download of the new release ends."""
    return page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing?.state === "installing") {
                await new Promise((changed) => (installing.onstatechange = changed));
            }
            return installing?.state ?? "redundant";
        }"""
    )


def kept_files(page):
    return page.evaluate(
        """async () => {
            const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
            const keys = await Promise.all(all.map((cache) => cache.keys()));
            return keys.flat().map((request) => new URL(request.url).pathname).sort();
        }"""
    )


def wait_for_files(page, are_right):
    deadline = time.monotonic() + 60
    while not are_right(kept := kept_files(page)):
        assert time.monotonic() < deadline, kept
        page.wait_for_timeout(50)


def python(page, code):
    """Runs a line of Python in the page, and returns the `answer` that it sets."""
    page.evaluate(
        """(code) => new Promise((done) => {
            window.answer = null;
            const script = Object.assign(document.createElement("script"), { type: "py" });
            script.textContent = `${code}; import js; js.answer = answer`;
            script.addEventListener("py:done", done);
            document.body.append(script);
        })""",
        code,
    )
    return page.evaluate("answer")


def qr_code(page, text="'hello'"):
    return python(
        page, f"from cardtable._web.browser.device import qr_code; answer = await qr_code({text})"
    )


@pytest.mark.usefixtures("installed")
def test_an_update_in_mid_game_loses_nothing_and_spares_the_runtime(page, host, site):
    game = driver.advanced(MARSHAL, 2)
    driver.open_game(page, game)
    game = driver.play(page, game)
    # With the browser's own cache empty, whatever is fetched again shows in the host's log.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    new = next_release(site)
    host.publish(new, "cards/")
    host.requests.clear()
    come_back_to(page)

    expect(page.locator("[data-action=update]")).to_be_visible()
    game = driver.play(page, game)
    assert page.get_attribute("html", "data-release") != "next"
    page.click("[data-action=update]")
    wait_for_next_release(page)
    game = driver.play(page, game)
    assert cardtable.dumps(driver.export(page)) == cardtable.dumps(game)

    changed = {f"cards/{path}" for path, file in new.items() if site.get(path) != file}
    assert set(host.requests) == changed
    expected = sorted(f"/cards/{path}" for path in new if path not in ("sw.js", build.PREVIEW))
    wait_for_files(page, lambda kept: kept == expected)


@pytest.mark.usefixtures("installed")
def test_at_the_home_screen_a_new_release_takes_over_by_itself(page, host, site):
    host.publish(next_release(site), "cards/")
    page.reload()
    wait_for_next_release(page)


def test_a_broken_update_leaves_the_old_release_working(
    page, host, site, installed, visit, problems
):
    problems.expect(r"404|integrity|Failed to fetch")
    new = next_release(site)
    host.publish(new, "cards/")
    del host.site[path := host.path("app-next")]
    assert try_to_update(page) == "redundant"
    host.site[path] = new[path.removeprefix("cards/")] + b"!"
    assert try_to_update(page) == "redundant"
    assert visit(page, installed).get_attribute("html", "data-release") != "next"
    try_to_update(page)  # The page has just begun another try, which must end first.

    host.publish(new, "cards/")
    come_back_to(page)
    wait_for_next_release(page)


def test_an_update_cut_off_by_the_network_leaves_the_old_release_working(
    page, host, site, installed, visit, problems
):
    problems.expect(OFFLINE)
    host.publish(next_release(site), "cards/")
    host.hold("app-next")
    come_back_to(page)
    wait_for_files(page, lambda kept: any("cardtable-next" in path for path in kept))
    host.stop()
    assert visit(page, installed).get_attribute("html", "data-release") != "next"
    assert qr_code(page).startswith(SVG)


def test_a_tab_keeps_its_own_release_when_another_tab_updates(
    page, host, site, installed, visit, problems
):
    problems.expect(OFFLINE)
    other = visit(page.context.new_page(), installed)
    driver.open_game(page, MARSHAL)
    host.publish(next_release(site), "cards/")
    come_back_to(other)
    wait_for_next_release(other)
    host.stop()

    assert page.get_attribute("html", "data-release") != "next"
    assert qr_code(page).startswith(SVG)  # From files that only the old release has.
    page.click("[data-action=update]")
    wait_for_next_release(page)


def test_two_copies_on_one_host_leave_each_other_alone(
    page, host, site, installed, visit, problems
):
    problems.expect(OFFLINE)
    inner = host.publish(site, "cards/second/")
    wait_until_offline_ready(visit(page, inner))
    host.publish(next_release(site), "cards/second/")
    come_back_to(page)
    wait_for_next_release(page)
    old_app = "/cards/second/" + next(path for path in site if path.startswith(f"{ASSETS}app-"))
    wait_for_files(page, lambda kept: old_app not in kept)

    host.stop()
    assert visit(page, installed).get_attribute("html", "data-release") != "next"
    assert visit(page, inner).get_attribute("html", "data-release") == "next"


def test_files_that_were_wiped_are_fetched_again(page, installed, visit):
    before = kept_files(page)
    page.evaluate("caches.keys().then((names) => caches.delete(names[0]))")
    wait_until_offline_ready(visit(page, installed))
    assert kept_files(page) == before


def test_after_one_visit_everything_works_offline(
    new_context, host, site, visit, problems, tmp_path
):
    problems.expect(OFFLINE)
    address = host.publish(site, "cards/")
    with new_context(profile=tmp_path) as first_day:
        page = first_day.new_page()
        wait_until_offline_ready(visit(page, address))
        devtools = first_day.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        devtools.send("Network.clearBrowserCache")
    host.stop()

    page, missed = new_context(profile=tmp_path, reduced_motion="reduce").new_page(), []
    page.on("requestfailed", lambda request: missed.append(request.url))
    page.add_init_script(WATCHED_AUDIO)
    visit(page, f"{address}?lang=fa")
    for language in reversed(messages.languages()):
        driver.action(page, "settings").click()
        page.click(f"[data-action=language][lang={language.tag}]")
        expect(page.locator("html")).to_have_attribute("lang", language.tag)
        close_dialog(page)
    assert page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    driver.action(page, "new-marshal").click()
    expect(page.locator("[data-art^='figures/']")).to_have_css(
        "background-image", re.compile("<svg")
    )
    driver.action(page, "back").click()

    for game, moves in (
        (driver.advanced(driver.short_marshal(), 7), [None] * 3),
        (tables.squelettos(), tables.keeping(tables.FOUR_TURNS)),
    ):
        driver.open_game(page, game)
        driver.lift_curtain(page)
        driver.from_menu(page, "share")
        driver.action(page, "send-qr").click()
        page.wait_for_function("document.querySelector('img.qr')?.naturalWidth")
        driver.action(page, "close").click()
        position = game
        for move in moves:
            position = driver.play(page, position, move)
        assert driver.final_scores(page) == position.scores()
        driver.go_home(page)
    assert page.evaluate("heard.length") > 0
    assert missed == []

    page.goto(f"{address}licences.txt")
    assert "MIT License" in page.inner_text("body")


def test_a_qr_code_that_cannot_be_loaded_can_be_later_and_a_text_too_long_is_refused(
    new_context, host, site, visit, problems
):
    problems.expect(r"404|OSError|DataOverflowError")
    page = visit(new_context(service_workers="block").new_page(), host.publish(site))
    for part in ("qr-library", "micropip", "segno"):  # in the order in which they are fetched
        del host.site[host.path(part)]
        assert qr_code(page) is None, part
        assert "OSError: The QR code library could not be loaded" in problems.seen[-1]
        host.publish(site)
    assert qr_code(page).startswith(SVG)

    assert qr_code(page, "'x' * 3000") is None
    check = "import segno; answer = issubclass(segno.DataOverflowError, ValueError)"
    assert "DataOverflowError" in problems.seen[-1]
    assert python(page, check) is True


def test_the_trimmed_library_has_all_that_the_app_imports(page, visit):
    files = build.app_files()
    modules = [file.removesuffix(".py").replace("/", ".") for file in files if file.endswith(".py")]
    modules = [name.removesuffix(".__init__") for name in modules if "bundles" not in name]
    modules += bytecode.library_imports(files)
    visit(page)
    python(page, "from cardtable._web.browser import late; answer = await late.load('rest')")
    assert python(page, f"answer = len([*map(__import__, {modules})])") == len(modules)
    codecs = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp437"]
    assert python(page, f"answer = all('é'.encode(c).decode(c) == 'é' for c in {codecs})") is True


def test_a_checkouts_server_shows_edits_at_once_and_works_offline(page, visit, problems, tmp_path):
    problems.expect(OFFLINE)
    left_out = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "docs", "tests")
    copy = shutil.copytree(CHECKOUT, tmp_path / "copy", ignore=left_out)
    (copy / tools.CACHE.name).symlink_to(tools.CACHE, target_is_directory=True)

    with serving(sys.executable, copy / "serve.py", cwd=tmp_path) as address:
        wait_until_offline_ready(visit(page, address))
        [old_sheet] = [path for path in kept_files(page) if "/assets/cardtable-" in path]
        (copy / "css/edit.css").write_text("html { --edit: 1 }")
        (copy / "py/cardtable/_web/edit.py").write_text("answer = 2")
        visit(page, address)
        assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--edit')") == "1"
        assert python(page, "from cardtable._web.edit import answer") == 2
        wait_for_files(page, lambda kept: old_sheet not in kept)
    assert python(visit(page, address), "from cardtable._web.edit import answer") == 2
