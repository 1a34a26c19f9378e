"""Written by `npm run update`, from the jobs' declarations."""

from collections.abc import Sequence
from typing import Literal

from .call import call
from .result import Result
from .tables import Data, FilePath

__all__ = ["audit", "certify", "verify", "repair", "lift", "compare", "power", "items", "judge", "drift"]


def audit(
    file: Data,
    *,
    split: str | None = None,
    no_train: bool = False,
    text_key: str | Sequence[str] | None = None,
    label_key: str | None = None,
    positive_label: str | None = None,
    right_key: str | None = None,
    wrong_key: str | None = None,
    choices_key: str | Sequence[str] | None = None,
    answer_key: str | None = None,
    answer_base: int | None = None,
    question_key: str | None = None,
    passage_key: str | None = None,
    stratum_key: str | None = None,
    group_key: str | None = None,
    id_key: str | None = None,
    drop_invalid: bool = False,
    labels_file: Data | None = None,
    header: bool = True,
    train: Data | None = None,
    reader_scores: Data | None = None,
    embeddings: FilePath | None = None,
    embedding_model: str | None = None,
    embedding_pooling: Literal["mean", "cls", "lasttoken"] | None = None,
    embedding_prefix: str | None = None,
    api_key_env: str | None = None,
    emit_vectors: FilePath | None = None,
    against: Data | None = None,
    emit_floor: FilePath | None = None,
    emit_weights: FilePath | None = None,
    emit_cues: FilePath | None = None,
    emit_rows: FilePath | None = None,
    n_perm: int | None = None,
    seed: int | None = None,
    sample: int | None = None,
    shuffled: bool = False,
    jobs: int | None = None,
) -> Result:
    """Test whether a benchmark's labels can be read off its wording, and show the cues.

    Args:
        file: A data set's folder, or a file: CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx.
        split: Of a folder: the split, or CONFIG/SPLIT (default: test, else validation or dev).
        no_train: Leave a folder's own training split unused.
        text_key: Labelled texts: a text column.
        label_key: Labelled texts: the label column.
        positive_label: Labelled texts: the positive one of two classes.
        right_key: Pairs: the column of right texts.
        wrong_key: Pairs: the column of wrong texts.
        choices_key: Multiple choice: a list column or a packed cell, or else one column for each option.
        answer_key: Multiple choice: the answer column.
        answer_base: Multiple choice: whether answers count from 0 or 1.
        question_key: The question column.
        passage_key: A passage that is read before the question.
        stratum_key: A category to test within.
        group_key: Rows with the same value share a fold.
        id_key: The id that joins rows to run logs (default: the id column, or else the position from 0).
        drop_invalid: Leave out rows that cannot be read, and record them.
        labels_file: A second file with one label or answer per row.
        header: If False, the file has no header; its columns are 1, 2, ….
        train: A training split, for readers to learn from.
        reader_scores: A reader of your own, as scores by row, which joins the mix.
        embeddings: Vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote.
        embedding_model: The model to ask an embeddings endpoint for.
        embedding_pooling: How to pool tokens, for a model whose files do not say.
        embedding_prefix: What the model expects before each text, such as "query: ", or "" for nothing.
        api_key_env: The variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone).
        emit_vectors: Write the vectors, from which the run can be repeated with no model.
        against: An earlier version: list the rows that changed, and the cues that came and went.
        emit_floor: Write the blind reader's scores as a run log for floor lift.
        emit_weights: Write the weights that take the cues away, for floor lift.
        emit_cues: Write every row of every cue, as CSV.
        emit_rows: Write the rows and their folds, for a reader of your own.
        n_perm: Draws of the permutation tests; too few are raised.
        seed: Seed of the random draws.
        sample: Use about this many rows, drawn at random.
        shuffled: The harness shuffles options, so skip the position probes.
        jobs: Threads to use (default: all cores).
    """
    return call("audit", locals(), {"file": "argument", "split": "value", "no_train": "off", "text_key": "values", "label_key": "value", "positive_label": "value", "right_key": "value", "wrong_key": "value", "choices_key": "values", "answer_key": "value", "answer_base": "value", "question_key": "value", "passage_key": "value", "stratum_key": "value", "group_key": "value", "id_key": "value", "drop_invalid": "off", "labels_file": "table", "header": "on", "train": "tables", "reader_scores": "tables", "embeddings": "value", "embedding_model": "value", "embedding_pooling": "value", "embedding_prefix": "value", "api_key_env": "value", "emit_vectors": "value", "against": "table", "emit_floor": "value", "emit_weights": "value", "emit_cues": "value", "emit_rows": "value", "n_perm": "value", "seed": "value", "sample": "value", "shuffled": "off", "jobs": "value"})


def certify(
    file: Data,
    *,
    out: FilePath,
    force: bool = False,
    name: str | None = None,
    card: FilePath | None = None,
    split: str | None = None,
    no_train: bool = False,
    text_key: str | Sequence[str] | None = None,
    label_key: str | None = None,
    positive_label: str | None = None,
    right_key: str | None = None,
    wrong_key: str | None = None,
    choices_key: str | Sequence[str] | None = None,
    answer_key: str | None = None,
    answer_base: int | None = None,
    question_key: str | None = None,
    passage_key: str | None = None,
    stratum_key: str | None = None,
    group_key: str | None = None,
    id_key: str | None = None,
    drop_invalid: bool = False,
    labels_file: Data | None = None,
    header: bool = True,
    train: Data | None = None,
    reader_scores: Data | None = None,
    embeddings: FilePath | None = None,
    embedding_model: str | None = None,
    embedding_pooling: Literal["mean", "cls", "lasttoken"] | None = None,
    embedding_prefix: str | None = None,
    api_key_env: str | None = None,
    n_perm: int | None = None,
    seed: int | None = None,
    sample: int | None = None,
    shuffled: bool = False,
    protocol: Literal["propensity", "v1", "v1.1"] | None = None,
    filter: bool = True,
    balance: Literal["negation"] | None = None,
    tolerance: float | None = None,
    source: Data | None = None,
    scores: Data | None = None,
    task_key: str | None = None,
    solver_key: str | None = None,
    score_key: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Find a large subset whose labels cannot be read off the wording, and issue a certificate.

    Args:
        file: A data set's folder, or a file: CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx.
        out: The folder for the certificate and the kept rows.
        force: Replace or remove files in `out` that Floor did not write, or that were edited.
        name: The benchmark's name in the certificate.
        card: Write a data set card, or a section in an existing one.
        split: Of a folder: the split, or CONFIG/SPLIT (default: test, else validation or dev).
        no_train: Leave a folder's own training split unused.
        text_key: Labelled texts: a text column.
        label_key: Labelled texts: the label column.
        positive_label: Labelled texts: the positive one of two classes.
        right_key: Pairs: the column of right texts.
        wrong_key: Pairs: the column of wrong texts.
        choices_key: Multiple choice: a list column or a packed cell, or else one column for each option.
        answer_key: Multiple choice: the answer column.
        answer_base: Multiple choice: whether answers count from 0 or 1.
        question_key: The question column.
        passage_key: A passage that is read before the question.
        stratum_key: A category to test within.
        group_key: Rows with the same value share a fold.
        id_key: The id that joins rows to run logs (default: the id column, or else the position from 0).
        drop_invalid: Leave out rows that cannot be read, and record them.
        labels_file: A second file with one label or answer per row.
        header: If False, the file has no header; its columns are 1, 2, ….
        train: A training split, for readers to learn from.
        reader_scores: A reader of your own, as scores by row, which joins the mix.
        embeddings: Vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote.
        embedding_model: The model to ask an embeddings endpoint for.
        embedding_pooling: How to pool tokens, for a model whose files do not say.
        embedding_prefix: What the model expects before each text, such as "query: ", or "" for nothing.
        api_key_env: The variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone).
        n_perm: Draws of the permutation tests; too few are raised.
        seed: Seed of the random draws.
        sample: Use about this many rows, drawn at random.
        shuffled: The harness shuffles options, so skip the position probes.
        protocol: The method (default: propensity).
        filter: If False, certify the rows as they are given.
        balance: V1, pairs: drop rows at random until this cue is even.
        tolerance: The A* up to which a held-out reader passes (default: 0.55).
        source: With `filter=False`, the whole set, on which the minimum size is measured.
        scores: Models' run log: compare their ranks on source and kept rows.
        task_key: The task column of `scores`.
        solver_key: The solver column of `scores`.
        score_key: The score column of `scores`.
        jobs: Threads to use (default: all cores).
    """
    return call("certify", locals(), {"file": "argument", "out": "value", "force": "off", "name": "value", "card": "value", "split": "value", "no_train": "off", "text_key": "values", "label_key": "value", "positive_label": "value", "right_key": "value", "wrong_key": "value", "choices_key": "values", "answer_key": "value", "answer_base": "value", "question_key": "value", "passage_key": "value", "stratum_key": "value", "group_key": "value", "id_key": "value", "drop_invalid": "off", "labels_file": "table", "header": "on", "train": "tables", "reader_scores": "tables", "embeddings": "value", "embedding_model": "value", "embedding_pooling": "value", "embedding_prefix": "value", "api_key_env": "value", "n_perm": "value", "seed": "value", "sample": "value", "shuffled": "off", "protocol": "value", "filter": "on", "balance": "value", "tolerance": "value", "source": "table", "scores": "tables", "task_key": "value", "solver_key": "value", "score_key": "value", "jobs": "value"})


def verify(
    certificate: Data,
    *,
    source: Data,
    with_: Data | None = None,
    kept: Data | None = None,
    train: Data | None = None,
    reader_scores: Data | None = None,
    embeddings: FilePath | None = None,
    embedding_model: str | None = None,
    embedding_pooling: Literal["mean", "cls", "lasttoken"] | None = None,
    embedding_prefix: str | None = None,
    api_key_env: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Check that a certificate is intact, replays and holds, or challenge it with a stronger reader.

    Args:
        certificate: A certificate.json or its folder; the files beside it are checked too.
        source: The file or folder that was certified.
        with_: A further input that it was made with: a training split, vectors, a subset, labels or scores.
        kept: Kept rows to check, if they are not beside the certificate.
        train: A challenge: a training split for the readers to learn from.
        reader_scores: A challenge: a reader of your own, as scores by row.
        embeddings: Vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote.
        embedding_model: The model to ask an embeddings endpoint for.
        embedding_pooling: How to pool tokens, for a model whose files do not say.
        embedding_prefix: What the model expects before each text, such as "query: ", or "" for nothing.
        api_key_env: The variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone).
        jobs: Threads to use (default: all cores).
    """
    return call("verify", locals(), {"certificate": "argument", "source": "table", "with_": "tables", "kept": "tables", "train": "tables", "reader_scores": "tables", "embeddings": "value", "embedding_model": "value", "embedding_pooling": "value", "embedding_prefix": "value", "api_key_env": "value", "jobs": "value"})


def repair(
    file: Data,
    *,
    out: FilePath,
    force: bool = False,
    apply: Data | None = None,
    progress: Data | None = None,
    skip_fix: Literal["white-space", "trailing-marks", "first-capitals", "copies", "overlap", "answer-place", "all"] | Sequence[Literal["white-space", "trailing-marks", "first-capitals", "copies", "overlap", "answer-place", "all"]] | None = None,
    text_key: str | Sequence[str] | None = None,
    label_key: str | None = None,
    positive_label: str | None = None,
    right_key: str | None = None,
    wrong_key: str | None = None,
    choices_key: str | Sequence[str] | None = None,
    answer_key: str | None = None,
    answer_base: int | None = None,
    question_key: str | None = None,
    passage_key: str | None = None,
    stratum_key: str | None = None,
    group_key: str | None = None,
    id_key: str | None = None,
    drop_invalid: bool = False,
    labels_file: Data | None = None,
    header: bool = True,
    split: str | None = None,
    no_train: bool = False,
    train: Data | None = None,
    reader_scores: Data | None = None,
    embeddings: FilePath | None = None,
    embedding_model: str | None = None,
    embedding_pooling: Literal["mean", "cls", "lasttoken"] | None = None,
    embedding_prefix: str | None = None,
    api_key_env: str | None = None,
    emit_vectors: FilePath | None = None,
    n_perm: int | None = None,
    seed: int | None = None,
    sample: int | None = None,
    shuffled: bool = False,
    jobs: int | None = None,
) -> Result:
    """Fix what needs no person, list the rows that do, and fold their edits back in.

    Args:
        file: A data set's folder, or a file: CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx.
        out: The folder for the repaired rows and the worksheet.
        force: Replace or remove files in `out` that Floor did not write, or that were edited.
        apply: An edited worksheet, or the sheet of floor items, to fold in.
        progress: The repair.json that came with it, if it is not beside it or in `out`.
        skip_fix: A fix to leave out.
        text_key: Labelled texts: a text column.
        label_key: Labelled texts: the label column.
        positive_label: Labelled texts: the positive one of two classes.
        right_key: Pairs: the column of right texts.
        wrong_key: Pairs: the column of wrong texts.
        choices_key: Multiple choice: a list column or a packed cell, or else one column for each option.
        answer_key: Multiple choice: the answer column.
        answer_base: Multiple choice: whether answers count from 0 or 1.
        question_key: The question column.
        passage_key: A passage that is read before the question.
        stratum_key: A category to test within.
        group_key: Rows with the same value share a fold.
        id_key: The id that joins rows to run logs (default: the id column, or else the position from 0).
        drop_invalid: Leave out rows that cannot be read, and record them.
        labels_file: A second file with one label or answer per row.
        header: If False, the file has no header; its columns are 1, 2, ….
        split: Of a folder: the split, or CONFIG/SPLIT (default: test, else validation or dev).
        no_train: Leave a folder's own training split unused.
        train: A training split, for readers to learn from.
        reader_scores: A reader of your own, as scores by row, which joins the mix.
        embeddings: Vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote.
        embedding_model: The model to ask an embeddings endpoint for.
        embedding_pooling: How to pool tokens, for a model whose files do not say.
        embedding_prefix: What the model expects before each text, such as "query: ", or "" for nothing.
        api_key_env: The variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone).
        emit_vectors: Write the vectors, from which the run can be repeated with no model.
        n_perm: Draws of the permutation tests; too few are raised.
        seed: Seed of the random draws.
        sample: Use about this many rows, drawn at random.
        shuffled: The harness shuffles options, so skip the position probes.
        jobs: Threads to use (default: all cores).
    """
    return call("repair", locals(), {"file": "argument", "out": "value", "force": "off", "apply": "table", "progress": "table", "skip_fix": "values", "text_key": "values", "label_key": "value", "positive_label": "value", "right_key": "value", "wrong_key": "value", "choices_key": "values", "answer_key": "value", "answer_base": "value", "question_key": "value", "passage_key": "value", "stratum_key": "value", "group_key": "value", "id_key": "value", "drop_invalid": "off", "labels_file": "table", "header": "on", "split": "value", "no_train": "off", "train": "tables", "reader_scores": "tables", "embeddings": "value", "embedding_model": "value", "embedding_pooling": "value", "embedding_prefix": "value", "api_key_env": "value", "emit_vectors": "value", "n_perm": "value", "seed": "value", "sample": "value", "shuffled": "off", "jobs": "value"})


def lift(
    *files: Data,
    bar: float | None = None,
    floor: Literal["best-single", "per-task"] | None = None,
    window: str | None = None,
    resolve: float | None = None,
    scale: str | tuple[float, float] | None = None,
    lower_is_better: bool = False,
    subset: bool = False,
    resamples: int | None = None,
    seed: int | None = None,
    pack: Data | None = None,
    lock: Data | None = None,
    weights: Data | None = None,
    human: Data | None = None,
    derive_floors: bool = True,
    pool_runs: bool = False,
    as_floor: str | Sequence[str] | None = None,
    task_key: str | None = None,
    solver_key: str | None = None,
    score_key: str | None = None,
    benchmark_key: str | None = None,
    timestamp_key: str | None = None,
    category_key: str | None = None,
    cluster_key: str | None = None,
    target_key: str | None = None,
    pick_key: str | None = None,
    solver_columns: str | Sequence[str] | None = None,
    date_order: Literal["mdy", "dmy"] | None = None,
    jobs: int | None = None,
) -> Result:
    """Measure how far each system is above a trivial solver.

    Args:
        files: Tables of task_id, solver and score, with floors named floor:NAME, or the logs or folders of Inspect, lm-eval, lighteval, HELM, promptfoo and other tools.
        bar: The lift that the low end of its interval must be above (default: 0).
        floor: Hold candidates against the best floor overall (the default), or the best on each task.
        window: How far apart floor and candidate may run (default: 24h).
        resolve: Say how many tasks would show a lift of this size.
        scale: The lowest and highest possible score (default: 0-1, or what holds the scores).
        lower_is_better: The score is an error rate or a cost (default: as the logs say).
        subset: Tasks that a system or a floor lacks were left out on purpose.
        resamples: Bootstrap resamples (default: 10000).
        seed: Seed of the random draws.
        pack: Check the logs against this pack and its lock.
        lock: The pack's lock, if it is not beside the pack.
        weights: Weigh tasks by this table of task_id and weight, as an audit writes it.
        human: People's labels of some of the answers, which then set the verdict.
        derive_floors: If False, work out no floors from the logs' answer keys.
        pool_runs: Take the runs of one system in several files as its repeats.
        as_floor: Take this solver as a floor.
        task_key: The task column.
        solver_key: The solver column.
        score_key: The score column, or a tool's scorer or metric.
        benchmark_key: The column or metadata field of the benchmark, within which task ids are unique.
        timestamp_key: The time column.
        category_key: The category column or metadata field.
        cluster_key: The column whose value makes tasks one unit, such as those on one passage.
        target_key: The target column, from which floors are worked out.
        pick_key: The column of the option or short answer that was given.
        solver_columns: The score columns of a table that has one for each solver.
        date_order: How to read a date such as 01/02/2024.
        jobs: Threads to use (default: all cores).
    """
    return call("lift", locals(), {"files": "arguments", "bar": "value", "floor": "value", "window": "value", "resolve": "value", "scale": "scale", "lower_is_better": "off", "subset": "off", "resamples": "value", "seed": "value", "pack": "table", "lock": "table", "weights": "table", "human": "table", "derive_floors": "on", "pool_runs": "off", "as_floor": "values", "task_key": "value", "solver_key": "value", "score_key": "value", "benchmark_key": "value", "timestamp_key": "value", "category_key": "value", "cluster_key": "value", "target_key": "value", "pick_key": "value", "solver_columns": "values", "date_order": "value", "jobs": "value"})


def compare(
    *files: Data,
    baseline: str | None = None,
    candidate: str | None = None,
    margin: float | str | None = None,
    scale: str | tuple[float, float] | None = None,
    lower_is_better: bool = False,
    subset: bool = False,
    benchmark_scale: str | Sequence[str] | None = None,
    lower_is_better_in: str | Sequence[str] | None = None,
    weights: Data | None = None,
    human: Data | None = None,
    derive_floors: bool = True,
    pool_runs: bool = False,
    as_floor: str | Sequence[str] | None = None,
    task_key: str | None = None,
    solver_key: str | None = None,
    score_key: str | None = None,
    benchmark_key: str | None = None,
    timestamp_key: str | None = None,
    category_key: str | None = None,
    cluster_key: str | None = None,
    target_key: str | None = None,
    pick_key: str | None = None,
    solver_columns: str | Sequence[str] | None = None,
    date_order: Literal["mdy", "dmy"] | None = None,
    jobs: int | None = None,
) -> Result:
    """Decide whether one system is better than another across benchmarks, or rank many.

    Args:
        files: Tables of task_id, solver and score, with floors named floor:NAME, or the logs or folders of Inspect, lm-eval, lighteval, HELM, promptfoo and other tools.
        baseline: The system to beat; without one, all systems are ranked.
        candidate: The system on trial (default: the other one, if there are two).
        margin: How much worse the candidate may be and still pass, such as 0.03 or 3% (default: 0).
        scale: The lowest and highest possible score (default: 0-1, or what holds the scores).
        lower_is_better: The score is an error rate or a cost (default: as the logs say).
        subset: Tasks that a system or a floor lacks were left out on purpose.
        benchmark_scale: One benchmark's own scale, such as mt-bench=1-10.
        lower_is_better_in: A benchmark in which lower is better, among others.
        weights: Weigh tasks by this table of task_id and weight, as an audit writes it.
        human: People's labels of some of the answers, which then set the verdict.
        derive_floors: If False, work out no floors from the logs' answer keys.
        pool_runs: Take the runs of one system in several files as its repeats.
        as_floor: Take this solver as a floor.
        task_key: The task column.
        solver_key: The solver column.
        score_key: The score column, or a tool's scorer or metric.
        benchmark_key: The column or metadata field of the benchmark, within which task ids are unique.
        timestamp_key: The time column.
        category_key: The category column or metadata field.
        cluster_key: The column whose value makes tasks one unit, such as those on one passage.
        target_key: The target column, from which floors are worked out.
        pick_key: The column of the option or short answer that was given.
        solver_columns: The score columns of a table that has one for each solver.
        date_order: How to read a date such as 01/02/2024.
        jobs: Threads to use (default: all cores).
    """
    return call("compare", locals(), {"files": "arguments", "baseline": "value", "candidate": "value", "margin": "value", "scale": "scale", "lower_is_better": "off", "subset": "off", "benchmark_scale": "values", "lower_is_better_in": "values", "weights": "table", "human": "table", "derive_floors": "on", "pool_runs": "off", "as_floor": "values", "task_key": "value", "solver_key": "value", "score_key": "value", "benchmark_key": "value", "timestamp_key": "value", "category_key": "value", "cluster_key": "value", "target_key": "value", "pick_key": "value", "solver_columns": "values", "date_order": "value", "jobs": "value"})


def power(
    *pilot: Data,
    gain: float | str | None = None,
    tasks: int | None = None,
    margin: float | str | None = None,
    power: float | None = None,
    scale: str | tuple[float, float] | None = None,
    lower_is_better: bool = False,
    baseline: str | None = None,
    candidate: str | None = None,
    weights: Data | None = None,
    derive_floors: bool = True,
    pool_runs: bool = False,
    as_floor: str | Sequence[str] | None = None,
    task_key: str | None = None,
    solver_key: str | None = None,
    score_key: str | None = None,
    benchmark_key: str | None = None,
    timestamp_key: str | None = None,
    category_key: str | None = None,
    cluster_key: str | None = None,
    target_key: str | None = None,
    pick_key: str | None = None,
    solver_columns: str | Sequence[str] | None = None,
    date_order: Literal["mdy", "dmy"] | None = None,
    jobs: int | None = None,
) -> Result:
    """Say how many tasks a comparison needs, or what gain so many can show.

    Args:
        pilot: Logs to take the spread from, as `floor compare` reads them.
        gain: The true gain to show, such as 0.05 or 5%.
        tasks: The tasks that there are, to learn what they can show.
        margin: How much worse the candidate may be and still pass, such as 0.03 or 3% (default: 0).
        power: The chance of showing it (default: 0.8).
        scale: The lowest and highest possible score (default: 0-1, or what holds the scores).
        lower_is_better: The score is an error rate or a cost (default: as the logs say).
        baseline: The pilot's baseline, if it has more than two systems.
        candidate: The pilot's candidate.
        weights: Weigh tasks by this table of task_id and weight, as an audit writes it.
        derive_floors: If False, work out no floors from the logs' answer keys.
        pool_runs: Take the runs of one system in several files as its repeats.
        as_floor: Take this solver as a floor.
        task_key: The task column.
        solver_key: The solver column.
        score_key: The score column, or a tool's scorer or metric.
        benchmark_key: The column or metadata field of the benchmark, within which task ids are unique.
        timestamp_key: The time column.
        category_key: The category column or metadata field.
        cluster_key: The column whose value makes tasks one unit, such as those on one passage.
        target_key: The target column, from which floors are worked out.
        pick_key: The column of the option or short answer that was given.
        solver_columns: The score columns of a table that has one for each solver.
        date_order: How to read a date such as 01/02/2024.
        jobs: Threads to use (default: all cores).
    """
    return call("power", locals(), {"pilot": "arguments", "gain": "value", "tasks": "value", "margin": "value", "power": "value", "scale": "scale", "lower_is_better": "off", "baseline": "value", "candidate": "value", "weights": "table", "derive_floors": "on", "pool_runs": "off", "as_floor": "values", "task_key": "value", "solver_key": "value", "score_key": "value", "benchmark_key": "value", "timestamp_key": "value", "category_key": "value", "cluster_key": "value", "target_key": "value", "pick_key": "value", "solver_columns": "values", "date_order": "value", "jobs": "value"})


def items(
    *files: Data,
    benchmark: Data | None = None,
    out: FilePath | None = None,
    force: bool = False,
    apply: Data | None = None,
    scale: str | tuple[float, float] | None = None,
    lower_is_better: bool = False,
    benchmark_scale: str | Sequence[str] | None = None,
    lower_is_better_in: str | Sequence[str] | None = None,
    pool_runs: bool = False,
    as_floor: str | Sequence[str] | None = None,
    task_key: str | None = None,
    solver_key: str | None = None,
    score_key: str | None = None,
    benchmark_key: str | None = None,
    timestamp_key: str | None = None,
    category_key: str | None = None,
    cluster_key: str | None = None,
    target_key: str | None = None,
    pick_key: str | None = None,
    solver_columns: str | Sequence[str] | None = None,
    date_order: Literal["mdy", "dmy"] | None = None,
    text_key: str | Sequence[str] | None = None,
    label_key: str | None = None,
    positive_label: str | None = None,
    right_key: str | None = None,
    wrong_key: str | None = None,
    choices_key: str | Sequence[str] | None = None,
    answer_key: str | None = None,
    answer_base: int | None = None,
    question_key: str | None = None,
    passage_key: str | None = None,
    stratum_key: str | None = None,
    group_key: str | None = None,
    id_key: str | None = None,
    drop_invalid: bool = False,
    labels_file: Data | None = None,
    header: bool = True,
    split: str | None = None,
    jobs: int | None = None,
) -> Result:
    """Find a benchmark's free items and suspect keys, from several systems' results.

    Args:
        files: Tables of task_id, solver and score, with floors named floor:NAME, or the logs or folders of Inspect, lm-eval, lighteval, HELM, promptfoo and other tools.
        benchmark: The benchmark, for the suspects' texts.
        out: The folder for a sheet on which to keep, rekey or drop each suspect.
        force: Replace or remove files in `out` that Floor did not write, or that were edited.
        apply: That sheet, filled in: score the stored picks under its keys.
        scale: The lowest and highest possible score (default: 0-1, or what holds the scores).
        lower_is_better: The score is an error rate or a cost (default: as the logs say).
        benchmark_scale: One benchmark's own scale, such as mt-bench=1-10.
        lower_is_better_in: A benchmark in which lower is better, among others.
        pool_runs: Take the runs of one system in several files as its repeats.
        as_floor: Take this solver as a floor.
        task_key: The task column.
        solver_key: The solver column.
        score_key: The score column, or a tool's scorer or metric.
        benchmark_key: The column or metadata field of the benchmark, within which task ids are unique.
        timestamp_key: The time column.
        category_key: The category column or metadata field.
        cluster_key: The column whose value makes tasks one unit, such as those on one passage.
        target_key: The target column, from which floors are worked out.
        pick_key: The column of the option or short answer that was given.
        solver_columns: The score columns of a table that has one for each solver.
        date_order: How to read a date such as 01/02/2024.
        text_key: Labelled texts: a text column.
        label_key: Labelled texts: the label column.
        positive_label: Labelled texts: the positive one of two classes.
        right_key: Pairs: the column of right texts.
        wrong_key: Pairs: the column of wrong texts.
        choices_key: Multiple choice: a list column or a packed cell, or else one column for each option.
        answer_key: Multiple choice: the answer column.
        answer_base: Multiple choice: whether answers count from 0 or 1.
        question_key: The question column.
        passage_key: A passage that is read before the question.
        stratum_key: A category to test within.
        group_key: Rows with the same value share a fold.
        id_key: The id that joins rows to run logs (default: the id column, or else the position from 0).
        drop_invalid: Leave out rows that cannot be read, and record them.
        labels_file: A second file with one label or answer per row.
        header: If False, the file has no header; its columns are 1, 2, ….
        split: Of a folder: the split, or CONFIG/SPLIT (default: test, else validation or dev).
        jobs: Threads to use (default: all cores).
    """
    return call("items", locals(), {"files": "arguments", "benchmark": "table", "out": "value", "force": "off", "apply": "table", "scale": "scale", "lower_is_better": "off", "benchmark_scale": "values", "lower_is_better_in": "values", "pool_runs": "off", "as_floor": "values", "task_key": "value", "solver_key": "value", "score_key": "value", "benchmark_key": "value", "timestamp_key": "value", "category_key": "value", "cluster_key": "value", "target_key": "value", "pick_key": "value", "solver_columns": "values", "date_order": "value", "text_key": "values", "label_key": "value", "positive_label": "value", "right_key": "value", "wrong_key": "value", "choices_key": "values", "answer_key": "value", "answer_base": "value", "question_key": "value", "passage_key": "value", "stratum_key": "value", "group_key": "value", "id_key": "value", "drop_invalid": "off", "labels_file": "table", "header": "on", "split": "value", "jobs": "value"})


def judge(
    *files: Data,
    scale: str | tuple[float, float] | None = None,
    reference: str | None = None,
    decline: float | None = None,
    bar: float | None = None,
    metric: Literal["floor-adjusted", "raw", "above-decline", "mean"] | None = None,
    interval: Literal["item", "common-mode"] | None = None,
    sigma_run: float | None = None,
    subset: bool = False,
    missing: Literal["drop", "floor", "fail"] | None = None,
    out_of_range: Literal["fail", "missing", "keep"] | None = None,
    resamples: int | None = None,
    seed: int | None = None,
    sample_size: int | None = None,
    item_key: str | None = None,
    system_key: str | None = None,
    score_key: str | None = None,
    reference_score_key: str | None = None,
    winner_key: str | None = None,
    category_key: str | None = None,
    run_key: str | None = None,
    order_key: str | None = None,
    judge_key: str | None = None,
    system_columns: str | Sequence[str] | None = None,
    score_pattern: str | None = None,
    plan: Data | None = None,
    lock: Data | None = None,
    categories: Data | None = None,
    human: Data | None = None,
    emit_sample: FilePath | None = None,
    jobs: int | None = None,
) -> Result:
    """Report a judge's scores with the free points removed.

    Args:
        files: Judgments: a table of item, system, score and reference_score, a log of floor grade, or BOAR, MT-Bench, Vicuna, AlpacaEval, Arena-Hard or Prometheus files.
        scale: The rubric's range, such as 1-5, unless the format fixes it.
        reference: The system to measure the others against.
        decline: The raw ratio that declining earns (default: measured).
        bar: The level that the low end of every system's interval must be above.
        metric: What the bar is on (default: floor-adjusted, or mean with no reference).
        interval: The interval that is held against the bar (default: common-mode, or item for one run).
        sigma_run: A known SD between whole runs, in the bar's units.
        subset: A system that lacks some items or runs was meant to, so they do not count against it.
        missing: What to do with items whose judgment failed (default: drop, with bounds).
        out_of_range: What to do with scores outside the scale (default: fail).
        resamples: Bootstrap resamples, from 200 to 100000 (default: 2000).
        seed: Seed of the random draws.
        sample_size: The questions for people to label (default: 60).
        item_key: The column of an item's id or question.
        system_key: The column that names the system.
        score_key: The column of scores, or several axes with commas between them.
        reference_score_key: The column of the reference's scores.
        winner_key: The column of verdicts: system, reference or tie.
        category_key: The column of an item's category.
        run_key: The column that tells runs apart.
        order_key: The column that says which answer was shown first.
        judge_key: The column that names the judge.
        system_columns: The columns of scores, where each system has its own.
        score_pattern: A regular expression whose group is the score in a text.
        plan: Take the settings from a frozen analysis plan.
        lock: The plan's lock, if it is not beside the plan.
        categories: A table that gives each item its category.
        human: People's labels of some of the answers, which then set the verdict.
        emit_sample: Write a random sheet of answers for people to label.
        jobs: Threads to use (default: all cores).
    """
    return call("judge", locals(), {"files": "arguments", "scale": "scale", "reference": "value", "decline": "value", "bar": "value", "metric": "value", "interval": "value", "sigma_run": "value", "subset": "off", "missing": "value", "out_of_range": "value", "resamples": "value", "seed": "value", "sample_size": "value", "item_key": "value", "system_key": "value", "score_key": "value", "reference_score_key": "value", "winner_key": "value", "category_key": "value", "run_key": "value", "order_key": "value", "judge_key": "value", "system_columns": "values", "score_pattern": "value", "plan": "table", "lock": "table", "categories": "table", "human": "table", "emit_sample": "value", "jobs": "value"})


def drift(
    *files: Data,
    on: Literal["wording", "facts", "meaning"] | Sequence[Literal["wording", "facts", "meaning"]] | None = None,
    each_wave: bool = True,
    early: str | None = None,
    late: str | None = None,
    waves: str | Sequence[str] | None = None,
    id_key: str | None = None,
    engine_key: str | None = None,
    wave_key: str | None = None,
    draw_key: str | None = None,
    text_key: str | None = None,
    timestamp_key: str | None = None,
    urls_key: str | None = None,
    run_key: str | None = None,
    question_key: str | None = None,
    date_order: Literal["mdy", "dmy"] | None = None,
    draw_target: int | None = None,
    seed: int | None = None,
    track: Data | None = None,
    embeddings: FilePath | None = None,
    embedding_model: str | None = None,
    embedding_pooling: Literal["mean", "cls", "lasttoken"] | None = None,
    embedding_prefix: str | None = None,
    api_key_env: str | None = None,
    emit_vectors: FilePath | None = None,
    stopwords: Data | None = None,
    out: FilePath | None = None,
    force: bool = False,
    jobs: int | None = None,
) -> Result:
    """Test whether answers changed by more than repeats differ anyway.

    Args:
        files: Tables of question_id, wave and text, with repeated draws in each wave, or a release that `out` wrote.
        on: A channel that sets the verdict (default: all that can run).
        each_wave: If False, compare the first and the last wave alone.
        early: The wave to start at, as after a change that you accept (default: the first).
        late: The wave to end at; with `early`, only those two are compared.
        waves: The order of the waves, where neither dates nor names tell it.
        id_key: The question's id (default: question_id).
        engine_key: The system that answered, if there are several.
        wave_key: The wave's name.
        draw_key: The draw's number, or none if each row is a new draw.
        text_key: The answer.
        timestamp_key: When the answer was given.
        urls_key: The cited URLs (default: urls, else those in the answer).
        run_key: The run that made the observation.
        question_key: The question's text.
        date_order: How to read a date such as 01/02/2024.
        draw_target: The planned draws per wave (default: the commonest number).
        seed: Seed of the random draws.
        track: A file of names, one on each line, whose mentions are counted.
        embeddings: Vectors from a model (default, multilingual, a Hugging Face name or a folder), an endpoint's URL, or a vectors file that Floor wrote.
        embedding_model: The model to ask an embeddings endpoint for.
        embedding_pooling: How to pool tokens, for a model whose files do not say.
        embedding_prefix: What the model expects before each text, such as "query: ", or "" for nothing.
        api_key_env: The variable that holds that endpoint's key (default: OPENAI_API_KEY, for OpenAI or OPENAI_BASE_URL alone).
        emit_vectors: Write the vectors, from which the run can be repeated with no model.
        stopwords: A file of words to ignore, or none (default: English).
        out: Write cells.csv, gap-pairs.csv, summary.json and SHA256SUMS.txt.
        force: Replace or remove files in `out` that Floor did not write, or that were edited.
        jobs: Threads to use (default: all cores).
    """
    return call("drift", locals(), {"files": "arguments", "on": "values", "each_wave": "on", "early": "value", "late": "value", "waves": "values", "id_key": "value", "engine_key": "value", "wave_key": "value", "draw_key": "value", "text_key": "value", "timestamp_key": "value", "urls_key": "value", "run_key": "value", "question_key": "value", "date_order": "value", "draw_target": "value", "seed": "value", "track": "table", "embeddings": "value", "embedding_model": "value", "embedding_pooling": "value", "embedding_prefix": "value", "api_key_env": "value", "emit_vectors": "value", "stopwords": "table", "out": "value", "force": "off", "jobs": "value"})
