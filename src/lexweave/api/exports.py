"""Tables, accepted work and graphs in other programs' formats."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexweave.api import tables
from lexweave.api.base import ProjectBase
from lexweave.api.inventory import senses_table
from lexweave.errors import UsageError
from lexweave.export.graphs import GRAPHS, WordGraph, word_graph, write_graphml
from lexweave.export.report import Exported
from lexweave.export.tables import EXTENSIONS, check_extension, export_table, output_file
from lexweave.review import queue
from lexweave.review.desk import Desk
from lexweave.wordnet.records import Lexicon

if TYPE_CHECKING:
    import networkx as nx
    from scipy.sparse import csr_array

_ABOUT = "title", "license", "reviewers"
# Each format's options, and the extension that suits it.
FORMATS = {
    "wordnet": ((*_ABOUT, "id", "version", "email"), ".xml"),
    "skos": ((*_ABOUT, "base_uri"), ".ttl"),
    "solr": (("min_confidence",), ".txt"),
    "graphml": (("around", "min_weight"), ".graphml"),
}


class Exports(ProjectBase):
    def export(
        self,
        name: str,
        path: str | os.PathLike[str],
        *,
        base_uri: str | None = None,
        min_confidence: float | None = None,
        around: str | None = None,
        min_weight: float | None = None,
        reviewers: bool = False,
        id: str | None = None,
        title: str | None = None,
        version: str | None = None,
        license: str | None = None,
        email: str | None = None,
    ) -> Exported:
        """Write "wordnet" (WN-LMF), "skos", "solr", "graphml", "decisions" or a table; the file appears only whole.

        A table's extension picks `.jsonl`, `.tsv`, `.csv` or `.parquet`, and for a graph also `.graphml`.
        The other arguments are the options of `lexweave export`.
        """
        given = {"base_uri": base_uri, "min_confidence": min_confidence, "around": around, "min_weight": min_weight}
        given |= {"id": id, "title": title, "version": version, "license": license, "email": email}
        target, snapshot = Path(path), self.snapshot
        kind = "graphml" if name in GRAPHS and target.suffix.lower() == ".graphml" else name
        _check(
            kind, target, [option for option, value in given.items() if value is not None] + ["reviewers"] * reviewers
        )
        if kind not in FORMATS:
            table = self._decisions(reviewers) if name == "decisions" else tables.table(snapshot, name)
            export_table(table, target)
            return Exported({"rows": table.height})
        with output_file(target) as draft:
            if kind == "graphml":
                graph = self._graph(name if name in GRAPHS else GRAPHS[0], around, min_weight)
                write_graphml(graph, draft)
                return Exported({"nodes": graph.nodes.height, "edges": graph.edges.height})
            if kind == "solr":
                return self._solr(min_confidence, draft)
            state = Desk.of(snapshot).state()
            names = {key: change.author for key, change in state.ledger.changes.items()} if reviewers else {}
            base = state.growth.base.wordnet.lexicon
            lexicon = Lexicon(
                id or (f"{base.id}-ext" if base.id else "thesaurus"),
                version or "1.0",
                title or (f"Additions to {base.label}" if base.id else "Thesaurus"),
                base.language or snapshot.settings.lang,
                license or "",
                email=email or "",
            )
            if kind == "skos":
                from lexweave.export.skos import write_skos

                return write_skos(state.growth, lexicon, base_uri, names, draft)
            from lexweave.export.lmf import write_lmf

            return write_lmf(state.growth, lexicon, names, draft)

    def search_rules(self, min_confidence: float | None = None) -> pl.DataFrame:
        """The rules of the "solr" export, in its order: `word, other, kind, one_way, accepted, confidence`."""
        return self._rules(min_confidence)[0]

    def matrix(
        self, name: str = "links", *, around: str | None = None, min_weight: float | None = None
    ) -> "tuple[csr_array, pl.DataFrame]":
        """The graph "links", "similar" or "synonyms" as a SciPy matrix of weights, and the word of each row."""
        graph = self._graph(name, around, min_weight)
        return graph.matrix(), graph.nodes.rename({"label": "word"})

    def networkx(
        self, name: str = "links", *, around: str | None = None, min_weight: float | None = None
    ) -> "nx.Graph":
        """The same graph for NetworkX, with nodes such as "crane/NOUN"; `around` keeps one word's neighbourhood."""
        return self._graph(name, around, min_weight).networkx()

    def _graph(self, name: str, around: str | None, min_weight: float | None) -> WordGraph:
        if around is None:
            return word_graph(self.snapshot, name, None, min_weight)
        word = self.word(around)
        return word_graph(word.snapshot, name, word.entry.id, min_weight)

    def _decisions(self, reviewers: bool) -> pl.DataFrame:
        rows = queue.page(Desk.of(self.snapshot).state(), queue.Filter(status=queue.DECIDED), 0, None).rows
        return rows.drop("suggested_definition", *([] if reviewers else ["author", "note"]))

    def _rules(self, min_confidence: float | None) -> tuple[pl.DataFrame, list[str]]:
        from lexweave.export.rules import search_rules

        snapshot = self.snapshot
        return search_rules(Desk.of(snapshot).state(), senses_table(snapshot), min_confidence)

    def _solr(self, min_confidence: float | None, path: Path) -> Exported:
        from lexweave.export.solr import write_solr

        rules, left_out = self._rules(min_confidence)
        write_solr(rules, path)
        advice = "Accept synonyms with `lexweave review`, or let unreviewed ones in with --min-confidence 0.5."
        counts = {"rules": rules.height, "accepted": int(rules["accepted"].sum())}
        warnings = [] if rules.height else [f"There are no rules. {advice}"]
        if counts["accepted"] < rules.height:
            warnings.append("Read the unreviewed rules. To keep one out: lexweave review PROJECT pair A B --reject")
        return Exported(counts, warnings, left_out=left_out)


def _check(kind: str, path: Path, options: list[str]) -> None:
    if kind not in (choices := [*FORMATS, "decisions", *tables.TABLES]):
        raise UsageError(f"There is no table or format {kind!r}. Choose one of: {', '.join(choices)}.")
    allowed, extension = FORMATS.get(kind, (("reviewers",) if kind == "decisions" else (), None))
    if wrong := [option for option in options if option not in allowed]:
        fitting = " and ".join(name for name, (known, _) in FORMATS.items() if wrong[0] in known)
        raise UsageError(f"--{wrong[0].replace('_', '-')} is for {fitting}, not for {kind}. Leave it out.")
    if extension is None:
        if kind == "synonyms" and path.suffix.lower() == ".txt":
            raise UsageError("`synonyms` is a table. For a search engine's synonyms file, export `solr`.")
        check_extension(path)
    elif path.suffix.lower() in (*EXTENSIONS, ".gz", ".xz", ".zip", ".rdf"):
        raise UsageError(f"{kind} is not written as {path.suffix}. End the file's name in {extension}.")
