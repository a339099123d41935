"""The game file and the link: read, check, write."""

from cardtable._record.dealing import deal, new_id, new_person_id
from cardtable._record.errors import BadFile, GameFileError
from cardtable._record.names import shown_name
from cardtable._record.reader import FILE_LIMIT, check_name, from_json, loads, read_player
from cardtable._record.record import TOKENS, Challenge, Player, Record
from cardtable._record.sharing import find_game, from_link, has_link, to_link
from cardtable._record.text import decode, parse_json
from cardtable._record.writer import dumps, to_json

__all__ = [
    "FILE_LIMIT",
    "TOKENS",
    "BadFile",
    "Challenge",
    "GameFileError",
    "Player",
    "Record",
    "check_name",
    "deal",
    "decode",
    "dumps",
    "find_game",
    "from_json",
    "from_link",
    "has_link",
    "loads",
    "new_id",
    "new_person_id",
    "parse_json",
    "read_player",
    "shown_name",
    "to_json",
    "to_link",
]
