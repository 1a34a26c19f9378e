"""Saves a model of sentence-transformers as a folder with ONNX weights, as Floor reads one."""

import sys

import torch
from sentence_transformers import SentenceTransformer


class TokenVectors(torch.nn.Module):
    def __init__(self, encoder: torch.nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


name, folder = sys.argv[1:]
model = SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
model.save(folder, create_model_card=False)
sample = model.tokenize(["A sample.", "A longer one, so that the first is padded."])
inputs = ["input_ids", "attention_mask"]
torch.onnx.export(
    TokenVectors(model[0].auto_model).eval(),
    tuple(sample[key] for key in inputs),
    f"{folder}/model.onnx",
    input_names=inputs,
    output_names=["last_hidden_state"],
    dynamic_axes={key: {0: "texts", 1: "tokens"} for key in [*inputs, "last_hidden_state"]},
    opset_version=17,
    dynamo=False,
)
