// Embeds each argument, a list of token ids, and takes no memory from the heap:
//   onnx-ir-compile minilm.onnx -o encoder.o && cc -I. embed.c encoder.o -lm
//   ./a.out "101 7592 102" "101 7592 1010 2088 999 102"
#include "encoder.h"

#include <stdio.h>
#include <stdlib.h>

enum { MaxTokens = 256, MaxWidth = 384 };
static int64_t ids[MaxTokens], mask[MaxTokens], types[MaxTokens];
static float hidden[MaxTokens * MaxWidth];
static char workspace[16 << 20];

int main(int argc, char **argv) {
  for (int i = 1; i < argc; ++i) {
    int64_t length = 0;
    for (char *text = argv[i]; *text && length < MaxTokens; mask[length++] = 1)
      ids[length] = strtoll(text, &text, 10);

    encoder_inputs in = {.input_ids = {ids, {1, length}},
                         .attention_mask = {mask, {1, length}},
                         .token_type_ids = {types, {1, length}}};
    encoder_outputs out = {.last_hidden_state = {hidden, sizeof hidden}};
    encoder_context context = {workspace, sizeof workspace};
    int32_t error = encoder_run(&in, &out, &context);
    if (error) {
      fprintf(stderr, "error: %s\n", encoder_message(error));
      return EXIT_FAILURE;
    }

    // The first token's state stands for the sentence.
    int64_t width = out.last_hidden_state.shape[2];
    for (int64_t k = 0; k < width; ++k)
      printf("%g%c", hidden[k], k + 1 < width ? ' ' : '\n');
  }
}
