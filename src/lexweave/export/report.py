"""What an export tells its caller."""

from dataclasses import dataclass, field

from lexweave.review.growth import Growth


@dataclass
class Exported:
    counts: dict[str, int]  # of what the file holds
    warnings: list[str] = field(default_factory=list)
    undefined: list[str] = field(default_factory=list)  # the first lemmas of new synsets that lack a definition
    left_out: list[str] = field(default_factory=list)  # accepted work that is not in the file, each with its cause


def growth_report(growth: Growth, counts: dict[str, int]) -> Exported:
    new = [added for added in growth.additions.values() if added.new]
    return Exported(
        counts,
        [] if growth.additions or growth.links else ["Nothing has been accepted yet. Decide with `lexweave review`."],
        sorted(added.lemmas[0] for added in new if not added.definition),
        [f"{entry.lemma}: {growth.problems[entry.key]}" for entry in growth.accepted if entry.key in growth.problems],
    )
