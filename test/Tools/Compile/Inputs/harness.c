// Runs a compiled model as `case.h` says, and prints its outputs' bits. It
// fails if the model writes past its memory, leaks, or is not re-entrant.
#include "model.h"

#include "case.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                      \
  ((condition) ? (void)0 : (fprintf(stderr, "not %s\n", #condition), exit(2)))

enum { Margin = 64, Filler = 0xa5 };

typedef struct {
  long numHeld, numAsked, failing;
} Heap;

// Gives memory between two margins, of which the first holds its size.
static void *getGuarded(size_t bytes) {
  char *memory = malloc(bytes + 2 * Margin);
  memset(memory, Filler, bytes + 2 * Margin);
  memcpy(memory, &bytes, sizeof bytes);
  return memory + Margin;
}

static void freeGuarded(void *data) {
  unsigned char *memory = (unsigned char *)data - Margin;
  size_t bytes;
  memcpy(&bytes, memory, sizeof bytes);
  for (size_t i = sizeof bytes; i < Margin; ++i)
    EXPECT(memory[i] == Filler);
  for (size_t i = 0; i < Margin; ++i)
    EXPECT(memory[Margin + bytes + i] == Filler);
  memset(data, Filler, bytes);
  free(memory);
}

static void *allocate(void *user, size_t bytes) {
  Heap *heap = user;
  if (++heap->numAsked == heap->failing)
    return NULL;
  ++heap->numHeld;
  return getGuarded(bytes);
}

static void release(void *user, void *memory) {
  --((Heap *)user)->numHeld;
  freeGuarded(memory);
}

typedef struct {
  Heap heap;
  model_outputs outputs;
  int32_t error;
} Run;

static void *run(void *argument) {
  Run *r = argument;
  model_context context = {.allocate = allocate, .release = release};
  context.user = &r->heap;
  if ((r->error = model_output_sizes(&inputs, &r->outputs)) ||
      (r->error = model_workspace_size(&inputs, &context.workspace_bytes)))
    return NULL;
  char *workspace = getGuarded(context.workspace_bytes + 1);
  context.workspace = workspace + 1;
#define X(name, Bits)                                                          \
  r->outputs.name.data =                                                       \
      r->outputs.name.bytes ? getGuarded(r->outputs.name.bytes) : NULL;
  OUTPUTS(X)
#undef X
  r->error = model_run(&inputs, &r->outputs, &context);
  EXPECT(!r->error || r->heap.numHeld == 0);
  freeGuarded(workspace);
  return NULL;
}

int main(void) {
  Run runs[3] = {0};
  pthread_t threads[3];
  for (int i = 0; i < 3; ++i)
    EXPECT(pthread_create(&threads[i], NULL, run, &runs[i]) == 0);
  for (int i = 0; i < 3; ++i)
    pthread_join(threads[i], NULL);
  if (runs[0].error) {
    fprintf(stderr, "error: %s\n", model_message(runs[0].error));
    return 1;
  }

  for (long i = 1; i <= runs[0].heap.numAsked && i <= 50; ++i) {
    Run failing = {.heap = {.failing = i}};
    run(&failing);
    EXPECT(strstr(model_message(failing.error), "not enough memory"));
  }

  model_outputs *out = &runs[0].outputs;
  printf("%ld %ld\n", runs[0].heap.numAsked, runs[0].heap.numHeld);
#define X(name)                                                                \
  for (size_t i = 0; i < sizeof out->name.shape / sizeof(int64_t); ++i)        \
    printf("%lld ", (long long)out->name.shape[i]);
  SHAPED_OUTPUTS(X)
#undef X
#define X(name, Bits)                                                          \
  printf("\n");                                                                \
  for (size_t i = 0; i < out->name.bytes / sizeof(Bits); ++i) {                \
    Bits bits[3];                                                              \
    for (int k = 0; k < 3; ++k)                                                \
      memcpy(&bits[k], (Bits *)runs[k].outputs.name.data + i, sizeof(Bits));   \
    EXPECT(bits[0] == bits[1] && bits[0] == bits[2]);                          \
    printf("%llu ", (unsigned long long)bits[0]);                              \
  }                                                                            \
  if (out->name.data)                                                          \
    freeGuarded(out->name.data);
  OUTPUTS(X)
  printf("\n");
}
