//===- Report.cpp - Shows and compares outputs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Report.h"

#include "Dialect/TensorData/Layout.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <complex>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using Number = std::complex<double>;

static SmallVector<Number> getNumbers(const TensorData &data) {
  auto complex = dyn_cast<ComplexType>(data.getElementType());
  if (!complex)
    return llvm::to_vector_of<Number>(data.getFloats());
  int64_t stored = data.isSplat() ? 1 : data.size();
  SmallVector<double> parts =
      TensorData::fromBytes(
          RankedTensorType::get({stored, 2}, complex.getElementType()),
          data.getBytes())
          .getFloats();
  return llvm::map_to_vector<0>(llvm::seq(data.size()), [&](int64_t i) {
    return Number(parts[i % stored * 2], parts[i % stored * 2 + 1]);
  });
}

static std::string formatReal(double value) {
  std::string text;
  // The C library shows the sign of a NaN, which machines do not agree on.
  llvm::raw_string_ostream(text)
      << llvm::format("%g", std::isnan(value) ? std::abs(value) : value);
  return text;
}

static std::string formatElement(const TensorData &data, int64_t position) {
  TensorData element = data.take({}, position);
  Layout layout = Layout::of(data.getElementType());
  if (layout.isInteger()) {
    int64_t value = element.getInts().front();
    if (layout.kind == Layout::Kind::Bool)
      return value ? "true" : "false";
    return layout.kind == Layout::Kind::Unsigned ? llvm::utostr(value)
                                                 : llvm::itostr(value);
  }
  Number value = getNumbers(element).front();
  if (layout.isReal())
    return formatReal(value.real());
  return "(" + formatReal(value.real()) + ", " + formatReal(value.imag()) + ")";
}

void runner::printView(const TensorData &data, raw_ostream &os) {
  constexpr int64_t kMaxShown = 16;
  os << data.getType() << " = [";
  llvm::interleaveComma(llvm::seq(std::min(data.size(), kMaxShown)), os,
                        [&](int64_t i) { os << formatElement(data, i); });
  os << (data.size() > kMaxShown ? ", ...]" : "]");
}

static std::string formatIndex(ArrayRef<int64_t> shape, int64_t position) {
  SmallVector<int64_t> index(shape);
  for (int64_t &entry : llvm::reverse(index))
    position /= std::exchange(entry, position % entry);
  return llvm::formatv("[{0}]", llvm::make_range(index.begin(), index.end()));
}

/// Infinite where only one of the two is a NaN.
static double getDistance(double found, double expected) {
  if (found == expected || (std::isnan(found) && std::isnan(expected)))
    return 0;
  return std::isnan(found - expected) ? INFINITY : std::abs(found - expected);
}

namespace {
/// Sums up the errors of a tensor's elements.
struct Errors {
  void add(int64_t position, double error, double allowed) {
    bool isWrong = error > allowed || std::isinf(error);
    // An element that is wrong says more than a larger one that is not.
    if (std::pair(isWrong, error) > std::pair(numWrong != 0, largest)) {
      largest = error;
      largestAt = position;
    }
    numWrong += isWrong;
  }

  double largest = 0;
  int64_t largestAt = 0, numWrong = 0;
};
} // namespace

static Errors compareIntegers(const TensorData &found,
                              const TensorData &expected) {
  bool isUnsigned = found.getElementType().isUnsignedInteger();
  Errors errors;
  for (auto [i, lhs, rhs] :
       llvm::enumerate(found.getInts(), expected.getInts())) {
    uint64_t lhsBits = lhs, rhsBits = rhs;
    bool isLess = isUnsigned ? lhsBits < rhsBits : lhs < rhs;
    uint64_t distance = isLess ? rhsBits - lhsBits : lhsBits - rhsBits;
    errors.add(i, static_cast<double>(distance), /*allowed=*/0);
  }
  return errors;
}

static Errors compareNumbers(const TensorData &found,
                             const TensorData &expected, Tolerance tolerance) {
  Errors errors;
  for (auto [i, lhs, rhs] :
       llvm::enumerate(getNumbers(found), getNumbers(expected)))
    errors.add(i,
               std::hypot(getDistance(lhs.real(), rhs.real()),
                          getDistance(lhs.imag(), rhs.imag())),
               tolerance.absolute + tolerance.relative * std::abs(rhs));
  return errors;
}

Comparison runner::compare(const TensorData &found, const TensorData &expected,
                           Tolerance tolerance) {
  if (found.getType() != expected.getType())
    return {false, llvm::formatv("expected {0}, but found {1}",
                                 expected.getType(), found.getType())};
  Errors errors = Layout::of(found.getElementType()).isInteger()
                      ? compareIntegers(found, expected)
                      : compareNumbers(found, expected, tolerance);
  std::string summary;
  if (errors.numWrong != 0)
    summary = llvm::formatv("{0} of {1} elements differ; ", errors.numWrong,
                            found.size());
  summary += "the largest error is " + formatReal(errors.largest);
  if (errors.largest != 0)
    summary += llvm::formatv(", at {0}: expected {1}, but found {2}",
                             formatIndex(found.getShape(), errors.largestAt),
                             formatElement(expected, errors.largestAt),
                             formatElement(found, errors.largestAt));
  return {errors.numWrong == 0, summary};
}
