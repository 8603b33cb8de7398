// Calls the model of errors.onnxtxt rightly, and then in each wrong way.
#include "model.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

static void *allocate(void *user, size_t bytes) { return malloc(bytes); }

static void mapWeights(const char *path, model_context *context) {
  int file = open(path, O_RDONLY);
  struct stat status;
  fstat(file, &status);
  context->weights_bytes = status.st_size;
  context->weights = mmap(0, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
}

#define TRY(mistake)                                                           \
  do {                                                                         \
    model_inputs in = inputs;                                                  \
    model_outputs out = outputs;                                               \
    model_context context = shared;                                            \
    mistake;                                                                   \
    puts(model_message(model_run(&in, &out, &context)));                       \
  } while (0)

int main(void) {
  static char workspace[1 << 16];
  float x[] = {0, 1, 1, -1}, y[2], draw;
  int64_t index[] = {2, 0};
  model_inputs inputs = {{x, {2, 2}}, {index, {2}}};
  model_outputs outputs;
  model_context shared = {workspace, sizeof workspace, .allocate = allocate};
  mapWeights("model.bin", &shared);

  model_output_sizes(&inputs, &outputs);
  printf("sizes: %d bytes of %d, %d bytes of %d x %d\n", (int)outputs.y.bytes,
         (int)outputs.y.shape[0], (int)outputs.found.bytes,
         (int)outputs.found.shape[0], (int)outputs.found.shape[1]);
  outputs.y.data = y;
  outputs.draw.data = &draw;
  if (model_run(&inputs, &outputs, &shared))
    return 1;
  printf("good: %g %g, found %d\n", y[0], y[1], (int)outputs.found.shape[1]);

  float first = draw;
  model_run(&inputs, &outputs, &shared);
  printf("another draw: %d, ", draw != first);
  shared.random_state = 0;
  model_run(&inputs, &outputs, &shared);
  printf("the same draw: %d\n", draw == first);

  TRY(in.x.shape[1] = 3);
  TRY(in.x.shape[0] = -1);
  TRY(in.x.shape[0] = INT64_MAX);
  TRY(in.index.shape[0] = 1);
  TRY(in.x.data = NULL);
  TRY(out.y.bytes = 7);
  TRY(context.workspace_bytes = 1);
  TRY(context.allocate = NULL);
  TRY(context.weights = NULL);
  TRY(--context.weights_bytes);
  TRY(mapWeights("other.bin", &context));
  TRY(index[0] = 3);
  printf("%s; %s; %s\n", model_message(0), model_message(-1),
         model_message(100000));
}
