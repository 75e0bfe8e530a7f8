"""A sense that one of the thesis's methods has found."""

from dataclasses import dataclass
from typing import Any

from lexweave.api.sense import Sense
from lexweave.extraction.lookup import Entry, spell
from lexweave.senses.classic.lookup import sense_rows
from lexweave.senses.classic.methods import SenseMethod
from lexweave.senses.records import SenseRecord
from lexweave.store.snapshot import Snapshot


@dataclass(frozen=True, repr=False)
class ClassicSense(Sense):
    """It has no share or confidence."""

    strength: float  # comparable among one word's senses by one method
    affinity: float | None  # how central the word is in the class, from 0 to 1

    def to_dict(self, examples: int = 2) -> dict[str, Any]:
        return super().to_dict(examples) | {"strength": self.strength, "affinity": self.affinity}


def classic_senses(snapshot: Snapshot, entry: Entry, method: SenseMethod) -> list[Sense]:
    rows = sense_rows(snapshot, method, entry.id)
    return [
        ClassicSense(
            snapshot,
            entry,
            SenseRecord(row["sense"], row["members"][0], tuple(row["members"]), None, None, ()),
            row["strength"],
            row.get("affinity"),
        )
        for row in rows.with_columns(spell(snapshot, rows["members"])).iter_rows(named=True)
    ]
