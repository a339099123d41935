"""Whatever is done to a file or a link, the reader returns a game or raises its own error."""

import json
from copy import deepcopy

from game_files import MARSHAL, SQUELETTOS, assert_one_line, changed, link_to
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardtable._record import GameFileError, dumps, find_game, from_link, loads, to_link

seeded = settings(
    max_examples=300,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
files = st.sampled_from([MARSHAL, SQUELETTOS])
words = st.text('aZ09 -@,:{}"\\\n\0ő۱\u200c\ud800🦊', max_size=8) | st.sampled_from(
    [*MARSHAL, *MARSHAL["moves"], *SQUELETTOS["moves"], "families", "name", "bot", "pairs", "Rules"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)


@st.composite
def edited(draw):
    """Replace, drop or add one value, anywhere in a file."""
    file = holder = deepcopy(draw(files))
    while True:
        key = draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], dict | list) and draw(st.integers(0, 3))):
            break
        holder = holder[key]
    match draw(st.sampled_from(["replace", "drop", "add"])):
        case "replace":
            holder[key] = draw(values)
        case "drop":
            del holder[key]
        case _ if isinstance(holder, dict):
            holder[draw(words)] = draw(values)
        case _:
            holder.insert(key, draw(values))
    return json.dumps(file, ensure_ascii=draw(st.booleans()))


@st.composite
def spliced(draw, wholes, patches):
    whole = draw(wholes)
    start = draw(st.integers(0, len(whole)))
    return whole[:start] + draw(patches) + whole[start + draw(st.sampled_from([0, 1, 2, 9, 999])) :]


encoded = st.builds(str.encode, files.map(changed), st.sampled_from(["utf-8", "utf-16"]))
damaged = spliced(encoded, st.binary(max_size=4))


def check(read, data):
    try:
        record = read(data)
    except GameFileError as refusal:
        assert_one_line(refusal)
    else:
        assert loads(dumps(record).encode()) == record
        assert from_link(to_link("", record)) == record


@seeded
@given(edited())
def test_an_edited_value(text):
    check(loads, text)


@seeded
@given(damaged | spliced(files.map(changed), words))
def test_damaged_bytes_or_text(data):
    check(loads, data)
    check(find_game, data)


@seeded
@given(damaged.map(link_to) | spliced(encoded.map(link_to), words))
def test_a_damaged_link(text):
    check(from_link, text)
