"""Times the page with few and with many saved games, and prints rows for docs/storage.md.

Usage: python3 bench/many_saves.py [opening] [restoring] [journal]; all by default.
CARDTABLE_ROUNDS sets the number of visits. It makes its own environment, as tests/run.py does.
"""

import contextlib
import importlib.util
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(CHECKOUT / folder) for folder in ("py", "tests", "tests/browser")]

if not importlib.util.find_spec("playwright"):
    from run import environment

    sys.exit(subprocess.call([environment(), __file__, *sys.argv[1:]]))

import driver  # noqa: E402
from playwright.sync_api import Browser, Page, sync_playwright  # noqa: E402
from saves import backup_of, finished_saves  # noqa: E402

import chromium  # noqa: E402
from cardtable._play.store.save import Save, write_save  # noqa: E402
from cardtable._record import Player, deal  # noqa: E402
from cardtable._site.build import build  # noqa: E402
from hosting import Host  # noqa: E402

FEW, MANY = 25, 2500
ROUNDS = int(os.environ.get("CARDTABLE_ROUNDS", "7"))
WATCH = """
new MutationObserver(() => {
  if (document.querySelector("html[data-ready]")) window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
window.longest = 0;
new PerformanceObserver((tasks) => {
  longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
"""
# From a tap until the screen that it leads to is laid out.
TAP = """async (action) => {
  const before = document.querySelector("#screen > *"), start = performance.now();
  document.querySelector(`#screen [data-action=${action}]`).click();
  while (before.isConnected) await new Promise((done) => setTimeout(done));
  document.body.offsetHeight;
  return performance.now() - start;
}"""
FIRST_LINE = b"from cardtable._web.app import start"
DEVICES = b"""import js, pyodide.ffi; import cardtable._web.browser.device as devices
      js.bare = pyodide.ffi.create_proxy(devices.LocalStorage().set)
      js.journaled = pyodide.ffi.create_proxy(devices.open_storage().set)
      """
# The clock is too coarse for one write, so their times are added up.
WRITE = """async ([device, text]) => {
  let total = 0;
  for (let count = 0; count < 100; count++) {
    await new Promise((done) => setTimeout(done, 30));
    const start = performance.now();
    window[device]("cardtable:bench", text + count);
    total += performance.now() - start;
  }
  return total / 100;
}"""


@contextlib.contextmanager
def tablet(browser: Browser, url: str, stored: dict[str, str]) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 810, "height": 1080}, **driver.QUIET) as context:
        context.add_init_script(WATCH)
        context.set_default_timeout(600_000)
        page = driver.visit_another_app(context.new_page(), url)
        page.evaluate("keys => Object.assign(localStorage, keys) && null", stored)
        visit(page, url)
        yield page


def visit(page: Page, url: str) -> float:
    page.goto(url)
    return page.wait_for_function("window.ready", polling=100).json_value()


def opening(browser: Browser, url: str) -> None:
    """Later visits: the first one copies the saves into the journal. The tablets take turns."""
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with (
        tablet(browser, url, finished_saves(FEW)) as few,
        tablet(browser, url, finished_saves(MANY)) as many,
    ):
        for page in (few, many):
            page.wait_for_function("localStorage['cardtable:days']", polling=100)  # all are read
            driver.visit_another_app(page, url)
        for _ in range(ROUNDS):
            for count, page in ((FEW, few), (MANY, many)):
                times["the start, until home is ready"][count].append(visit(page, url))
                times["Games, straight after it"][count].append(page.evaluate(TAP, "games"))
                times["home, from Games"][count].append(page.evaluate(TAP, "back"))
                times["Games again"][count].append(page.evaluate(TAP, "games"))
                driver.visit_another_app(page, url)
    for measure, by_count in times.items():
        short, long = (statistics.median(by_count[count]) for count in (FEW, MANY))
        print(f"| {measure} | {short:,.0f} ms | {long:,.0f} ms | {long / short:.2f} |")


def diverged_copies(count: int) -> list[str]:
    copies = [deal("marshal", [Player("Sara"), Player("Omid")], {})]
    for _ in range(20):
        copies = [copies[0].play(copies[0].position.legal_moves()[-1])]
    while len(copies) < count:
        copies = [copy.play(move) for copy in copies for move in copy.position.legal_moves()]
    return [write_save(Save(record, revision="r")) for record in copies[:count]]


def restoring(browser: Browser, url: str) -> None:
    backups = {f"{count} diverged copies": diverged_copies(count) for count in (100, 400)}
    backups["9,000 games"] = list(finished_saves(9000).values())
    for name, texts in backups.items():
        with tablet(browser, url, {}) as page:
            page.evaluate("longest = 0")
            driver.pick_file(page, backup_of(texts))
            start = time.perf_counter()
            report = page.get_by_text("New games").text_content()
            seconds, longest = time.perf_counter() - start, page.evaluate("longest")
            stored = page.evaluate("Object.keys(localStorage).filter(key => /:game:/.test(key))")
        print(f"| restoring {name} | {seconds:.1f} s; longest task {longest:,.0f} ms |")
        print(f"  {len(stored):,} are stored: {report}", file=sys.stderr)


def journal(browser: Browser, url: str) -> None:
    [text] = finished_saves(1).values()
    with tablet(browser, url, {}) as page:
        bare, journaled = (page.evaluate(WRITE, [name, text]) for name in ("bare", "journaled"))
    print(f"| writing a save, with the journal and without | {journaled:.2f} and {bare:.2f} ms |")


if __name__ == "__main__":
    site = build()
    site["index.html"] = site["index.html"].replace(FIRST_LINE, DEVICES + FIRST_LINE)
    parts = {part.__name__: part for part in (opening, restoring, journal)}
    with Host() as host, sync_playwright() as playwright:
        address = host.publish(site, "cardtable/")
        with playwright.chromium.launch(**chromium.launch_options()) as running:
            for chosen in sys.argv[1:] or parts:
                parts[chosen](running, address)
            print(f"\nChromium {running.version}")
