"""Which encoding some bytes are in, and whether they are text at all."""

import codecs
import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from lexweave.readers.limits import UnusableError

_LANGUAGES_BY_CODE_PAGE = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk ky mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}
_CODE_PAGES = {lang: page for page, langs in _LANGUAGES_BY_CODE_PAGE.items() for lang in langs.split()}
_UNPRINTABLE = bytes(byte for byte in range(32) if byte not in b"\t\n\v\f\r\x1a\x1b")
_CUT_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
NOT_TEXT = "not a text file, nor a format that lexweave reads. Convert it to text, or leave it out."


def is_wide(head: bytes) -> bool:
    """Whether a file that starts so has two bytes or more to a letter, if it is text."""
    return head.startswith(_BYTE_ORDER_MARKS) or head.count(0, 0, 1000) * 20 > min(len(head), 1000)


def is_binary(head: bytes) -> bool:
    """Whether bytes in an encoding that extends ASCII hold more control codes than text ever does."""
    sample = head[:2000]
    return (len(sample) - len(sample.translate(None, _UNPRINTABLE))) * 50 > len(sample) + 50


def code_page(head: bytes, lang: str) -> str:
    """The encoding of a file that is not Unicode: the one that its markup declares, or else its language's."""
    declared = any_specified_encoding(head, 1024) if head.lstrip()[:1] == b"<" else None
    if declared and not declared.startswith(("utf", "ascii", "latin_1")):
        return declared
    return _CODE_PAGES.get(lang.split("-")[0], "cp1252")


def choose_encoding(sample: bytes, legacy: str, name: str, *, whole: bool) -> str:
    """Name the encoding of a whole file, or of a stretch of it that may end inside a character."""
    if is_wide(sample):
        candidates, judged, threshold = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"], 512, 0.2
        sample = sample if whole else sample[: 4000 - 2 * (sample[3998:4000].strip(bytes(range(0xD8))) != b"")]
    else:
        # Validity alone tells these two apart. A score for "mess" would misjudge formulas, emoji and short texts.
        candidates, judged, threshold = ["utf_8", legacy], 1, 10.0
        if not whole:
            sample = sample[: sample.rfind(b"\n") + 1] if _ends_after_letters(sample) else _without_cut(sample)
    best = from_bytes(
        sample, steps=1, chunk_size=judged, threshold=threshold, cp_isolation=candidates, preemptive_behaviour=False
    ).best()
    if best is None:
        raise UnusableError(name, f"{NOT_TEXT} If it is text in an unusual encoding, name that with --encoding.")
    return codecs.lookup(best.encoding).name


def _ends_after_letters(sample: bytes) -> bool:
    """Whether the whole lines of a sample already hold something beyond ASCII."""
    return not sample[: sample.rfind(b"\n") + 1].isascii()


def _without_cut(sample: bytes) -> bytes:
    cut = _CUT_CHARACTER.search(sample, max(0, len(sample) - 3))
    return sample[: cut.start()] if cut else sample
