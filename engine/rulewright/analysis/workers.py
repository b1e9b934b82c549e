"""Hands work to an executor, a little at a time."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WAITING = 512  # keeps a large cluster busy, and memory the same however much work there is


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int) -> Iterator[Executor | None]:
    """Gives a pool of workers, or None for one job, which is done in this process. Workers leave Ctrl-C to this one."""
    if jobs == 1:
        yield None
        return
    # This imports `multiprocessing`, which would slow the start of every count.
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def results(work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None) -> Iterator[R]:
    """Yields the tasks' results as they are done.

    A task is taken as late as may be, so it can depend on the results so far.
    """
    if executor is None:
        yield from map(work, tasks)
        return
    done: SimpleQueue[Future[R]] = SimpleQueue()
    waiting: set[Future[R]] = set()
    room = 2 * cores()

    def take() -> R:
        future = done.get()
        waiting.remove(future)
        return future.result()

    try:
        for task in tasks:
            future = executor.submit(work, task)
            waiting.add(future)
            future.add_done_callback(done.put)
            if len(waiting) >= room:
                yield take()
                # An executor does not tell its size, so the queue grows until it would fill any.
                room = min(room + 1, _MOST_WAITING)
        while waiting:
            yield take()
    finally:
        for future in waiting:
            future.cancel()
