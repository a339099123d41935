"""What each family wears. The three differ in outline, so colour is never the only signal."""

from dataclasses import dataclass

from cards.pen import BLUE, CREAM, ORANGE, RED, SKY, WHITE, YELLOW, line, patch, shape, star


@dataclass(frozen=True)
class Outfit:
    hat: str  # drawn round the middle of the skull
    coat: str  # hangs from the neck
    shoe: str  # hangs from the ankle, toe to the right
    sleeve: str | None  # a colour; a poncho has none


def sun_hat_and_poncho() -> Outfit:
    return Outfit(
        hat=shape("M-14-20C-12-53 12-53 14-20z", YELLOW)
        + shape("M-12.5-30Q0-27 12.5-30L14-19H-14z", ORANGE)
        + shape("M-30-24Q0-18 30-24C34-14 20-9 0-9S-34-14-30-24z", YELLOW)
        + line("M-24-18l4 3 4-2 4 4 4-3 4 3 4-3 4 3 4-3 4 3 4-4 4 2 4-3", 1.6, ORANGE),
        coat=shape("M-23 16v6l5 0 1 5 5-1 2 5 5-1 5 6 5-6 5 1 2-5 5 1 1-5h5v-6z", ORANGE)
        + shape("M-8-2Q-18 3-23 16L0 29 23 16Q18 3 8-2z", YELLOW)
        + line("M-16 12L0 21 16 12", 3, ORANGE)
        + line("M-11 8L0 14 11 8", 2, CREAM),
        shoe=shape("M-4-3H4L5 0Q13 0 13 6H-5z", YELLOW),
        sleeve=None,
    )


def pirate_hat_and_stripes() -> Outfit:
    shirt = "M-8-2Q-15 2-15 22H15Q15 2 8-2z"
    return Outfit(
        hat=shape(
            "M-22-10Q-28-17-26-28Q-20-25-16-28C-11-43 11-43 16-28"
            "Q20-25 26-28Q28-17 22-10Q0-14-22-10z",
            RED,
        )
        + line("M-5-30L5-20M5-30L-5-20M-7-29l3-3M7-29l-3-3M-7-21l3 3M7-21l-3 3", 2.6, WHITE),
        coat=shape("M-15 21L-17 32H-3L0 28 3 32H17L15 21z", RED)
        + patch(shirt, RED)
        + line("M-12 7H12M-13 15H13", 3.6, WHITE)
        + line(shirt)
        + line("M-14 22.5H14", 4.4)
        + line("M-1 22.5h2", 3, CREAM),
        shoe=shape("M-4-3H4L5 0Q13 0 13 6H-5z", RED) + line("M-5-3H5", 3.4),
        sleeve=RED,
    )


def wizard_hat_and_robe() -> Outfit:
    return Outfit(
        hat=shape("M-17-16L-5-43Q0-52 10-48L18-41 8-40 17-16z", BLUE)
        + patch(star(0, -29, 7), WHITE)
        + shape("M-22-17Q0-23 22-17Q26-12 21-9Q0-14-21-9Q-26-12-22-17z", SKY),
        coat=shape("M-8-2Q-15 4-19 30Q0 37 19 30Q15 4 8-2z", BLUE)
        + shape("M-19 28Q0 34 19 28L20 33Q0 40-20 33z", SKY)
        + patch(star(-5, 20, 5.5) + star(6, 11, 4), WHITE)
        + line("M9 23h0M-7 9h0", 2.4, SKY),
        shoe=shape("M-4-2H4Q9 2 14-3Q16 6 6 6H-5z", BLUE),
        sleeve=BLUE,
    )


OUTFITS = {
    "yellow": sun_hat_and_poncho(),
    "red": pirate_hat_and_stripes(),
    "blue": wizard_hat_and_robe(),
}
