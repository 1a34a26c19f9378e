"""The lift in a run log of one floor and one candidate, by scipy.stats.bootstrap."""

import json
import sys
import time

import numpy as np
from scipy import stats

scores = {}
with open(sys.argv[1]) as log:
    for row in map(json.loads, log):
        scores.setdefault(row["solver"], []).append(row["score"])
differences = np.array(scores["model"], float) - np.array(scores["floor:noop"], float)


def timed(batch):
    started = time.perf_counter()
    result = stats.bootstrap(
        (differences,), np.mean, n_resamples=10_000, batch=batch, vectorized=True, method="percentile", random_state=np.random.default_rng(7)
    )
    low, high = result.confidence_interval
    return {"seconds": time.perf_counter() - started, "low": low, "high": high}


# Batches that fit the cache are faster than one of 800 MB, so SciPy gets the best of several.
print(json.dumps(min(map(timed, [20, 200, 2000]), key=lambda run: run["seconds"])))
