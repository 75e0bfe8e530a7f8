"""The one spelling that all text gets, whatever program saved it."""

import re
import unicodedata
from functools import cache

_PLAIN_BYTES = bytes(range(32, 127)) + b"\n"
_SPECIAL = {
    **dict.fromkeys("\r\v\x85\u2028", "\n"),
    **dict.fromkeys("\t\f", " "),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{joiner: joiner for joiner in "\u200c\u200d"},  # part of spelling in Persian and in Indic scripts
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĲĳ"},
    "\u2029": "\n\n",
}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]")
# Characters seen so far that need no replacing and that NFC leaves alone in any company.
_settled: set[str] = set()


def clean_text(text: str) -> str:
    r"""Give NFC with plain spaces and "\n" line ends, and no ligatures, soft hyphens or other invisible characters.

    >>> clean_text("ﬁne\u00a0cafe\u0301 cul\u00adture\r\n")
    'fine café culture\n'
    """
    # Deleting ASCII from the bytes is several times faster than any search of the text, and little is left.
    rest = text.encode("utf-8", "surrogatepass").translate(None, _PLAIN_BYTES)
    if not rest:
        return text
    unsettled = set(rest.decode("utf-8", "surrogatepass")) - _settled
    if not unsettled:
        return text
    if "\r" in unsettled:
        text = text.replace("\r\n", "\n")
    if "\xad" in unsettled:
        text = text.replace("\xad\n", "")
    if "\x1b" in unsettled:
        text = _COLOUR_CODE.sub("", text)
    composable = False
    for character in unsettled:
        replacement = _replacement(character)
        if replacement != character:
            text = text.replace(character, replacement)
        elif _is_stable(character):
            _settled.add(character)
        else:
            composable = True
    return unicodedata.normalize("NFC", text) if composable else text


@cache
def _replacement(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if "\x80" <= character <= "\x9f":  # quotes and dashes from Windows that were once read as Latin-1
        return character.encode("latin-1").decode("cp1252", "ignore")
    return {"Zs": " ", "Cc": "", "Cf": "", "Cs": ""}.get(unicodedata.category(character), character)


def _is_stable(character: str) -> bool:
    is_jamo = "\u1100" <= character <= "\u11ff"
    return not is_jamo and unicodedata.category(character)[0] != "M" and unicodedata.is_normalized("NFC", character)
