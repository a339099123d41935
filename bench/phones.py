"""Measures how long a move takes to show on every other screen, for docs/pairing.md.

Usage: python3 bench/phones.py [MOVES]; 150 of each game by default.
It makes its own environment, as tests/run.py does, and needs a network namespace.
"""

import importlib.util
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(CHECKOUT / folder) for folder in ("py", "tests", "tests/browser")]

import cardtable  # noqa: E402
from network import NoNetwork, home_network  # noqa: E402

if not importlib.util.find_spec("playwright"):
    from run import environment

    sys.exit(subprocess.call([environment(), __file__, *sys.argv[1:]]))

import driver  # noqa: E402
import pairing  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

NAMES = ["Sara", "Omid", "Bence"]
TABLET = {"width": 1080, "height": 810}
THINKING = 700  # milliseconds between two moves, in which the last one's cards land
# All pages run on one machine, so they share the clock.
STOPWATCH = """{
  const now = () => performance.timeOrigin + performance.now();
  window.shown = {};
  addEventListener("pointerup", (event) => {
    window.tapped = performance.timeOrigin + event.timeStamp;
  }, true);
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      const move = target.dataset.moveCount;
      if (move !== oldValue) requestAnimationFrame(() => setTimeout(() => (shown[move] ??= now())));
    }
  }).observe(document, {
    subtree: true, attributeOldValue: true, attributeFilter: ["data-move-count"],
  });
}"""


def device(browser: "Browser", viewport: dict[str, int]) -> "Page":
    context = browser.new_context(viewport=viewport, service_workers="block")
    context.set_default_timeout(120_000)
    context.add_init_script(STOPWATCH)
    return context.new_page()


def delays(host: "Page", phones: "list[Page]", name: str) -> Iterator[float]:
    """Yield, for each move, the time from the finger's lifting to the last other screen's frame."""
    rng = random.Random(1)
    for seed in count():
        driver.go_home(host)
        driver.open_game(host, game := cardtable.new(name, NAMES, seed=seed))
        for page in (host, *phones):
            driver.wait_for_moves(page, 0)
            page.evaluate("shown = {}")
        while game.to_move is not None:
            mover, move = phones[game.to_move], rng.choice(game.legal_moves())
            driver.tap_move(mover, move)
            game = game.play(move)
            mover.wait_for_timeout(THINKING)
            others = (page for page in (host, *phones) if page is not mover)
            seen = f"() => shown[{len(driver.moves_of(game))}]"
            last = max(page.wait_for_function(seen).json_value() for page in others)
            yield last - mover.evaluate("tapped")
        driver.final_scores(host)


def measure(browser: "Browser", url: str, moves: int) -> None:
    host, phones = device(browser, TABLET), [device(browser, pairing.PHONE) for _ in NAMES]
    host.goto(url)
    driver.wait_until_ready(host)
    driver.open_game(host, cardtable.new("marshal", NAMES))
    for seat, phone in enumerate(phones):
        pairing.pair(host, seat, phone)
    pairing.close_dialog(host)
    print("| game | median | 95th percentile | longest |\n|---|--:|--:|--:|")
    for name in ("marshal", "squelettos"):
        times = list(islice(delays(host, phones, name), moves))
        figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
        print(f"| {name.title()} | " + "".join(f"{ms:.0f} ms | " for ms in figures))


def main(moves: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        home_network(Path(folder)) as network,
        sync_playwright() as playwright,
        playwright.chromium.launch(**network.launch_options(playwright)) as browser,
    ):
        measure(browser, network.url, moves)


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]) if sys.argv[1:] else 150)
    except NoNetwork as why:
        sys.exit(str(why))
