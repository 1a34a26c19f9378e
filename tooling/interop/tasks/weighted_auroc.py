"""Prints scikit-learn's mean AUROC of each class against the rest: weighted_auroc.py TEST SCORES [WEIGHTS]."""

import sys

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

labels = pd.read_json(sys.argv[1], lines=True)["label"]
scores = np.array(pd.read_json(sys.argv[2], lines=True).sort_values("id")["scores"].tolist())
weights = pd.read_csv(sys.argv[3]).sort_values("task_id")["weight"] if sys.argv[3:] else None
print(roc_auc_score(pd.get_dummies(labels), scores, sample_weight=weights))
