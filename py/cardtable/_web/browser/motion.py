"""Motion on the compositor. With reduced motion, nothing here moves or is added to the page."""

from collections.abc import Sequence

from js import AnimationEvent, document, matchMedia

from cardtable._web.browser.dom import Box, Element, closest, options, set_data

_REDUCED = matchMedia("(prefers-reduced-motion: reduce)")

FLIGHT = 0.3  # seconds, as in cards.css


def is_still() -> bool:
    return _REDUCED.matches


def animate(
    element: Element, seconds: float, *, delay: float = 0, stays: bool = False, **frames: list[str]
) -> None:
    """Take CSS properties through their values. With `stays`, the last ones last until `stop`."""
    if not is_still():
        fill = "forwards" if stays else "none"
        timing = options(duration=1000 * seconds, delay=1000 * delay, easing="ease-out", fill=fill)
        element.animate(options(**frames), timing)


def stop(element: Element) -> None:
    for animation in element.getAnimations():
        animation.cancel()


def hide_for(element: Element, seconds: float) -> None:
    """Keep a card out of sight until its flying copy has arrived. It takes taps all the same."""
    animate(element, seconds, opacity=["0", "0"])


def pixels(x: float, y: float) -> str:
    """Return a value for `translate`."""
    return f"{x:.1f}px {y:.1f}px"


class Flights:
    """The layer for copies of cards on their way. The table under them is already up to date."""

    def __init__(self, layer: Element) -> None:
        self.layer = layer

    def fly(self, card: Element, start: Box, end: Box, delay: float = 0) -> None:
        """Send a card across the screen, after it has waited at the start for `delay` seconds."""
        if is_still() or not start.width:
            return
        size = round(max(start.width, end.width))
        card.style.cssText += (
            f"--card:{size}px;--from:{pixels(start.x, start.y)};--to:{pixels(end.x, end.y)};"
            f"--from-size:{start.width / size:.3f};--to-size:{end.width / size:.3f};"
            f"animation-delay:{delay:.2f}s"
        )
        self.layer.append(set_data(card, flying=True))

    def gather(self, cards: Sequence[tuple[Element, Box]], end: Box, delay: float) -> None:
        """Draw cards together into one place. However many they are, they take only one layer."""
        if cards and not is_still():
            group = set_data(document.createElement("div"), flying="together")
            group.style.cssText = (
                f"transform-origin:{pixels(*end[:2])};animation-delay:{delay:.2f}s"
            )
            for card, (x, y, size, _height) in cards:
                card.style.cssText += f"--card:{size:.1f}px;left:{x:.1f}px;top:{y:.1f}px"
                group.append(card)
            self.layer.append(group)

    def show(self, sign: Element, at: Box) -> None:
        """Show a sign over a place for as long as its own animation lasts."""
        if not is_still():
            sign.style.cssText += f"left:{at.x:.0f}px;top:{at.y:.0f}px"
            self.layer.append(set_data(sign, flying=True))

    def clear(self) -> None:
        self.layer.replaceChildren()

    def remove_landed(self, event: AnimationEvent) -> None:
        card = None if event.pseudoElement else closest(event.target, "[data-flying]")
        if card is not None and card == event.target:
            card.remove()
