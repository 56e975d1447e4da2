"""Spreading work over processes, once it has proved long enough to pay for starting them."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

SECONDS_ALONE = 1.0
PROCESSES = min((os.cpu_count() or 1) - 1, 8)


def in_order(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    jobs, spent = iter(jobs), 0.0
    for job in jobs:
        started = time.perf_counter()
        result = work(job)
        spent += time.perf_counter() - started
        yield result
        if spent > SECONDS_ALONE and PROCESSES > 1:
            break
    ahead = list(islice(jobs, 2 * PROCESSES))
    if len(ahead) < 2 * PROCESSES or not ahead:
        yield from map(work, ahead)
        return
    # Unlike multiprocessing, joblib does not run the user's own script again in each process.
    from joblib import Parallel, delayed

    yield from Parallel(PROCESSES, return_as="generator")(map(delayed(work), chain(ahead, jobs)))
