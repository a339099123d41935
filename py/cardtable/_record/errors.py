"""Why a file or a link is refused."""

from cardtable._rules.refusal import N_, Cause, Refusal


class GameFileError(Refusal):
    """This is not a game that this release can open."""

    @property
    def needs_update(self) -> bool:
        """Whether it seems to come from a newer release, and not to be damaged."""
        reasons = [detail for detail in self.details.values() if isinstance(detail, Refusal)]
        return any(refusal.cause.needs_update for refusal in (self, *reasons))


class BadFile(Cause):
    TOO_BIG = N_("The file is larger than {megabytes} MB.")
    TOO_DEEP = N_("The file is nested deeper than {most} levels.")
    NOT_UNICODE = N_("The file holds something that is not valid Unicode text.")
    EMPTY = N_("The file is empty.")
    NOT_A_GAME = N_("This is not a Cardtable game.")
    DAMAGED = N_("The file is cut short or damaged at line {line}.")
    KEY_TWICE = N_("The entry “{key}” is given twice.")
    BAD_NUMBER = N_("The number {number} is too large or not finite.")

    MISSING = N_("The entry “{key}” is missing.")
    WRONG_TYPE = N_("The entry “{key}” holds the wrong type of value: {value}.")
    WRONG_VALUE = N_("The entry “{key}” cannot be {value} in this game.")
    BAD_NAME = N_("A name must have 1 to {most} characters, and no control characters.")
    BAD_HEAD_START = N_("A head start must give each player a whole number from 0 to {most}.")
    TOO_MANY_EXTRAS = N_("The file holds more than {kilobytes} kB of extra entries.")
    ILLEGAL_MOVE = N_("Move {number} cannot be played: {reason}")

    NEWER_VERSION = N_("This needs the newer format version {version}, so update the app.")
    UNKNOWN_GAME = N_("This version does not know the game “{name}”, so update the app.")
    UNKNOWN_LEVEL = N_("This version does not know the level “{name}”, so update the app.")
    UNKNOWN_RULE = N_("This version does not know the house rule “{name}”, so update the app.")

    NO_LINK = N_("There is no link to a game in this text.")
    LINK_CUT_SHORT = N_("The link is cut short or damaged, so ask for the game as a file.")
    TEXT_DAMAGED = N_("The game’s text is cut short or damaged, so ask for it as a file.")
    # Translators: an app replaced the "straight" quotation marks that the text needs.
    CURLY_QUOTES = N_("Curly quotes have spoilt the game’s text, so ask for it as a file.")
