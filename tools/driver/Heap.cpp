//===- Heap.cpp - The process's memory ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Heap.h"

#include <cstdint>
#include <cstdlib>
#include <initializer_list>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

// glibc can do this itself, but only if the environment says so. So the heap is
// grown in advance, which takes addresses and no memory, and is kept that size.
void mlir::onnx_ir::driver::preferHugePages() {
#ifdef __GLIBC__
  constexpr size_t kSize = 1 << 30, kHugePage = 2 << 20;
  constexpr int kDefaultMaxMappings = 1 << 16;
  // Addresses count towards these limits.
  for (int resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit limit;
        getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY)
      return;
  // This fails under another allocator, such as a sanitizer's.
  if (!mallopt(M_TRIM_THRESHOLD, kSize + kHugePage))
    return;

  mallopt(M_MMAP_MAX, 0);
  if (auto *room = static_cast<char *>(std::malloc(kSize))) {
    size_t padding = -reinterpret_cast<uintptr_t>(room) % kHugePage;
    madvise(room + padding, kSize - padding, MADV_HUGEPAGE);
    std::free(room);
  }
  mallopt(M_MMAP_MAX, kDefaultMaxMappings);
#endif
}
