"""Using the page through its public hooks, as browser/driver.py does with Playwright."""

from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import cardtable
from browser.driver import moves_of

# Only a failing test waits this long.
PATIENCE_SECONDS = 60
TABLET = (810, 1080)


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self._folder = folder
        browser.set_window_size(*TABLET)

    def errors(self):
        return self.browser.execute_script("return sessionStorage.errors ?? ''").splitlines()

    def until(self, condition, what):
        redrawn = [StaleElementReferenceException, ElementClickInterceptedException]
        wait = WebDriverWait(self.browser, PATIENCE_SECONDS, 0.1, redrawn)
        return wait.until(lambda _browser: condition(), f"Waited in vain for {what}")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def values(self, name):
        return [found.get_dom_attribute(f"data-{name}") for found in self.all(f"[data-{name}]")]

    def click(self, selector):
        self.until(lambda: self._try_to_click(selector), f"a click on {selector}")

    def _try_to_click(self, selector):
        usable = self.all(f"{selector}:not(:disabled, [aria-disabled=true])")
        if not usable or not self._is_settled(usable[0]):
            return False
        usable[0].click()
        return True

    def _is_settled(self, element):
        """It lies still, and a click on it would not be the second half of a double click."""
        script = """const [element, done] = arguments;
            const place = () => JSON.stringify(element.getBoundingClientRect());
            const before = place();
            const isBusy = () => document.querySelector("[data-resting], [data-unfinished]");
            const answer = () => done(place() == before && !isBusy());
            requestAnimationFrame(() => requestAnimationFrame(answer));"""
        return self.browser.execute_async_script(script, element)

    def visit(self, url):
        self.browser.get(url)
        self._wait_until_ready()

    def reload(self):
        # Firefox's driver would refresh past the service worker, as Shift and Reload does.
        self.browser.execute_script("window.isOldPage = true; location.reload()")
        self.until(lambda: not self.browser.execute_script("return window.isOldPage"), "a reload")
        self._wait_until_ready()

    def _wait_until_ready(self):
        self.find("html[data-ready], html[data-failed]")
        assert self.all("html[data-ready]"), self.find("#screen").get_property("textContent")

    def open_game(self, game):
        file = self._folder / "game.json"
        file.write_text(cardtable.dumps(game), "utf-8")
        self.find("input[type=file][data-action=import]").send_keys(str(file))
        self.click("[data-action=play-here]")
        self.wait_for(game)

    def wait_for(self, game):
        self.find(f'[data-move-count="{len(moves_of(game))}"]')

    def lift_curtain(self):
        def lifted():
            self._try_to_click("[data-action=reveal]")
            return not self.all("[data-action=reveal]")

        self.until(lifted, "the curtain to lift")

    def play(self, game, *moves):
        """Play people's moves, and return the game after them."""
        for move in moves:
            self.lift_curtain()
            design, is_laid, cell = move.partition("@")
            if is_laid:
                self.click(f'[data-hand="{design}"]')
                self.click(f'[data-cell="{cell}"]')
            else:
                self.click(f'[data-move="{move}"]')
            game = game.play(move)
            self.wait_for(game)
        return game

    def final_scores(self):
        self.find("[data-final-score]")
        seats = range(len(self.all("[data-final-score]")))
        scores = (self.find(f'[data-final-score="{seat}"]') for seat in seats)
        return [int(score.get_dom_attribute("data-value")) for score in scores]
