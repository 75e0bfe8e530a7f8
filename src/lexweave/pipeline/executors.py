"""Where a build's tasks run: on this machine's threads, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from lexweave.errors import MissingExtraError, ProjectError, UsageError
from lexweave.tasks import Workers


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    """Threads. BLAS stays on one thread in each, so that its sums have one order."""
    pool, wait = ThreadPoolExecutor(count, "lexweave"), True
    try:
        with threadpool_limits(1):
            yield Workers(pool, count)
    except KeyboardInterrupt:
        wait = False
        raise
    finally:
        pool.shutdown(wait, cancel_futures=True)


def _one_blas_thread() -> None:
    import scipy.linalg  # noqa: F401  (a library can be limited only once it is loaded)

    threadpool_limits(1)


@contextmanager
def cluster_workers(address: str, folder: str) -> Iterator[Workers]:
    """A running Dask cluster, whose workers see the project's `folder` at the same path."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise MissingExtraError("Building on a cluster", "dask") from error
    from os.path import isdir

    try:
        client = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"No Dask scheduler answers at {address} ({error}). Start one with: dask scheduler") from error
    with client, threadpool_limits(1):
        try:
            client.wait_for_workers(1, timeout=120)
        except TimeoutError as error:
            raise UsageError(f"The cluster has no workers. Start some with: dask worker {address}") from error
        if blind := [worker for worker, sees in client.run(isdir, folder).items() if not sees]:
            raise UsageError(f"The worker {blind[0]} cannot see {folder}. Put the project on shared storage.")
        client.register_worker_callbacks(_one_blas_thread)
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except KilledWorker as error:
            raise ProjectError(
                f"Workers died again and again on one task ({error.last_worker.address} last). Give them more memory, "
                "or pass a lower --memory, and run the build again: it resumes."
            ) from error
