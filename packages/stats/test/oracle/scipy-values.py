"""Prints scipy-values.json, the outside figures that this package's tests compare with."""

import json

import numpy as np
import scipy
from scipy import stats

rng = np.random.default_rng(1)
xs = rng.normal(size=12).round(1)
ys = (xs + rng.normal(size=12)).round(0)
labels = (ys > 0).astype(int)
p_values = [0.01, 0.04, 0.03, 0.005, 0.04, 0.6, 1.0, 0.0001]


def wilson(successes, trials, confidence):
    return [successes, trials, confidence, *stats.binomtest(successes, trials).proportion_ci(confidence, "wilson")]


print(json.dumps({
    "scipy": scipy.__version__,
    "xs": xs.tolist(),
    "ys": ys.tolist(),
    "labels": labels.tolist(),
    "mean": xs.mean(),
    "variance": xs.var(ddof=1),
    "median": np.median(xs),
    "quantiles": [[q, np.quantile(xs, q)] for q in (0, 0.025, 0.3, 0.975, 1)],
    "pearson": stats.pearsonr(xs, ys).statistic,
    "spearman": stats.spearmanr(xs, ys).statistic,
    "ranks": stats.rankdata(ys).tolist(),
    "auroc": stats.mannwhitneyu(xs[labels == 1], xs[labels == 0]).statistic / (labels.sum() * (1 - labels).sum()),
    "normalCdf": [[z, stats.norm.cdf(z)] for z in (-37, -8, -3, -2.999, -1, 0, 0.5, 1.96, 3, 6)],
    "normalQuantile": [[p, stats.norm.ppf(p)] for p in (1e-300, 1e-10, 0.001, 0.025, 0.4, 0.975, 0.999999)],
    "binomial": [
        [k, n, p, stats.binom.pmf(k, n, p)]
        for k, n, p in ((3, 10, 0.25), (0, 5, 0), (5, 5, 1), (0, 0, 0.5), (0, 40, 0.9), (49_500, 100_000, 0.5))
    ],
    "signTest": [
        [a, b, stats.binomtest(a, a + b).pvalue] for a, b in ((6, 0), (9, 6), (5, 4), (2, 4), (20, 80), (5200, 4800))
    ],
    "wilson": [wilson(*case) for case in ((1, 20, 0.95), (20, 20, 0.95), (0, 7, 0.95), (413, 1000, 0.99), (1, 1, 0.8))],
    "pValues": p_values,
    "benjaminiHochberg": stats.false_discovery_control(p_values).tolist(),
}))
