// As harness.c, for a Cortex-M without an operating system or a C library. It
// prints through the debugger, and has static memory only.
#include "model.h"

#include "case.h"

// The helpers that a C compiler's own library would bring.
void __aeabi_memcpy(char *to, const char *from, size_t bytes) {
  while (bytes--)
    *to++ = *from++;
}
void __aeabi_memset(char *to, size_t bytes, int value) {
  while (bytes--)
    *to++ = value;
}
void __aeabi_memclr(char *to, size_t bytes) { __aeabi_memset(to, bytes, 0); }
#define ALIGNED(name)                                                          \
  __typeof(name) name##4 __attribute__((alias(#name)));                        \
  __typeof(name) name##8 __attribute__((alias(#name)))
ALIGNED(__aeabi_memcpy);
ALIGNED(__aeabi_memset);
ALIGNED(__aeabi_memclr);

// The sizes of the test's model are small.
#define HELPER __attribute__((pcs("aapcs")))
typedef int64_t Pair __attribute__((vector_size(16)));
HELPER Pair __aeabi_ldivmod(int64_t x, int64_t y) {
  return (Pair){(int32_t)x / (int32_t)y, (int32_t)x % (int32_t)y};
}
HELPER Pair __aeabi_uldivmod(int64_t x, int64_t y) {
  return __aeabi_ldivmod(x, y);
}
HELPER float __aeabi_l2f(int64_t x) { return (int32_t)x; }

enum { Write = 5, Open = 1, Exit = 0x18, Success = 0x20026 };

// The qemu-user of Debian 12 starts no Cortex-M, so a Cortex-A runs the code.
// That takes this call as `svc`, and not as `bkpt`.
static int callDebugger(int operation, const void *argument) {
  register int r0 __asm("r0") = operation;
  register const void *r1 __asm("r1") = argument;
  __asm volatile("svc 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

static void print(const char *text, size_t length) {
  static int console;
  if (!console)
    console = callDebugger(Open, (size_t[]){(size_t)":tt", 4, 3});
  callDebugger(Write, (size_t[]){console, (size_t)text, length});
}

static void printNumber(uint32_t number) {
  char digits[11];
  size_t start = sizeof digits;
  digits[--start] = ' ';
  do
    digits[--start] = '0' + number % 10;
  while (number /= 10);
  print(digits + start, sizeof digits - start);
}

void _start(void) {
  static char workspace[MODEL_WORKSPACE_BYTES];
  static uint32_t logits[16];
  static model_outputs out = {.logits = {(float *)logits, sizeof logits}};
  static model_context context = {workspace, sizeof workspace};
  if (model_run(&inputs, &out, &context))
    callDebugger(Exit, 0);
  print("0 0\n", 4);
  printNumber(out.logits.shape[0]);
  printNumber(out.logits.shape[1]);
  print("\n", 1);
  for (int i = 0; i < out.logits.shape[1]; ++i)
    printNumber(logits[i]);
  callDebugger(Exit, (void *)Success);
}
