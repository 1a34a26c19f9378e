#!/usr/bin/env python3
"""Checks a certificate with scikit-learn's readers, which share no code with Floor's.

    outside_readers.py CERTIFICATE TESTED TRAIN [ENCODER]

Each reader learns from all of TRAIN, and is scored on the rows of TESTED that the certificate keeps. The files are CSV,
TSV or JSON Lines, read by the certificate's column options, with options in a list or in one column each. Exits 1 if
the set is CERTIFIED and a reader's A* is above 0.56.

With ENCODER, a model for sentence-transformers, the readers are logistic regressions on its vectors, and the limit is 0.57.
"""

import csv
import hashlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import StandardScaler

LIMITS = {"words": 0.56, "vectors": 0.57}

Record = dict[str, Any]
Row = tuple[list[str], str]


def read_records(path: Path) -> list[Record]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in file if line.strip()]
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def to_row(record: Record, options: Record) -> Row:
    """A row's texts, and its class or the place of its right option."""
    if "rightKey" in options:
        return [record[options["rightKey"]], record[options["wrongKey"]]], "0"
    if "choicesKey" not in options:
        return ["\n".join(record[key] for key in options["textKey"])], str(record[options["labelKey"]])
    cells = [record[key] for key in options["choicesKey"]]
    answer = str(record[options["answerKey"]])
    place = int(answer) - options.get("answerBase", 0) if answer.isdigit() else ord(answer.upper()) - ord("A")
    return cells[0] if len(cells) == 1 else cells, str(place)


def item_labels(rows: list[Row]) -> np.ndarray:
    """Each text's class, or for an option whether it is right."""
    return np.array(
        [answer if len(texts) == 1 else str(int(place == int(answer))) for texts, answer in rows for place in range(len(texts))]
    )


def style(rows: list[Row]) -> np.ndarray:
    """Counts for each text, and the same less their mean in its row."""
    tests = (str.isupper, str.isdigit, str.isspace, ".!?".__contains__, ",;:".__contains__, "\n".__eq__)
    blocks = [np.array([[len(text), *(sum(map(test, text)) for test in tests)] for text in texts]) for texts, _ in rows]
    return np.vstack([np.hstack([block, block - block.mean(axis=0)]) for block in blocks])


def probabilities(train: list[Row], tested: list[Row]) -> dict[str, np.ndarray]:
    taught, asked = ([text for texts, _ in rows for text in texts] for rows in (train, tested))
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=3, sublinear_tf=True)
    counts = CountVectorizer(ngram_range=(1, 2), min_df=2)
    readers = {
        "logistic regression": (
            LogisticRegression(max_iter=200),
            sparse.hstack([words.fit_transform(taught), pieces.fit_transform(taught)]).tocsr(),
            sparse.hstack([words.transform(asked), pieces.transform(asked)]).tocsr(),
        ),
        "Naive Bayes": (MultinomialNB(), counts.fit_transform(taught), counts.transform(asked)),
        "boosted trees": (HistGradientBoostingClassifier(max_depth=3, random_state=0), style(train), style(tested)),
    }
    return {name: model.fit(x, item_labels(train)).predict_proba(new) for name, (model, x, new) in readers.items()}


def encode(encoder: str, rows: list[Row]) -> np.ndarray:
    """The texts' vectors. They take minutes to make, so they are kept for the next call."""
    texts = [text for texts, _ in rows for text in texts]
    key = hashlib.sha256(json.dumps([encoder, texts]).encode()).hexdigest()
    kept = Path(tempfile.gettempdir()) / f"floor-outside-{key}.npy"
    if not kept.exists():
        from sentence_transformers import SentenceTransformer

        prompt = "query: " if "/e5-" in encoder else None
        np.save(kept, SentenceTransformer(encoder, device="cpu").encode(texts, prompt=prompt, normalize_embeddings=True))
    return np.load(kept)


def vector_probabilities(encoder: str, train: list[Row], tested: list[Row]) -> dict[str, np.ndarray]:
    """From a strong penalty to a weak one, so that the strongest reader is among them."""
    scaler = StandardScaler()
    taught = scaler.fit_transform(encode(encoder, train))
    asked = scaler.transform(encode(encoder, tested))
    return {
        f"C={c}": LogisticRegression(C=c, max_iter=500).fit(taught, item_labels(train)).predict_proba(asked)
        for c in (0.001, 0.01, 1)
    }


def a_star(scores: np.ndarray, rows: list[Row], kept: list[int]) -> float:
    """For classes, the mean AUROC of each against the rest. For options, the share of wrong ones below the right one."""
    if len(rows[0][0]) == 1:
        labels = item_labels(rows)
        share = np.mean([roc_auc_score(labels[kept] == name, scores[kept, at]) for at, name in enumerate(np.unique(labels))])
    else:
        by_row = np.split(scores[:, 1], np.cumsum([len(texts) for texts, _ in rows])[:-1])
        gaps = [np.delete(by_row[row][int(rows[row][1])] - by_row[row], int(rows[row][1])) for row in kept]
        share = (1 + np.sign(np.concatenate(gaps)).mean()) / 2
    return float(max(share, 1 - share))


def main(certificate_path: Path, tested_path: Path, train_path: Path, encoder: str | None) -> int:
    certificate = json.loads(certificate_path.read_text(encoding="utf-8"))
    tested, train = ([to_row(record, certificate["options"]) for record in read_records(path)] for path in (tested_path, train_path))
    readers = vector_probabilities(encoder, train, tested) if encoder else probabilities(train, tested)
    limit = LIMITS["vectors" if encoder else "words"]
    figures = {
        name: (a_star(scores, tested, list(range(len(tested)))), a_star(scores, tested, certificate["split"]["rows"]))
        for name, scores in readers.items()
    }
    listed = ", ".join(f"{name} {before:.3f} → {after:.3f}" for name, (before, after) in figures.items())
    print(f"{certificate['name']}: {certificate['status']}, bound {certificate['bound']:.3f}; {listed}")
    return int(certificate["status"] == "CERTIFIED" and any(after > limit for _, after in figures.values()))


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    sys.exit(main(*map(Path, sys.argv[1:4]), sys.argv[4] if len(sys.argv) == 5 else None))
