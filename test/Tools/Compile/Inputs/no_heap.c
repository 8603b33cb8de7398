// Ends a program that asks for any memory from the heap, also in a library.
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void giveBuffer(void) {
  static char buffer[BUFSIZ];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

void *malloc(size_t bytes) { abort(); }
void *calloc(size_t count, size_t bytes) { abort(); }
void *realloc(void *memory, size_t bytes) { abort(); }
void *aligned_alloc(size_t alignment, size_t bytes) { abort(); }
void *memalign(size_t alignment, size_t bytes) { abort(); }
int posix_memalign(void **memory, size_t alignment, size_t bytes) { abort(); }
