"""The stratified two-level bootstrap in vectorised NumPy: judge_bootstrap.py SCORES.json RESAMPLES."""

import json
import sys
import time

import numpy as np

# Resamples per pass. Small batches stay in the cache, and are faster than one large array.
BATCH = 20


def bootstrap(strata, resamples):
    rng = np.random.default_rng(11)
    sums = np.zeros((3, resamples))
    for score, reference in strata:
        items, runs = score.shape
        columns = [(score - 1).ravel(), (reference - 1).ravel(), (np.sign(score - reference).ravel() + 1) / 2]
        for start in range(0, resamples, BATCH):
            size = min(BATCH, resamples - start)
            cells = rng.integers(0, runs, (size, runs, items), dtype=np.int32)
            cells += rng.integers(0, items, (size, 1, items), dtype=np.int32) * runs
            cells = cells.reshape(size, -1).astype(np.intp)
            for total, column in zip(sums, columns):
                total[start : start + size] += column.take(cells).sum(axis=1)
    count = sum(score.size for score, _ in strata)
    metrics = [sums[0] / sums[1], (sums[0] + count) / (sums[1] + count), sums[2] / count]
    return np.percentile(metrics, [2.5, 97.5], axis=1).T


with open(sys.argv[1], encoding="utf-8") as file:
    data = [(np.array(s["score"], float), np.array(s["reference"], float)) for s in json.load(file)]
started = time.process_time()
intervals = bootstrap(data, int(sys.argv[2]))
print(json.dumps({"seconds": time.process_time() - started, "floorAdjusted": intervals[0].tolist()}))
