"""Recognising a sense, after a build has renumbered it, by its members."""

from collections.abc import Sequence

_REACH = 40  # members slip down the ranking as text is added
_SHARE = 0.2  # a stray word or two in common do not make the same sense


def closest(remembered: Sequence[str], senses: Sequence[Sequence[str]]) -> int | None:
    """The place of the sense whose first members overlap most with the remembered ones, if any does.

    >>> closest(["heron", "stork", "ibis"], [["hoist", "winch"], ["egret", "stork", "heron"]])
    1
    """
    wanted = set(remembered)

    def overlap(place: int) -> tuple[int, int]:
        return len(wanted.intersection(senses[place][:_REACH])), len(wanted.intersection(senses[place][: len(wanted)]))

    best = max(range(len(senses)), key=overlap, default=None)
    if best is None or overlap(best)[0] < max(1, _SHARE * min(len(wanted), len(senses[best]))):
        return None
    return best
