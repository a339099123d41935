"""Long work on the saves, shown in a notice while the page stays alive."""

from collections.abc import Generator
from typing import TypeVar

from js import document

from cardtable._web.browser.dom import the
from cardtable._web.browser.tasks import in_slices
from cardtable._web.page.notices import Notices

T = TypeVar("T")


async def with_progress(notices: Notices, template: str, work: Generator[float, None, T]) -> T:
    """`work` yields the share of it that is done."""

    def showing() -> Generator[None, None, T]:
        shown = 0.0
        while True:
            try:
                share = round(next(work), 2)
            except StopIteration as done:
                result: T = done.value
                return result
            if share != shown:
                shown = share
                bar = the(document, f"[data-lasting={template}] progress")
                bar.setAttribute("value", str(share))
            yield

    notices.keep(template, True)
    try:
        return await in_slices(showing())
    finally:
        notices.keep(template, False)
