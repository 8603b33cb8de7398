//===- SanitizerOptions.cpp - Linked into each sanitized program ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A finding aborts, since a sanitizer's exit code 1 would pass for a refusal.

/// The prebuilt MLIR and protobuf use memory that their inline functions poison
/// in our code, and never unpoison it.
extern "C" const char *__asan_default_options() {
  return "abort_on_error=1:allow_user_poisoning=0";
}

extern "C" const char *__ubsan_default_options() {
  return "abort_on_error=1:print_stacktrace=1";
}

/// MLIR's uniquer makes its locks on demand, and publishes each through an
/// atomic that ThreadSanitizer cannot see in the prebuilt library.
extern "C" const char *__tsan_default_suppressions() {
  return "race_top:pthread_rwlock_rdlock\nrace_top:pthread_rwlock_wrlock\n";
}
