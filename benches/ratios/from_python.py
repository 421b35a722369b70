"""Times one job of the Python package, for the benchmark's section `python`.

It prints the seconds, a number to compare with the baseline's, and the peak memory in bytes.
"""

import resource
import signal
import sys
import threading
import time
from collections.abc import Callable

import fibnim
import numpy as np

#: Each of these would take minutes or more.
LONG_JOBS: list[Callable[[], object]] = [
    lambda: fibnim.verify(max=10**15),
    lambda: fibnim.verify(max=10**9, rule=lambda t: 2 * t),
    lambda: fibnim.least_takes(10**9, rule="2t + n % 3"),
    lambda: fibnim.table("heaps", max=10**8),
    lambda: fibnim.grundy.prove(upto=7),
    lambda: fibnim.game.verify("grundys-game", max=10**7),
]


def slowest_interrupt() -> float:
    """Press Ctrl-C a second into each long job, and return the longest wait for its exception."""
    waits = []
    for job in LONG_JOBS:
        threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
        pressed = time.perf_counter() + 1
        try:
            job()
        except KeyboardInterrupt:
            waits.append(time.perf_counter() - pressed)
    assert len(waits) == len(LONG_JOBS)
    return max(waits)


def main(job: str, size: int, threads: int) -> None:
    started = time.perf_counter()
    if job == "verify":
        total = fibnim.verify(max=size, threads=threads).sum_least_take
        seconds = time.perf_counter() - started
    elif job == "least_takes":
        takes = fibnim.least_takes(size, threads=threads)
        seconds, total = time.perf_counter() - started, int(np.sum(takes))
    else:
        seconds, total = slowest_interrupt(), len(LONG_JOBS)
    unit = 1 if sys.platform == "darwin" else 1024
    print(seconds, total, unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
