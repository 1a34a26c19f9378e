"""Embeds a JSON list of texts with sentence-transformers, and prints the seconds taken, loading included."""

import json
import os
import sys
import time

import torch
from sentence_transformers import SentenceTransformer

texts_path, vectors_path, *named = sys.argv[1:]
with open(texts_path, encoding="utf-8") as file:
    texts: list[str] = json.load(file)

name = named[0] if named else "sentence-transformers/all-MiniLM-L6-v2"
torch.set_num_threads(os.cpu_count() or 1)
SentenceTransformer(name, device="cpu")  # Downloads it, which is not timed.
started = time.perf_counter()
vectors = SentenceTransformer(name, device="cpu", local_files_only=True).encode(texts, normalize_embeddings=True)
print(time.perf_counter() - started)
vectors.astype("<f4").tofile(vectors_path)
