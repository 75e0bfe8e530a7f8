"""The notation of tag patterns, and its compiler.

A pattern is a regular expression over the words of one sentence:

    NOUN  ANY  EDGE  INFLECTED   a tag, any word, a sentence's start or end, a form that is not its lemma
    and  "("  *ing               a form or lemma in any case, the same in quotes, an ending
    VERB&~*ing                   both, and not
    $np  ( a | b )  ?  *  +      a named phrase, choice, and greedy repetition
    !ADP                         the next word outwards from the anchor must not be this
    @such                        the anchor, from which matching runs both ways; default: the first item
    a:$np                        mark the phrase's ^head, or its every word if it names none
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from lexweave.corpus.tags import TAGS
from lexweave.errors import InputError

LABELS = "abp"
CLASSES = (*TAGS, "ANY", "EDGE", "INFLECTED")
TEST, PEEK, SPLIT, JUMP, TURN, DONE = range(6)
_PIECE = re.compile(r""""[^"]+"|'[^']+'|[abp]:|[$*]?\w[\w-]*|\S""")
_MAX_DEPTH = 40


class Node(NamedTuple):
    """A piece of a parsed pattern."""

    kind: str  # class, text, ending, not, all, any (tests of one word); sequence, choice, ?, *, peek, head, label
    parts: tuple["Node", ...] = ()
    value: str = ""

    @property
    def is_test(self) -> bool:
        return self.kind in ("class", "text", "ending", "not", "all", "any")

    def walk(self) -> list["Node"]:
        return [self, *(node for part in self.parts for node in part.walk())]


@dataclass(frozen=True)
class Program:
    """Instructions of (operation, argument, argument) for the matching kernel, and the tests that they name."""

    code: list[list[int]]
    tests: list[Node]

    @cached_property
    def leaves(self) -> set[Node]:
        return {node for test in self.tests for node in test.walk() if not node.parts}


class _Parser:
    def __init__(self, text: str, phrases: Mapping[str, str], depth: int = 0) -> None:
        self.text, self.phrases, self.depth = text, phrases, depth
        self.pieces = _PIECE.findall(text)[::-1]
        self.anchor: Node | None = None

    def error(self, cause: str) -> InputError:
        return InputError(f"The pattern {self.text.strip()!r} {cause}. docs/languages.md explains the notation.")

    def take(self, *wanted: str) -> str | None:
        return str(self.pieces.pop()) if self.pieces and self.pieces[-1] in wanted else None

    def whole(self) -> Node:
        node = self.choice()
        if self.pieces:
            raise self.error("closes a bracket that it did not open")
        return node

    def choice(self) -> Node:
        options = [self.sequence()]
        while self.take("|"):
            options.append(self.sequence())
        if len(options) == 1:
            return options[0]
        return Node("any" if all(option.is_test for option in options) else "choice", tuple(options))

    def sequence(self) -> Node:
        items = [self.item()]
        while self.pieces and self.pieces[-1] not in ("|", ")"):
            items.append(self.item())
        return items[0] if len(items) == 1 else Node("sequence", tuple(items))

    def item(self) -> Node:
        anchored, mark = self.take("@"), self.take("!", "^", *(f"{label}:" for label in LABELS))
        node = self.atom()
        while self.take("&"):
            node = Node("all", (self.test(node), self.test(self.atom())))
        if mark == "!":
            node = Node("peek", (self.test(node),))
        elif mark:
            node = Node("head" if mark == "^" else "label", (node,), mark[0])
        if repeat := self.take("?", "*", "+"):
            node = Node("sequence", (node, Node("*", (node,)))) if repeat == "+" else Node(repeat, (node,))
        if anchored:
            self.anchor = node
        return node

    def test(self, node: Node) -> Node:
        if not node.is_test:
            raise self.error("uses &, ~ or ! on more than one word")
        return node

    def atom(self) -> Node:
        if not self.pieces or self.depth > _MAX_DEPTH:
            raise self.error("is nested too deeply, or names itself" if self.pieces else "ends too early")
        piece = self.pieces.pop()
        if piece == "~":
            return Node("not", (self.test(self.atom()),))
        if piece == "(":
            self.depth += 1
            node = self.choice()
            self.depth -= 1
            if not self.take(")"):
                raise self.error("does not close a bracket")
            return node
        if piece[0] == "$" and piece[1:] in self.phrases:
            return _Parser(self.phrases[piece[1:]], self.phrases, self.depth + 1).whole()
        if piece in CLASSES:
            return Node("class", value=piece)
        if len(piece) > 1 and piece[0] in "\"'*":
            return Node("ending", value=piece[1:]) if piece[0] == "*" else Node("text", value=piece[1:-1].lower())
        if piece[0].isalnum() and piece == piece.lower():
            return Node("text", value=piece)
        raise self.error(f"has {piece!r}, which is no tag, lower-case word or named phrase")


def parse_test(text: str, phrases: Mapping[str, str]) -> Node:
    """A pattern that stands for exactly one word."""
    parser = _Parser(text, phrases)
    node = parser.whole()
    if not node.is_test:
        raise parser.error("must stand for a single word")
    return node


def compile_pattern(text: str, phrases: Mapping[str, str]) -> Program:
    """Code that matches from the anchor to the right, turns, and matches what is left of it backwards."""
    return _compile(text, tuple(phrases.items()))


@lru_cache(maxsize=512)
def _compile(text: str, phrases: tuple[tuple[str, str], ...]) -> Program:
    parser = _Parser(text, dict(phrases))
    node = parser.whole()
    items = node.parts if node.kind == "sequence" and node is not parser.anchor else (node,)
    anchors = [at for at, item in enumerate(items) if item is parser.anchor] if parser.anchor else [0]
    program = Program([], [])
    if anchors:
        _emit(program, Node("sequence", items[anchors[0] :]), 1)
        program.code.append([TURN, 0, 0])
        _emit(program, Node("sequence", items[: anchors[0]]), -1)
        program.code.append([DONE, 0, 0])
    if not anchors or program.code[0][0] != TEST:
        raise parser.error("needs an @anchor outside brackets that is one word and not optional")
    return program


def _emit(program: Program, node: Node, step: int, label: int = -1, head_label: int = -1) -> None:
    code = program.code

    def inner(part: Node) -> None:
        _emit(program, part, step, label, head_label)

    if node.is_test or node.kind == "peek":
        program.tests.append(node if node.is_test else node.parts[0])
        code.append([TEST if node.is_test else PEEK, len(program.tests) - 1, label])
    elif node.kind == "sequence":
        # Leftwards, the word after a phrase has been matched already, so its closing ! has nothing to test.
        closing = step < 0 and len(node.parts) > 1 and node.parts[-1].kind == "peek"
        for part in node.parts[::step][closing:]:
            inner(part)
    elif node.kind == "label":
        mark = LABELS.index(node.value)
        _emit(program, node.parts[0], step, -1 if any(n.kind == "head" for n in node.walk()) else mark, mark)
    elif node.kind == "head":
        _emit(program, node.parts[0], step, head_label)
    else:
        start = len(code)
        code.append([SPLIT, 0, 0])
        inner(node.parts[0])
        jump = [JUMP, start, 0]
        if node.kind != "?":
            code.append(jump)
        code[start][1] = len(code)
        if node.kind == "choice":
            inner(node.parts[1] if len(node.parts) == 2 else Node("choice", node.parts[1:]))
            jump[1] = len(code)
