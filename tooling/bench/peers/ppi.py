"""ppi-python's coverage and width on the trials that `simulate labels` wrote, as that prints them: ppi.py FILE."""

import json
import sys
from itertools import groupby
from pathlib import Path

import numpy as np
from ppi_py import ppi_mean_ci
from scipy import stats

for name, trials in groupby(json.loads(Path(sys.argv[1]).read_text()), lambda trial: trial["name"]):
    figures = []
    for trial in trials:
        labels, judged = np.array(trial["labels"], float), np.array(trial["values"], float)
        size = len(labels)
        low, high = (end.item() for end in ppi_mean_ci(labels, judged[:size], judged[size:], alpha=0.05))
        if name.startswith("passes"):
            alone = stats.binomtest(int(labels.sum()), size).proportion_ci(method="wilson")
        else:
            alone = stats.ttest_1samp(labels, 0).confidence_interval()
        figures.append((low <= trial["truth"] <= high, high - low, alone.high - alone.low))
    covers, width, plain = np.nanmean(figures, axis=0)
    print(f"| {name} | {covers:.1%}, {width / plain:.2f} |")
