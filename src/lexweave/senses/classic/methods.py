"""The names of the sense methods, and the settings that each takes."""

from dataclasses import dataclass
from math import inf

from lexweave.errors import UsageError

SENSE_METHODS = {
    "default": "Clusters of similar and listed words, checked against the word's own occurrences.",
    "discovery": "One sense at a time, by Markov clustering of the list graph round the word (Dorow 2006, 4.3).",
    "grammar": "The same among words that share grammatical relations, by Lin's similarity (4.4).",
    "curvature": "What is left of the list graph without its words of low curvature, and their neighbours (5.3).",
    "markov": "Markov clusters of the whole list graph; nearly always one for a word (4.2, 6.5).",
    "link-graph": "Markov clusters of the graph's links; many small ones for a word (6.4).",
    "contrast": "Link clusters less the mixed ones, merged unless they contrast (6.6, 6.7).",
}
CLASS_METHODS = ("curvature", "markov", "link-graph")
LOCAL_METHODS = ("discovery", "grammar")
INFLATION = 2.0
_TAKEN_BY = {
    "threshold": (*CLASS_METHODS, "contrast"),
    "inflation": (*LOCAL_METHODS, "markov", "link-graph", "contrast"),
    "overlap": ("curvature",),
    "mixed": ("link-graph", "contrast"),
}


@dataclass(frozen=True)
class SenseMethod:
    """A method and its settings. None leaves a setting to the method."""

    name: str = "default"
    threshold: float | None = None  # the least curvature of a word, or else the G² that a link must pass
    inflation: float | None = None
    overlap: bool | None = None  # whether curvature clusters take in their neighbours
    mixed: bool | None = None  # whether link clusters with few triangles are kept

    def __post_init__(self) -> None:
        if self.name not in SENSE_METHODS:
            raise UsageError(f"There is no sense method {self.name!r}. Choose one of: {', '.join(SENSE_METHODS)}.")
        for setting, names in _TAKEN_BY.items():
            if getattr(self, setting) is not None and self.name not in names:
                raise UsageError(
                    f"The method {self.name} has no setting {setting!r}. Leave it out, or use: {', '.join(names)}."
                )
        if self.threshold is not None and self.name == "curvature" and not 0 <= self.threshold <= 1:
            raise UsageError(f"Curvature is never {self.threshold:g}. Give a threshold from 0 to 1.")
        if self.threshold is not None and not 0 <= self.threshold < inf:
            raise UsageError(f"G² is never {self.threshold:g}. Give a threshold of 0 or more, such as 7.")
        if not 1 < self.power <= 30:
            raise UsageError(f"Inflation must be over 1 and at most 30, not {self.power:g}. Try 2.")

    @property
    def power(self) -> float:
        return INFLATION if self.inflation is None else float(self.inflation)

    @property
    def keeps_mixed(self) -> bool:
        return self.name != "contrast" if self.mixed is None else self.mixed

    @property
    def clustering(self) -> tuple[str, float | None, float]:
        """All that its clusters depend on, so that methods can share them."""
        name = "link-graph" if self.name == "contrast" else self.name
        return name, None if self.threshold is None else float(self.threshold), self.power

    @property
    def key(self) -> tuple[object, ...]:
        """All that its senses depend on."""
        return self.name, *self.clustering, self.overlap is not False, self.keeps_mixed
