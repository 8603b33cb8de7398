//===- prelude.c - Checks the functions of getCExpressionPrelude ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <assert.h>

int main(void) {
  assert(dim_div(7, 2) == 3 && dim_mod(7, 2) == 1);
  assert(dim_div(-7, 2) == -4 && dim_mod(-7, 2) == 1);
  assert(dim_div(7, -2) == -4 && dim_mod(7, -2) == -1);
  assert(dim_div(-7, -2) == 3 && dim_mod(-7, -2) == -1);
  assert(dim_div(-6, 2) == -3 && dim_mod(-6, 2) == 0);
  assert(dim_div(7, 0) == -1 && dim_mod(7, 0) == -1);
  assert(dim_min(-1, 2) == -1 && dim_max(-1, 2) == 2);
  assert(dim_broadcast(1, 0) == 0 && dim_broadcast(0, 1) == 0);
  assert(dim_broadcast(3, 3) == 3 && dim_broadcast(2, 3) == -1);
}
