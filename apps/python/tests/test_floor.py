"""These run against the installed wheel: see `check`."""

import base64
import csv
import hashlib
import inspect
import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import floor_eval as floor

ROOT = Path(__file__).parents[3]
QUIZ = ROOT / "examples/certify/quiz.csv"
LOG = ROOT / "examples/lift/support-agent.runs.jsonl"
LEAKY = [{"text": f"{'never' if i % 2 else 'a'} w{i * 37}", "label": i % 2} for i in range(80)]


def cli(*words):
    command = ["node", ROOT / "apps/cli/dist/floor.js", *words, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def pick(result, *keys):
    return [result[key] for key in keys]


def test_audits_a_frame_with_the_figures_of_the_cli():
    result = floor.audit(pd.read_csv(QUIZ), seed=7, shuffled=True)
    keys = ("verdict", "n", "probes", "blind", "cues")
    assert pick(result, *keys) == pick(cli("audit", QUIZ, "--seed", "7", "--shuffled"), *keys)
    assert not result
    assert "LEAKS" in str(result)
    assert "&lt;title&gt;LEAKS" in result._repr_html_()


def test_compares_two_frames_with_the_figures_of_the_cli():
    log = pd.read_json(LOG, lines=True).set_index("task_id")
    frames = [rows for _, rows in log.groupby("solver", sort=False)]
    result = floor.compare(*frames, baseline="agent-small", candidate="agent-large")
    expected = cli("compare", LOG, "--baseline", "agent-small", "--candidate", "agent-large")
    assert pick(result, "verdict", "pooled") == pick(expected, "verdict", "pooled")
    assert result["verdict"] == "BETTER"
    assert result.good


def test_takes_paths_lists_of_dicts_and_a_scale_as_a_pair():
    answers = ROOT / "examples/drift/answers.jsonl"
    assert dict(floor.drift(answers, on=["wording"])) == cli("drift", answers, "--on", "wording")
    judgments = ROOT / "examples/judge/judgments.csv"
    rows = list(csv.DictReader(judgments.read_text("utf-8").splitlines()))
    assert floor.judge(rows, scale=(1, 5))["systems"] == cli("judge", judgments, "--scale", "1-5")["systems"]


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.Table.from_pylist])
def test_takes_the_tables_of_each_library(table):
    results = ROOT / "examples/lift/quiz.runs.jsonl"
    rows = [json.loads(line) for line in results.read_text().splitlines()]
    assert floor.items(table(rows))["suspects"] == floor.items(results)["suspects"]
    assert floor.audit(table(LEAKY))["verdict"] == "LEAKS"


def test_plans_a_comparison_with_no_table():
    assert floor.power(gain=0.1)["tasks"] == cli("power", "--gain", "0.1")["tasks"]


def test_a_missing_score_is_not_zero():
    scores = {"model": [np.float32(1), np.nan, pd.NA, 1], "floor:noop": [0, 0, 0, 0]}
    rows = [
        {"task_id": np.int64(task), "solver": solver, "score": score}
        for solver, column in scores.items()
        for task, score in enumerate(column)
    ]
    result = floor.lift(rows)
    assert result["solvers"][0]["score"] == 1
    assert result == floor.lift(pd.DataFrame(rows))


def test_columns_of_other_types_do_not_stop_a_job_and_may_hold_ids():
    log = pd.read_json(LOG, lines=True)
    ids = {task: uuid.uuid4() for task in log.task_id}
    odd = log.assign(task_id=log.task_id.map(ids), took=pd.Timedelta(seconds=2), month=pd.Period("2025-01"))
    assert floor.lift(odd)["solvers"][0]["score"] == pytest.approx(floor.lift(log)["solvers"][0]["score"])
    with pytest.raises(floor.InputError, match="`files` holds"):
        floor.compare(log.assign(image=object()))


def test_takes_several_tables_from_a_glob_or_the_values_of_a_dict():
    assert floor.lift(LOG.parent.glob(LOG.name)) == floor.lift(LOG)
    frames = dict(list(pd.read_json(LOG, lines=True).groupby("solver")))
    assert floor.compare(frames.values()) == floor.compare(*frames.values())


def test_writes_below_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    result = floor.certify(LEAKY, out="~/certified")
    assert (tmp_path / "home/certified/certificate.json").exists()
    assert 'out="out/repaired")' in str(result)


def test_reads_the_splits_and_class_names_of_a_hugging_face_set():
    names = datasets.ClassLabel(names=["true", "made up"])
    test = datasets.Dataset.from_list(LEAKY).cast_column("label", names)
    train = test.map(lambda row: {"text": row["text"].replace("w", "other v")})
    result = floor.audit(datasets.DatasetDict(train=train, test=test.select(range(60))))
    assert (result["n"], result["blind"]["trainedOn"]) == (60, 80)
    assert "made up" in {cue["pointsTo"] for cue in result["cues"]}


def test_verifies_a_certificate_against_the_same_rows_and_no_others(tmp_path):
    certificate = floor.certify(LEAKY, out=tmp_path)
    assert floor.verify(certificate, source=LEAKY)["verified"]
    assert floor.verify(tmp_path, source=pd.DataFrame(LEAKY))["outputsChecked"]
    assert not floor.verify(certificate, source=LEAKY[1:])


def test_reads_vectors_that_carry_a_cue_which_the_words_do_not(tmp_path):
    labels = np.random.default_rng(1).integers(2, size=80)
    rows = [{"text": f"w{i * 37}", "label": label} for i, label in enumerate(labels)]
    header = {"format": "floor-vectors/1", "model": "m", "revision": None, "dimensions": 3, "count": 80}
    vectors = [
        {
            "sha256": hashlib.sha256(row["text"].encode()).hexdigest(),
            "vector": base64.b64encode(bytes([127, 100 * row["label"], at])).decode(),
        }
        for at, row in enumerate(rows)
    ]
    path = tmp_path / "vectors.jsonl"
    path.write_text("\n".join(map(json.dumps, [header, *vectors])))
    assert floor.audit(rows, embeddings=path)["blind"]["accuracy"] > 0.9


@pytest.mark.parametrize(
    ("options", "keyword"),
    [
        ({"label_key": "--seed"}, "label_key"),
        ({"n_perm": 0}, "n_perm"),
        ({"seed": [1, 2]}, "seed"),
        ({"header": "no"}, "header"),
        ({"against": [{"text": b"bytes"}]}, "against"),
    ],
)
def test_bad_input_names_the_keyword(options, keyword):
    with pytest.raises(floor.InputError, match=f"`{keyword}`") as raised:
        floor.audit(LEAKY, **options)
    assert raised.value.option == keyword
    assert raised.value.code != "bad_usage"


def test_advice_names_keywords_and_functions_and_no_flag():
    # Weights are advised only where some rows go against the cue.
    against = [{"text": f"{'a' if i % 2 else 'never'} v{i * 37}", "label": i % 2} for i in range(24)]
    frame = pd.DataFrame(LEAKY + against).rename(columns={"text": "it's --seed"})
    result = floor.audit(frame, text_key="it's --seed", seed=3)
    advice = " ".join(str(result).split("What to do next")[1].split())
    assert """`floor.repair(..., text_key="it's --seed", """ in advice
    assert "`emit_weights`" in advice
    assert not re.search(r"--(?!seed)[a-z]", advice + result.markdown)
    assert "<code>floor.repair(" in result.html


def test_options_are_typed_keywords():
    parameter = inspect.signature(floor.audit).parameters["n_perm"]
    assert (parameter.kind, parameter.annotation) == (parameter.KEYWORD_ONLY, int | None)


def test_says_that_it_needs_node(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(floor.NodeNotFoundError, match="Node 20"):
        floor.audit(QUIZ)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the child in /proc")
def test_an_interrupt_of_python_alone_ends_the_cli():
    # A shell's background job ignores interrupts, and its children inherit that.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"{listen}; import floor_eval; floor_eval.audit({str(QUIZ)!r}, n_perm=100_000, jobs=1)"
    python = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True)
    children = Path(f"/proc/{python.pid}/task/{python.pid}/children")

    def running_cli():
        for child in children.read_text().split():
            if b"floor.js" in subprocess.run(["cat", f"/proc/{child}/cmdline"], capture_output=True).stdout:
                return int(child)
        return None

    while (child := running_cli()) is None:
        time.sleep(0.05)
    time.sleep(0.2)
    python.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in python.communicate(timeout=30)[1]
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


@pytest.mark.parametrize("page", ["docs/guides/python.md", "apps/python/README.md"])
def test_the_examples_of_the_manual_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", Path(page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("".join(blocks), {})
