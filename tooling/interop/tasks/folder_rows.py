"""Makes folders whose files are named at random, and prints the test rows that `datasets` finds in each folder."""

import json
import random
import sys
from pathlib import Path

import datasets

FOLDERS = ["", "", "", "data/", "test/", "test_r1/", "my-eval/", "train/", "dev/", "a/"]
STEMS = ["test", "test_hard", "a_test", "eval-2", "train", "dev", "valid_x", "notes", "test-00000-of-00001", "contest"]
PATTERNS = ["*", "**", "test*", "**/*test*", "[!t]*", "*/*", "test?hard.*", "[a-e]*", "**/test.*"]


def make(folder: Path, draw: random.Random) -> None:
    for name in {draw.choice(FOLDERS) + draw.choice(STEMS) for _ in range(draw.randrange(2, 6))}:
        is_csv = draw.random() < 0.15
        path = folder / f"{name}.{'csv' if is_csv else 'jsonl'}"
        path.parent.mkdir(parents=True, exist_ok=True)
        row = {"task_id": f"id {name}", "input": "q", "target": "a"}
        path.write_text(f"{','.join(row)}\n{','.join(row.values())}\n" if is_csv else json.dumps(row) + "\n")
    if draw.random() < 0.3:
        config = {"config_name": "default", "data_files": [{"split": "test", "path": draw.choice(PATTERNS)}]}
        (folder / "README.md").write_text(f"---\nconfigs: {json.dumps([config])}\n---\n")


def ids_in(folder: Path) -> list[str] | None:
    try:
        return list(datasets.load_dataset(str(folder))["test"]["task_id"])
    except (KeyError, ValueError, FileNotFoundError, datasets.exceptions.DatasetsError):
        return None


if __name__ == "__main__":
    made = [Path(f"made-{seed}").resolve() for seed in range(150)]
    for seed, place in enumerate(made):
        make(place, random.Random(seed))
    print(json.dumps({str(each): ids_in(each) for each in [*Path(sys.argv[1]).iterdir(), *made]}))
