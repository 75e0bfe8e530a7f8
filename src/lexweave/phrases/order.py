"""Which of two listed words comes first, and the hierarchies that such orders form (Dorow 2006, 7.2)."""

from collections.abc import Sequence

import polars as pl

from lexweave.store.snapshot import Snapshot

CRITICAL = 6.63  # χ² with one degree of freedom, at 1%


def chi_square(forward: pl.Expr, backward: pl.Expr) -> pl.Expr:
    """(n₁ − n₂)² / (n₁ + n₂), the test of reversibility. Like the thesis's tables, it has no Yates correction.

    >>> round(pl.select(chi_square(pl.lit(10), pl.lit(2))).item(), 2)
    5.33
    """
    return (forward - backward).cast(pl.Float64) ** 2 / (forward + backward).clip(1)


def directed_pairs(snapshot: Snapshot, chosen: pl.Expr) -> pl.DataFrame:
    """Listed pairs in their commoner order, the surest first: `id`, `other` and what `tested` gives.

    `chosen` is a condition on `id` and `other`, in either order.
    """
    pairs = snapshot.table("links/pairs", lambda rows: rows.filter(chosen))
    forward, backward = pl.col("first"), pl.col("count") - pl.col("first")
    kept = forward >= backward
    pairs = pairs.select(
        id=pl.when(kept).then("id").otherwise("other"),
        other=pl.when(kept).then("other").otherwise("id"),
        forward=pl.max_horizontal(forward, backward),
        backward=pl.min_horizontal(forward, backward),
    )
    return tested(pairs).sort("chi_square", "id", "other", descending=[True, False, False])


def tested(pairs: pl.DataFrame) -> pl.DataFrame:
    """Counts `forward` and `backward`, with their `chi_square` and whether it is `significant`."""
    statistic = chi_square(pl.col("forward"), pl.col("backward"))
    return pairs.with_columns(chi_square=statistic.round(2), significant=statistic > CRITICAL)


def among(ids: Sequence[int]) -> pl.Expr:
    return pl.col("id").is_in(ids) & pl.col("other").is_in(ids)


def touching(ids: Sequence[int]) -> pl.Expr:
    return pl.col("id").is_in(ids) | pl.col("other").is_in(ids)


def hierarchy(words: Sequence[str], links: Sequence[tuple[str, str]]) -> tuple[list[list[str]], list[str]]:
    """Levels of words, and the role of each link. Give the links from the surest down.

    A link that contradicts surer ones is a "cycle" and sets no level. One that follows from the others is "implied".

    >>> hierarchy("abc", [("a", "b"), ("b", "c"), ("c", "a")])
    ([['a'], ['b'], ['c']], ['step', 'step', 'cycle'])
    """
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_nodes_from(words)
    for word, other in links:
        if not nx.has_path(graph, other, word):
            graph.add_edge(word, other)
    steps = nx.transitive_reduction(graph)
    roles = ["step" if steps.has_edge(*link) else "implied" if graph.has_edge(*link) else "cycle" for link in links]
    return [sorted(level) for level in nx.topological_generations(graph)], roles
