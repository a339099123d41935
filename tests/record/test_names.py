import pytest

from cardtable._record import shown_name


@pytest.mark.parametrize(
    "name", ["Zsófi", "Zso\u0301fi", "علی\u200cرضا", "👩\u200d🚀", "❤\ufe0f", "."]
)
def test_an_ordinary_name_is_shown_as_it_is(name):
    assert shown_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["\u2069\u202eA B", "A B\u2067", "\u202bA\u202c B\u202d", "\u2066A \u2068B\u202a", "A\u2029B"],
    ids=ascii,
)
def test_nothing_is_left_that_reaches_the_words_around_it(name):
    assert shown_name(name) == "A B"


@pytest.mark.parametrize(
    "name",
    [
        " ",
        "\xa0\u3000",
        "\u200c \u200f",
        "\u2069\u202e",
        "\u3164",
        "\u2800",
        "\ufe0f\u0301",
        "\xad",
    ],
    ids=ascii,
)
def test_a_name_that_would_look_blank_is_empty(name):
    assert shown_name(name) == ""
