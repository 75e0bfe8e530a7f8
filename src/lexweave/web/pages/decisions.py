"""Everything that writes. Each answers with its `action`, the step of the history, once that is on disk."""

from typing import Annotated, Literal, TypedDict

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from lexweave.api.review import Edit, Verdict
from lexweave.api.sense_review import SenseDecision
from lexweave.review.records import Quotation
from lexweave.web.routing import MOST_ROWS, json_response
from lexweave.web.workbench import Workbench


def _editable(request: Request) -> Workbench:
    workbench = Workbench.of(request)
    if workbench.access.read_only:
        raise HTTPException(403, "This workbench is read-only. To decide, serve the project without --read-only.")
    return workbench


Editable = Annotated[Workbench, Depends(_editable)]
Status = Literal["accepted", "rejected", "deferred", "pending"]
router = APIRouter(prefix="/api", tags=["Decisions"], responses={409: {"description": "Changed since it was read."}})


class Signature(TypedDict):
    author: str | None
    note: str


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=10_000)


class Signed(Sent):
    author: str | None = None
    note: str = ""

    def signature(self, workbench: Workbench) -> Signature:
        return {"author": self.author or workbench.author, "note": self.note}


class Item(Sent):
    key: str
    revision: int = Field(ge=0, description="As it was read with the item.")


class Changes(Sent):
    """What is left out stays as it was proposed, or last decided."""

    places: list[int] | None = Field(None, description="Ranks of proposed places; none at all makes a top concept.")
    synset: str | None = None
    relation: str | None = None
    links: list[tuple[str, str]] | None = Field(None, description="Further relations, each with its synset.")
    lemma: str | None = None
    labels: list[str] | None = None
    definition: str | None = None
    examples: list[Quotation] | None = None

    @property
    def edit(self) -> Edit:
        return Edit(**{name: getattr(self, name) for name in Changes.model_fields})


class One(Item, Changes, Signed):
    status: Status


class Many(Signed):
    items: list[Item] = Field(min_length=1, max_length=MOST_ROWS)
    status: Status


class NewEntry(Changes, Signed):
    word: str
    pos: str = "NOUN"


class Undoing(Signed):
    step: int | None = Field(None, description="By default the author's latest.")


class SenseEdit(Signed):
    word: str
    pos: str
    revision: str = Field(description="As it was read with the word.")
    action: Literal["rename", "merge", "split", "prune", "drop"]
    senses: list[int]
    label: str | None = None
    members: list[str] = []


class Withdrawal(Signed):
    decision: SenseDecision


@router.post("/review/decide")
def decide(workbench: Editable, sent: One) -> Response:
    """Accept, reject, defer or reopen one item, perhaps with changes. `action` is null if nothing changed."""
    verdict = Verdict(sent.key, sent.status, sent.edit, sent.revision)
    return _done(workbench.run(lambda project: project.decide_many([verdict], **sent.signature(workbench))))


@router.post("/review/decide-many")
def decide_many(workbench: Editable, sent: Many) -> Response:
    """Decide several items as one step: all are saved, or none."""
    verdicts = [Verdict(item.key, sent.status, revision=item.revision) for item in sent.items]
    return _done(workbench.run(lambda project: project.decide_many(verdicts, **sent.signature(workbench))))


@router.post("/review/add")
def add_entry(workbench: Editable, sent: NewEntry) -> Response:
    """Enter a word by hand. The result also has its `key`."""
    key = workbench.run(lambda project: project.add_entry(sent.word, sent.pos, sent.edit, **sent.signature(workbench)))
    return json_response({"action": workbench.project.history(key, limit=1)[0], "key": key})


@router.post("/review/undo")
def undo(workbench: Editable, sent: Undoing) -> Response:
    """Take back a step of the history."""
    return _done(workbench.run(lambda project: project.undo(sent.step, **sent.signature(workbench))))


@router.post("/senses/edit")
def edit_senses(workbench: Editable, sent: SenseEdit) -> Response:
    """Rename a sense to `label`, merge several, split `members` off, prune them, or drop a sense."""
    details = sent.model_dump(include={"pos", "label", "members", "revision"})
    return _done(
        workbench.project.edit_senses(sent.word, sent.action, sent.senses, **details, **sent.signature(workbench))
    )


@router.post("/senses/withdraw")
def withdraw(workbench: Editable, sent: Withdrawal) -> Response:
    """Take back one of the `decisions` that a word's page lists."""
    return _done(
        workbench.run(lambda project: project.withdraw_sense_decision(sent.decision, **sent.signature(workbench)))
    )


def _done(action: object) -> Response:
    return json_response({"action": action})
