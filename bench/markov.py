"""Our Markov clustering beside `mcl`, on a project's list graph cut at G² 7 and 14 and on the latter's link graph.

    python bench/markov.py PROJECT [--threads 1] [--keep FOLDER]

`mcl` reads its own matrix format and runs with `-overlap keep`. It takes minutes, so with --keep its result and times
are stored, and used again for the same graph and threads. Adjusted Rand is over the nodes that both put in one cluster
only. Our peak memory is that of this whole process.
"""

import argparse
import hashlib
import json
import resource
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

import lexweave
from lexweave.graph.arrays import entry_rows, indicator
from lexweave.graph.linkgraph import link_graph
from lexweave.graph.markov import markov_clusters
from lexweave.senses.classic.clustering import cut_graph


def linked_part(graph: csr_array) -> csr_array:
    linked = np.flatnonzero(np.diff(graph.indptr))
    return graph[linked][:, linked].sorted_indices()


def write_matrix(graph: csr_array, path: Path) -> None:
    size = graph.shape[0]
    entries = [f"{column}:{weight:.7g}" for column, weight in zip(graph.indices, graph.data, strict=True)]
    rows = (f"{row} {' '.join(entries[graph.indptr[row] : graph.indptr[row + 1]])} $\n" for row in range(size))
    header = f"(mclheader\nmcltype matrix\ndimensions {size}x{size}\n)\n(mclmatrix\nbegin\n"
    path.write_text(header + "".join(rows) + ")\n", encoding="ascii")


def read_clusters(path: Path, size: int) -> csr_array:
    body = path.read_text(encoding="ascii").partition("begin")[2]
    clusters = [np.array(row.split()[1:], np.int64) for row in body.split("$")[:-1]]
    rows = np.repeat(np.arange(len(clusters)), [len(cluster) for cluster in clusters])
    return indicator(rows, np.concatenate(clusters), (len(clusters), size))


def run_mcl(graph: csr_array, threads: int, folder: Path) -> tuple[csr_array, float, float]:
    """Its clusters, wall seconds and CPU seconds."""
    name = hashlib.sha256(graph.indices.astype(np.int32).tobytes() + graph.data.tobytes()).hexdigest()[:16]
    matrix, output, times = (folder / f"{name}-{threads}.{kind}" for kind in ("mci", "clusters", "json"))
    if not times.is_file():
        write_matrix(graph, matrix)
        command = ["mcl", matrix, "-I", "2", "-overlap", "keep", "-te", str(threads), "-o", output]
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        spent = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        times.write_text(json.dumps([time.perf_counter() - start, spent]), encoding="ascii")
    return read_clusters(output, graph.shape[0]), *json.loads(times.read_bytes())


def agreement(ours: csr_array, theirs: csr_array) -> tuple[float, float]:
    """Adjusted Rand, and the share of the nodes that it is taken over."""
    single = (ours.sum(axis=0) == 1) & (theirs.sum(axis=0) == 1)
    labels = [np.bincount(side.indices, entry_rows(side), side.shape[1])[single] for side in (ours, theirs)]
    return adjusted_rand_score(*labels), single.mean()


def graphs_of(project: Path) -> dict[str, csr_array]:
    snapshot = lexweave.open(project).snapshot
    graphs = {f"words, G² over {cut}": linked_part(cut_graph(snapshot, cut)) for cut in (14, 7)}
    return graphs | {"links, G² over 14": linked_part(link_graph(graphs["words, G² over 14"]).graph)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the results of mcl")
    arguments = parser.parse_args()
    markov_clusters(csr_array([[0.0, 1.0], [1.0, 0.0]]))  # loads the kernels
    print("| graph | links | mcl, s (CPU) | ours, s (CPU) | times as fast (CPU) | adjusted Rand | of nodes | peak GB |")
    print("| --- " * 8 + "|")
    with TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, graph in graphs_of(arguments.project).items():
            theirs, their_wall, their_cpu = run_mcl(graph, arguments.threads, folder)
            wall, cpu = time.perf_counter(), time.process_time()
            ours = markov_clusters(graph, threads=arguments.threads)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            rand, share = agreement(ours, theirs)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts in kilobytes
            print(
                f"| {name} | {graph.nnz // 2:,} | {their_wall:.1f} ({their_cpu:.1f}) | {wall:.1f} ({cpu:.1f}) "
                f"| {their_wall / wall:.1f} ({their_cpu / cpu:.1f}) | {rand:.3f} | {share:.1%} | {peak:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
