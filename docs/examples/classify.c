// Asks a model for its sizes, maps its weights, and lends it an allocator:
//   onnx-ir-compile model.onnx -o model.o --weights-file=model.bin
//   cc -I. classify.c model.o -lm && ./a.out
#include "model.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

static void check(int32_t error) {
  if (error) {
    fprintf(stderr, "error: %s\n", model_message(error));
    exit(EXIT_FAILURE);
  }
}

static void *allocate(void *user, size_t bytes) { return malloc(bytes); }
static void release(void *user, void *memory) { free(memory); }

int main(void) {
  static float image[3 * 24 * 32];
  model_inputs in = {.x = {image, {1, 3, 24, 32}}};
  model_outputs out;
  model_context context = {.allocate = allocate, .release = release};
  check(model_output_sizes(&in, &out));
  check(model_workspace_size(&in, &context.workspace_bytes));
  out.y.data = malloc(out.y.bytes);
  context.workspace = malloc(context.workspace_bytes);

  struct stat status;
  int file = open("model.bin", O_RDONLY);
  if (file < 0 || fstat(file, &status) != 0)
    return perror("model.bin"), EXIT_FAILURE;
  context.weights_bytes = status.st_size;
  context.weights = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  if (context.weights == MAP_FAILED)
    return perror("model.bin"), EXIT_FAILURE;

  check(model_run(&in, &out, &context));
  for (int64_t i = 0; i < out.y.shape[1]; ++i)
    printf("class %d: %g\n", (int)i, out.y.data[i]);
  free(context.workspace);
  free(out.y.data);
}
