"""What a stage of the build is given."""

from dataclasses import dataclass
from pathlib import Path

from lexweave.store.snapshot import Snapshot
from lexweave.tasks import Workers


@dataclass(frozen=True)
class Job:
    """A stage is a function from a job to its facts, a JSON object. It writes its tables into `out`."""

    snapshot: Snapshot  # the text, and the stages before this one
    out: Path
    scratch: Path  # for partition files; deleted afterwards
    workers: Workers
    task_bytes: int  # the memory that one task may use; it sets the number of partitions, and never a result

    @property
    def shards(self) -> range:
        return range(len(self.snapshot.manifest.shards))
