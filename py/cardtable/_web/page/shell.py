"""Keeps the page in line with the app: passes events in as actions, and draws what follows."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from js import File, document
from pyodide.ffi import JsException

from cardtable._play.app.core import App, Handler, Panel, Shown
from cardtable._play.app.device import PickedFile
from cardtable._play.protocol import Job, Text
from cardtable._play.store.backup import BACKUP_LIMIT
from cardtable._rules.refusal import N_
from cardtable._web.browser import late
from cardtable._web.browser.dom import Control, Element, closest, data, html, set_data, the
from cardtable._web.browser.events import Listeners, after_each_tap
from cardtable._web.browser.history import BackButton
from cardtable._web.browser.sound import Speaker
from cardtable._web.browser.tasks import Tasks, in_slices
from cardtable._web.browser.voice import Voice
from cardtable._web.browser.wake_lock import WakeLock
from cardtable._web.browser.words import language
from cardtable._web.page.dialogs import Dialogs, framed
from cardtable._web.page.display import Display, Page, display_for, element_for, morph
from cardtable._web.page.input import Input

if TYPE_CHECKING:
    from js import HTMLDialogElement

    from cardtable._play.table.commands import Command

_PAINTING = 0.05  # seconds for the last move, before a robot starts to think
_ANNOUNCED_FOR = 4  # seconds; any longer, and it would be a log of what players must remember


class Shell:
    """Draws the app's screen, dialog and notices, and runs its jobs."""

    def __init__(self, app: App, back_button: BackButton) -> None:
        self._app, self._back_button = app, back_button
        self._tasks, self._jobs = Tasks(), _Jobs(self.apply, self._draw_notices)
        self._wake_lock = WakeLock()
        self._input = Input(self)
        self.dialogs = Dialogs(self._dialog_opened)
        self.speaker = Speaker(lambda: app.settings.sound)
        self.voice = Voice(lambda: app.settings.aloud, partial(self.apply, lambda: None))
        after_each_tap(self._unlock_audio)
        self._language = language()
        self._notices: dict[str, tuple[Panel, Shown, Element]] = {}
        self._dialog: tuple[Panel, Display[object]] | None = None
        # The loader has drawn the home screen, and a tap or a file may be waiting in it.
        root, shown = the(document, "#screen > *"), app.shown(app.screen)
        self._screen: tuple[Panel, Display[object]] = (
            app.screen,
            display_for(self._page(app.screen), shown._replace(view=None), root),
        )

    @property
    def display(self) -> Display[object]:
        """The screen's."""
        return self._screen[1]

    def listen(self, listeners: Listeners) -> None:
        """Take these events on every screen."""
        self._input.listen_always(listeners)

    def do(self, change: Handler) -> None:
        """Make a change that may lead to any screen, once the code of all of them is there."""
        if late.are_loaded("rest"):
            self.apply(change)
        else:
            self._tasks.start("load", self._load_and_apply(change))

    def apply(self, change: Handler, *, answers_tap: bool = False) -> None:
        self.display.finish_drawing()
        self._app.do(change)
        self._draw(answers_tap=answers_tap)

    def act(self, control: Control) -> None:
        """Carry out what a control stands for."""
        name, app = data(control, "action"), self._app
        self.display.finish_drawing()
        for _panel, display in filter(None, (self._dialog, self._screen)):
            if name in display.actions:
                display.actions[name](control)
                return
        if name == "close" and self._dialog is None:  # a board's own dialog
            self.dialogs.close()
            return
        panel = self._panel_of(control)
        if control.type != "file":
            self._act_on(panel, name, control.value)
        elif files := list(control.files):
            self.read_files(files, partial(app.act, panel, name))
            control.value = ""  # or the same file could not be picked twice

    def read_files(
        self, files: Sequence[File], take: Callable[[Sequence[PickedFile]], object]
    ) -> None:
        async def read() -> None:
            picked = [PickedFile(file.name, await _content(file)) for file in files]
            self.do(partial(take, picked))

        self._tasks.start("files", read())

    def close_dialog(self) -> None:
        self.dialogs.close()
        self.voice.hush()
        self.apply(self._app.close)
        self.display.uncovered()

    def hush(self) -> None:
        self.speaker.hush()
        self.voice.hush()

    def keep_awake(self) -> None:
        self._tasks.start("wake", self._wake_lock.hold(self._app.screen.keeps_awake))

    def _unlock_audio(self) -> None:
        self.speaker.unlock()
        self.voice.unlock()

    def _act_on(self, panel: Panel, name: str, value: str) -> None:
        app = self._app

        def act() -> None:
            # While the code was on its way, the panel may have gone.
            if panel.template in self._notices or panel in (app.screen, app.dialog):
                app.act(panel, name, value)

        if late.are_loaded("rest"):
            self.apply(act, answers_tap=True)
        else:
            self.do(act)

    def _send(self, command: "Command") -> None:
        self.apply(partial(self._app.screen.send, command), answers_tap=True)

    async def _load_and_apply(self, change: Handler) -> None:
        try:
            await late.load("rest")
        except OSError:
            offline = Text(N_("That needs the internet, just this once."))
            change = partial(self._app.tell, offline, error=True)
        self.apply(change)

    def _panel_of(self, control: Element) -> Panel:
        for panel, _shown, element in self._notices.values():
            if element.contains(control):
                return panel
        is_in_dialog = closest(control, "dialog") is not None
        return (self._dialog if self._dialog and is_in_dialog else self._screen)[0]

    def _page(self, panel: Panel) -> Page:
        act = partial(self._act_on, panel)
        outputs = self._announce, self.dialogs, self.speaker, self.voice
        return Page(act, self._send, *outputs, lambda: self._input.last_touch)

    def _announce(self, text: str) -> None:
        announcer = the(document, "#announcer")
        announcer.textContent = text
        self._tasks.later("forget", _ANNOUNCED_FOR, announcer.replaceChildren)

    def _draw(self, *, answers_tap: bool = False) -> None:
        app = self._app
        is_translated, self._language = language() != self._language, language()
        if self._dialog and (self._dialog[0] is not app.dialog or is_translated):
            self._dialog[1].leave()
            self._dialog = None
            self.dialogs.close()
        if self._screen[0] is not app.screen or is_translated:
            self._replace_screen()
        elif (shown := app.shown(app.screen)) != self.display.shown:
            self.display.draw(shown, answers_tap=answers_tap)
        if app.dialog:
            self._draw_dialog(app.dialog)
        self._draw_notices(anew=is_translated)
        self._back_button.remember_game(app.bookmark)
        if app.dialog or not answers_tap:  # no tap at a table changes a setting
            set_data(html, theme=app.settings.theme or None)
            if not app.settings.aloud:
                self.voice.hush()
            if not app.settings.sound:
                self.speaker.hush()
        self._jobs.follow(app.jobs(is_covered=self.dialogs.is_open))

    def _replace_screen(self) -> None:
        screen, frame = self._app.screen, the(document, "#screen")
        self.dialogs.close()
        self.dialogs.face(None)
        self.display.leave()
        shown = self._app.shown(screen)
        display = display_for(self._page(screen), shown, element_for(shown))
        self._screen = screen, display
        frame.scrollTop = 0  # before the change, while the layout is still known
        frame.replaceChildren(display.root)
        self._input.follow(display)
        self._back_button.screen_shown(screen.back)
        self.keep_awake()
        display.enter()

    def _draw_dialog(self, panel: Panel) -> None:
        shown = self._app.shown(panel)
        if self._dialog is None:
            display = display_for(self._page(panel), shown, framed(element_for(shown)))
            self._dialog = panel, display
            self.dialogs.show(display.root)
            display.enter()
        elif shown != self._dialog[1].shown:
            self._dialog[1].draw(shown)

    def _draw_notices(self, *, anew: bool = False) -> None:
        before, self._notices = self._notices, {}
        for panel in self._app.notices():
            shown, drawn = self._app.shown(panel), before.pop(panel.template, None)
            if drawn is None:
                the(document, "#notices").append(element := element_for(shown))
            else:
                _panel, old, element = drawn
                if shown != old or anew:
                    morph(element, element_for(shown))
            self._notices[panel.template] = panel, shown, element
        for _panel, _shown, element in before.values():
            element.remove()

    def _dialog_opened(self, frame: "HTMLDialogElement") -> None:
        self._back_button.dialog_opened()
        self._input.events.listen_once(frame, "close")
        self._jobs.follow(self._app.jobs(is_covered=True))


async def _content(file: File) -> bytes | None:
    try:  # no more of a film than it takes to refuse it
        return (await file.slice(0, BACKUP_LIMIT + 1).arrayBuffer()).to_bytes()
    except JsException:
        return None


class _Jobs:
    """Runs the jobs that are due, and drops any that no longer is, a robot's thought included."""

    def __init__(self, apply: Callable[[Handler], None], show_progress: Callable[[], None]) -> None:
        self._apply, self._show_progress = apply, show_progress
        self._tasks = Tasks()
        self._running: set[Hashable] = set()

    def follow(self, jobs: Sequence[Job[Handler]]) -> None:
        before, self._running = self._running, {job.key for job in jobs}
        for key in before - self._running:
            self._tasks.cancel(key)
        for job in jobs:
            if job.key not in before:
                self._tasks.start(job.key, self._run(job))

    async def _run(self, job: Job[Handler]) -> None:
        pause = asyncio.ensure_future(asyncio.sleep(job.pause))
        await asyncio.sleep(min(job.pause, _PAINTING))
        change = await in_slices(job.work, now_and_then=self._show_progress)
        await pause
        self._running.discard(job.key)
        self._tasks.cancel(job.key)  # which only forgets it, since nothing more is awaited
        self._apply(change)
