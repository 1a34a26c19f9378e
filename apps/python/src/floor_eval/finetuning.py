"""A fine-tuned encoder as a reader. It needs the extra `finetune`, which brings PyTorch and transformers."""

import json
import random
import tempfile
from pathlib import Path
from typing import Any

from .errors import FloorError
from .jobs import audit
from .tables import Data, FilePath

_Row = dict[str, Any]
_BATCH = 32
_HEAD_RATE = 1e-3


def _batches(rows: list[_Row]) -> list[list[_Row]]:
    """Rows of like length go together, which spares the padding."""
    ordered = sorted(rows, key=lambda row: sum(map(len, row["texts"])))
    return [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]


def _scores(
    learn: list[_Row], score: list[_Row], model: str, epochs: int, rate: float, length: int, seed: int
) -> dict[str, list[float]]:
    """Trains the encoder and a linear head on some rows, and gives the log-probabilities of others, by id."""
    try:
        import torch
        from transformers import AutoModel, AutoTokenizer
    except ImportError as error:
        raise FloorError("finetune needs PyTorch and transformers: install the extra `finetune`.") from error

    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    tokenizer, encoder = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model).to(device)
    encoder.get_input_embeddings().requires_grad_(False)
    classes = len(learn[0].get("classes", []))
    head = torch.nn.Linear(encoder.config.hidden_size, classes or 1).to(device)

    def logits(batch: list[_Row]) -> Any:
        joint = f" {tokenizer.sep_token or ''} "
        texts = [text for row in batch for text in ([joint.join(row["texts"])] if classes else row["texts"])]
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=length, return_tensors="pt")
        mask = tokens.to(device)["attention_mask"].unsqueeze(-1)
        out = head((encoder(**tokens).last_hidden_state * mask).sum(1) / mask.sum(1))
        if classes:
            return out
        options = out.squeeze(-1).split([len(row["texts"]) for row in batch])
        return torch.nn.utils.rnn.pad_sequence(options, batch_first=True, padding_value=-1e9)

    optimiser = torch.optim.AdamW(
        [{"params": encoder.parameters(), "lr": rate}, {"params": head.parameters(), "lr": _HEAD_RATE}]
    )
    batches, order = _batches(learn), random.Random(seed)
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(10 * (step + 1) / steps, 1 - step / steps)
    )
    encoder.train()
    for _ in range(epochs):
        for batch in order.sample(batches, len(batches)):
            answers = torch.tensor([row["answer"] for row in batch], device=device)
            torch.nn.functional.cross_entropy(logits(batch), answers).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    encoder.eval()
    with torch.no_grad():
        return {
            row["id"]: own[: classes or len(row["texts"])]
            for batch in _batches(score)
            for row, own in zip(batch, logits(batch).log_softmax(-1).tolist(), strict=True)
        }


def finetune(
    benchmark: Data,
    *,
    train: Data | None = None,
    model: str = "sentence-transformers/all-MiniLM-L6-v2",
    out: FilePath = "reader-scores.jsonl",
    epochs: int = 2,
    learning_rate: float = 8e-5,
    max_length: int = 128,
    seed: int = 0,
    **reading: Any,
) -> Path:
    """Fine-tune a Hugging Face encoder, and write its scores of the benchmark's rows for `reader_scores`.

    It learns from the training split, or else from the other folds. It sees the options, or the text columns,
    and never the question. Further keywords, such as `text_key`, say how the benchmark is read.
    """
    with tempfile.TemporaryDirectory(prefix="floor-") as folder:
        emitted = Path(folder, "rows.jsonl")
        audit(benchmark, train=train, emit_rows=emitted, **reading)
        rows = [json.loads(line) for line in emitted.read_bytes().splitlines()]
    training = [row for row in rows if row["fold"] is None]
    tested = [row for row in rows if row["fold"] is not None]

    lines: list[_Row] = []
    for fold in [None] if training else sorted({row["fold"] for row in tested}):
        learn = training or [row for row in tested if row["fold"] != fold]
        score = [row for row in tested if fold in (None, row["fold"])]
        scores = _scores(learn, score, model, epochs, learning_rate, max_length, seed)
        lines += [{"id": row["id"], "scores": scores[row["id"]], "fold": fold} for row in score]

    path = Path(out).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    return path
