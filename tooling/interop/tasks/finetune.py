"""Fine-tunes an encoder on a split, with `floor_eval` as it is installed: finetune.py TEST TRAIN MODEL OUT."""

import sys

import floor_eval

test, train, model, out = sys.argv[1:]
floor_eval.finetune(test, train=train, model=model, out=out, text_key="text")
