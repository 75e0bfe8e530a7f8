"""The word graphs as GraphML, as SciPy matrices and as NetworkX graphs."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexweave.errors import UsageError
from lexweave.extraction.lookup import words_by_id
from lexweave.similarity.lookup import as_synonyms, ranked, similar_rows
from lexweave.store.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx as nx
    from scipy.sparse import csr_array

GRAPHS = "links", "similar", "synonyms"
_NEAREST = 10


@dataclass(frozen=True)
class WordGraph:
    nodes: pl.DataFrame  # `label` (the word), `pos`, `frequency`; a row's position is its number
    edges: pl.DataFrame  # `source` and `target` (numbers), `weight`, and perhaps more; undirected ones stand once
    directed: bool

    def matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        back = [] if self.directed else [self.edges.with_columns(source="target", target="source")]
        edges = pl.concat([self.edges, *back])
        source, target, weight = (edges[name].to_numpy() for name in ("source", "target", "weight"))
        return csr_array((weight, (source, target)), shape=(self.nodes.height, self.nodes.height))

    def networkx(self) -> "nx.Graph":
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        names = self.nodes.select(pl.concat_str("label", "pos", separator="/")).to_series()
        graph.add_nodes_from(zip(names, self.nodes.to_dicts(), strict=True))
        ends = (names.gather(self.edges[end]) for end in ("source", "target"))
        graph.add_edges_from(zip(*ends, self.edges.drop("source", "target").to_dicts(), strict=True))
        return graph


def word_graph(snapshot: Snapshot, name: str, around: int | None, min_weight: float | None) -> WordGraph:
    """With `around`, only that word, its neighbours and the edges among them."""
    if name not in GRAPHS:
        raise UsageError(f"There is no graph {name!r}. Choose one of: {', '.join(GRAPHS)}.")

    def edges_of(ids: list[int] | None) -> pl.DataFrame:
        if name == "links":
            rows = snapshot.table("links/links") if ids is None else snapshot.rows("links/links", ids)
            rows = rows.select("id", "other", pl.col("weight").cast(pl.Float64), "count")
        elif name == "similar":
            rows = ranked(similar_rows(snapshot, ids)).filter(pl.col("rank") <= _NEAREST)
            rows = rows.select("id", "other", weight="score", relation="relation")
        else:
            rows = as_synonyms(similar_rows(snapshot, ids)).filter("confident").select("id", "other", weight="score")
        return rows if min_weight is None else rows.filter(pl.col("weight") >= min_weight)

    chosen = None if around is None else [around, *edges_of([around])["other"]]
    edges = edges_of(chosen)
    if chosen is not None:
        edges = edges.filter(pl.col("other").is_in(chosen))
    if name == "links":
        edges = edges.filter(pl.col("id") < pl.col("other"))
    ids = pl.Series(chosen) if chosen else pl.concat([edges["id"].cast(pl.Int64), edges["other"].cast(pl.Int64)])
    ids = ids.unique().sort()
    nodes = words_by_id(snapshot, ids).select(label="word", pos=pl.col("pos").cast(pl.String), frequency="frequency")
    source, target = (ids.search_sorted(edges[end].cast(pl.Int64)) for end in ("id", "other"))
    edges = edges.select(source.alias("source"), target.alias("target"), pl.exclude("id", "other"))
    return WordGraph(nodes, edges.sort("source", "target"), directed=name != "links")


def write_graphml(graph: WordGraph, path: Path) -> None:
    """Lines are made by Polars, since a graph may have millions of edges."""
    attributes = {"node": graph.nodes.schema, "edge": graph.edges.drop("source", "target").schema}
    keys = "".join(
        f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{_type(kind)}"/>\n'
        for owner, schema in attributes.items()
        for name, kind in schema.items()
    )
    nodes = pl.format('<node id="n{}">{}</node>', pl.int_range(pl.len()), _data(attributes["node"]))
    edges = pl.format('<edge source="n{}" target="n{}">{}</edge>', "source", "target", _data(attributes["edge"]))
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        file.write(f'{keys}<graph edgedefault="{"directed" if graph.directed else "undirected"}">\n'.encode())
        for lines in graph.nodes.select(nodes), graph.edges.select(edges):
            file.flush()
            lines.write_csv(file, include_header=False, quote_style="never")
        file.write(b"</graph>\n</graphml>\n")


def _type(kind: pl.DataType) -> str:
    return "double" if kind.is_float() else "long" if kind.is_integer() else "string"


def _data(schema: pl.Schema) -> pl.Expr:
    def text(name: str) -> pl.Expr:
        plain = pl.col(name).cast(pl.String).str.replace_all(r"[\x00-\x1f\x{fffe}\x{ffff}]", " ")
        return plain.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

    return pl.concat_str(pl.format(f'<data key="{name}">{{}}</data>', text(name)) for name in schema)
