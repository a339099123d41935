"""What a host and a phone say to each other. Only this file is there from the start."""

import re


def holds_invitation(text: str) -> bool:
    return bool(re.search(r"#p\d+=", text))
