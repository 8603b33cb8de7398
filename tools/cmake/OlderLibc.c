//===- OlderLibc.c - What glibc 2.35 lacks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <stdint.h>
#include <unistd.h>

/// LLVM names its temporary files with this, and needs nothing else of glibc
/// 2.36. So with it the wheel runs on Ubuntu 22.04 too.
// NOLINTNEXTLINE(readability-identifier-naming): the name is glibc's.
__attribute__((visibility("hidden"))) uint32_t arc4random(void) {
  uint32_t number = 0;
  (void)getentropy(&number, sizeof number);
  return number;
}
