import base64
import json
import re
import textwrap
import tracemalloc
import zlib

import pytest
from game_files import MARSHAL, changed, link_to, refusal_of

from cardtable._record import BadFile, from_json, from_link, has_link, to_link

RECORD = from_json(MARSHAL)
LINK = to_link("https://example.org/play/", RECORD)


def test_a_link_is_the_address_and_the_compressed_file():
    link = to_link("https://example.org/play/?lang=fa#g1=old", RECORD)
    payload = re.fullmatch(r"https://example\.org/play/#g1=([A-Za-z0-9_-]+)", link)[1]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(payload + "=="))) == MARSHAL


MESSAGES = {
    "alone": LINK,
    "text around": f"Your turn, move 10: {LINK} see you soon",
    "persian around": f"نوبت توئه \u200e{LINK}\u200f، بیا",
    "full stop": f"{LINK}.",
    "brackets": f"(<{LINK}>)",
    "markdown": f"[{LINK[:50]}…]({LINK})",
    "wrapped": "\r\n".join(textwrap.wrap(LINK, 72)),
    "wrapped in the marker": LINK.replace("#g", "#g\n"),
    "quoted in a mail": textwrap.indent(textwrap.fill(LINK, 60), "> "),
    "invisible breaks": "\u200b".join(textwrap.wrap(LINK, 20)),
    "escaped": LINK.replace("#", "%23"),
    "escaped whole": LINK.replace("#g1=", "%23g1%3D"),
    "padded": f"{LINK}==",
    "after an older one": f"{to_link('', RECORD.rewound(2))}\nand now {LINK}",
}


@pytest.mark.parametrize("how", MESSAGES)
def test_a_link_is_found_in_a_message(how):
    assert has_link(MESSAGES[how])
    assert from_link(MESSAGES[how]) == RECORD


@pytest.mark.parametrize("spaces", range(6))
@pytest.mark.parametrize("word", ["", "I", "ok", "bye", "love"])
def test_a_link_of_any_length_can_be_followed_by_any_word(spaces, word):
    link = link_to(changed().encode() + b" \t\n\r\t"[:spaces])
    assert from_link(f"{link} {word}") == RECORD


@pytest.mark.parametrize("after", ["", "…", " Read more"])
def test_a_link_cut_anywhere_says_so(after):
    for length in range(LINK.index("=") + 1, len(LINK) - 1):
        assert refusal_of(from_link, LINK[:length] + after).cause is BadFile.LINK_CUT_SHORT


def test_a_changed_letter_is_noticed():
    damaged = LINK[:-4] + ("B" if LINK[-4] == "A" else "A") + LINK[-3:]
    assert refusal_of(from_link, damaged).cause is BadFile.LINK_CUT_SHORT


def test_a_later_kind_of_link_asks_to_update():
    later = LINK.replace("#g1=", "#g2=")
    assert has_link(later)
    assert refusal_of(from_link, later).cause is BadFile.NEWER_VERSION


@pytest.mark.parametrize("text", ["", "https://example.org/#games", "g1=abc"])
def test_a_text_without_a_link(text):
    assert not has_link(text)
    assert refusal_of(from_link, text).cause is BadFile.NO_LINK


def test_a_file_that_mentions_a_link_is_still_a_file():
    assert not has_link("\ufeff\n" + changed(source=LINK))


def test_the_file_in_a_link_is_checked_like_any_other():
    link = link_to(changed(game="chess").encode())
    assert refusal_of(from_link, link).cause is BadFile.UNKNOWN_GAME


def test_the_size_limit_holds_while_inflating():
    assert from_link(link_to(changed().encode().ljust(1_000_000))) == RECORD
    huge = link_to(b" " * 30_000_000)
    tracemalloc.start()
    try:
        assert refusal_of(from_link, huge).cause is BadFile.TOO_BIG
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
