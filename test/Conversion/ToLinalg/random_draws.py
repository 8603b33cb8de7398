# REQUIRES: jit
# RUN: env PYTHONPATH=%S/../../utils %python %s %t

"""Holds the random operators to their distributions, within five standard errors."""

import sys
from pathlib import Path

import numpy as np
import onnx.parser

from lowered import Lowered

COUNT = 40000
TEXT = """
<ir_version: 10, opset_import: ["": 22]>
g (float[n] x, float[2, 3] scores) => (uniform, half, twin, normal, seeded, same, other, coin, classes, kept, mask)
  <float ratio = {0.25}, bool training = {1}> {
  uniform = RandomUniformLike<low = 2.0, high = 5.0>(x)
  half = RandomUniformLike<dtype = 10>(x)
  twin = RandomUniformLike<dtype = 10>(x)
  normal = RandomNormal<shape = [200, 200], mean = 3.0, scale = 2.0, dtype = 11>()
  seeded = RandomNormalLike<seed = 1.0>(x)
  same = RandomNormalLike<seed = 1.0>(x)
  other = RandomNormalLike<seed = 2.0>(x)
  coin = Bernoulli(x)
  classes = Multinomial<sample_size = 40000>(scores)
  kept, mask = Dropout(x, ratio, training)
}
"""


def has_share(events, share):
    return abs(events.mean() - share) <= 5 * np.sqrt(share * (1 - share) / COUNT)


def are_unrelated(first, second):
    return abs(np.corrcoef(first, second)[0, 1]) < 5 / np.sqrt(COUNT)


odds = np.array([[0.2, 0.3, 0.5], [0, 0.9, 0.1]], np.float32)
with np.errstate(divide="ignore"):
    feeds = {"x": np.full(COUNT, 0.3, np.float32), "scores": np.log(odds) + 7}
lowered = Lowered(onnx.parser.parse_model(TEXT), Path(sys.argv[1]))
uniform, half, twin, normal, seeded, same, other, coin, classes, kept, mask = lowered.run(feeds)

assert all(has_share(uniform < 2 + 3 * share, share) for share in (0, 0.1, 0.5, 0.9, 1))
assert half.max() < 1 and are_unrelated(half, twin) and are_unrelated(uniform[1:], uniform[:-1])
assert all(has_share(normal < 3 + 2 * z, share) for z, share in [(-2, 0.02275), (0, 0.5), (1, 0.84134)])
assert np.array_equal(seeded, same) and are_unrelated(seeded, other)
assert has_share(coin, 0.3)
assert all(has_share(classes[row] == k, share) for (row, k), share in np.ndenumerate(odds))
assert has_share(mask, 0.75) and np.allclose(kept, mask * 0.4)
