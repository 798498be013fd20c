"""Working through a list, with progress on standard error."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lanewise.process import Error, progress

Item = TypeVar("Item")
Result = TypeVar("Result")

PROGRESS_INTERVAL_S = 5


def for_each(
    activity: str, items: Mapping[str, Item], work: Callable[[Item], Result], jobs: int = 1
) -> dict[str, Result]:
    """Apply `work` to named items. The first failure stops the rest and names its item."""
    results: dict[str, Result] = {}
    if items:
        progress(f"{activity} (0/{len(items)})")
    reported = time.monotonic()
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {name: pool.submit(work, item) for name, item in items.items()}
        for name, future in futures.items():
            try:
                results[name] = future.result()
            except Error as error:
                raise Error(f"{activity}: {name}: {error}") from error
            if time.monotonic() - reported >= PROGRESS_INTERVAL_S:
                progress(f"{activity} ({len(results)}/{len(items)})")
                reported = time.monotonic()
    finally:
        pool.shutdown(cancel_futures=True)
    return results
