//===- kernels.h - What the generated code calls ------------------*- C -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/// A tensor of fewer than four axes has leading sizes of 1.
typedef struct {
  int64_t size[4];
  float *data;
} Tensor;
typedef struct {
  int64_t n, c, h, w;
} Index;
typedef struct {
  int64_t strides[2], dilations[2], pads[4];
} Window;

/// Stands for an omitted bias.
#define NONE ((Tensor){{1, 1, 1, 1}, (float[]){0}})

static inline int64_t count(Tensor t) {
  return t.size[0] * t.size[1] * t.size[2] * t.size[3];
}

static inline Tensor allocate(const int64_t *size) {
  Tensor t = {{size[0], size[1], size[2], size[3]}, NULL};
  double bytes = 4.0 * size[0] * size[1] * size[2] * size[3];
  if (bytes < 0 || bytes > (double)PTRDIFF_MAX || !(t.data = malloc(bytes + 1)))
    abort();
  return t;
}

static inline Index locate(Tensor t, int64_t i) {
  int64_t row = i / t.size[3], plane = row / t.size[2];
  return (Index){plane / t.size[1], plane % t.size[1], row % t.size[2],
                 i % t.size[3]};
}

/// An axis of size 1 broadcasts.
static inline float at(Tensor t, Index i) {
  int64_t plane = i.n % t.size[0] * t.size[1] + i.c % t.size[1];
  return t.data[(plane * t.size[2] + i.h % t.size[2]) * t.size[3] +
                i.w % t.size[3]];
}

/// What tap `h`, `w` of the window for the output `i` sees.
static inline float tap(Tensor x, Window window, Index i, int64_t h, int64_t w,
                        float padding) {
  i.h = i.h * window.strides[0] + h * window.dilations[0] - window.pads[0];
  i.w = i.w * window.strides[1] + w * window.dilations[1] - window.pads[1];
  bool isInside = i.h >= 0 && i.h < x.size[2] && i.w >= 0 && i.w < x.size[3];
  return isInside ? at(x, i) : padding;
}

static inline void conv(Tensor y, Tensor x, Tensor w, Tensor bias,
                        Window window, int64_t groups) {
  int64_t taps = w.size[1] * w.size[2] * w.size[3];
  for (int64_t i = 0; i < count(y); ++i) {
    Index out = locate(y, i), in = out;
    y.data[i] = at(bias, (Index){0, 0, 0, out.c});
    for (int64_t j = 0; j < taps; ++j) {
      Index k = locate(w, j);
      in.c = out.c / (y.size[1] / groups) * w.size[1] + k.c;
      y.data[i] += w.data[out.c * taps + j] * tap(x, window, in, k.h, k.w, 0);
    }
  }
}

static inline void maxPool(Tensor y, Tensor x, Window window, int64_t height,
                           int64_t width) {
  for (int64_t i = 0; i < count(y); ++i) {
    y.data[i] = -INFINITY;
    for (int64_t j = 0; j < height * width; ++j)
      y.data[i] = fmaxf(y.data[i], tap(x, window, locate(y, i), j / width,
                                       j % width, -INFINITY));
  }
}

static inline void averagePlanes(Tensor y, Tensor x) {
  for (int64_t i = 0; i < count(y); ++i) {
    int64_t area = count(x) / count(y);
    y.data[i] = 0;
    for (int64_t j = 0; j < area; ++j)
      y.data[i] += x.data[i * area + j] / area;
  }
}

static inline void gemm(Tensor y, Tensor a, Tensor b, Tensor c, float alpha,
                        float beta, bool transA, bool transB) {
  for (int64_t i = 0; i < count(y); ++i) {
    Index out = locate(y, i);
    float sum = 0;
    for (int64_t k = 0; k < a.size[transA ? 2 : 3]; ++k)
      sum += at(a, transA ? (Index){0, 0, k, out.h} : (Index){0, 0, out.h, k}) *
             at(b, transB ? (Index){0, 0, out.w, k} : (Index){0, 0, k, out.w});
    y.data[i] = alpha * sum + beta * at(c, out);
  }
}

static inline void softmax(Tensor y, Tensor x) {
  for (int64_t row = 0; row < count(y); row += y.size[3]) {
    float top = -INFINITY, sum = 0;
    for (int64_t i = row; i < row + y.size[3]; ++i)
      top = fmaxf(top, x.data[i]);
    for (int64_t i = row; i < row + y.size[3]; ++i)
      sum += y.data[i] = expf(x.data[i] - top);
    for (int64_t i = row; i < row + y.size[3]; ++i)
      y.data[i] /= sum;
  }
}

static inline void add(Tensor y, Tensor a, Tensor b) {
  for (int64_t i = 0; i < count(y); ++i)
    y.data[i] = at(a, locate(y, i)) + at(b, locate(y, i));
}

static inline void relu(Tensor y, Tensor x) {
  for (int64_t i = 0; i < count(y); ++i)
    y.data[i] = x.data[i] < 0 ? 0 : x.data[i];
}

static inline void copy(Tensor y, Tensor x) {
  for (int64_t i = 0; i < count(y); ++i)
    y.data[i] = x.data[i];
}
