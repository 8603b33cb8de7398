"""Compares what docs/examples/embed.c prints, on the standard input, with ONNX Runtime: MODEL SENTENCE..."""

import sys

import numpy as np
import onnxruntime

session = onnxruntime.InferenceSession(sys.argv[1])
for sentence, line in zip(sys.argv[2:], sys.stdin, strict=True):
    ids = np.array([sentence.split()], np.int64)
    feeds = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    (hidden,) = session.run(["last_hidden_state"], feeds)
    np.testing.assert_allclose(np.array(line.split(), np.float32), hidden[0, 0], rtol=1e-3, atol=1e-4)
    print(f"{ids.size} tokens match")
