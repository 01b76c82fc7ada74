// Lights Out on a 4 by 4 board: pressing a light switches it and its neighbours.
// Finds the boards that can be solved, and the most presses that one needs.

#include <stdio.h>
#include <stdlib.h>

#include "pleach.h"

enum { SIDE = 4, LIGHTS = SIDE * SIDE };

static void check(PleachStatus status) {
  if (status != PLEACH_STATUS_OK) {
    fprintf(stderr, "error: %s\n", pleach_error_message());
    exit(EXIT_FAILURE);
  }
}

typedef PleachStatus Operation(const PleachDiagram *, const PleachDiagram *, PleachDiagram **);

// Combines two diagrams, and frees them.
static PleachDiagram *take(Operation *operation, PleachDiagram *f, PleachDiagram *g) {
  PleachDiagram *result;
  check(operation(f, g, &result));
  pleach_free(f);
  pleach_free(g);
  return result;
}

static PleachDiagram *literal(const PleachManager *dd, uint32_t var, bool value) {
  PleachDiagram *result;
  check(pleach_bdd_literal(dd, var, value, &result));
  return result;
}

static PleachDiagram *constant(const PleachManager *dd, bool value) {
  PleachDiagram *result;
  check(pleach_bdd_constant(dd, value, &result));
  return result;
}

int main(void) {
  PleachManager *dd;
  check(pleach_manager_new(1, 256 << 20, &dd));

  // Each light has a variable for now, and right below it one for after the press.
  uint32_t first, now[LIGHTS], next[LIGHTS];
  check(pleach_add_vars(dd, 2 * LIGHTS, &first));
  for (uint32_t light = 0; light < LIGHTS; light++) {
    now[light] = first + 2 * light;
    next[light] = now[light] + 1;
  }
  PleachVarSet *board;
  PleachPairing *pairs;
  check(pleach_var_set_new(dd, now, LIGHTS, &board));
  check(pleach_pairing_new(dd, now, next, LIGHTS, &pairs));

  PleachDiagram *step = constant(dd, false), *solvable = constant(dd, true);
  for (int pressed = 0; pressed < LIGHTS; pressed++) {
    PleachDiagram *press = constant(dd, true);
    for (int light = 0; light < LIGHTS; light++) {
      int distance = abs(light / SIDE - pressed / SIDE) + abs(light % SIDE - pressed % SIDE);
      Operation *relation = distance <= 1 ? pleach_xor : pleach_bdd_iff;
      press = take(pleach_and, press, take(relation, literal(dd, now[light], true), literal(dd, next[light], true)));
    }
    step = take(pleach_or, step, press);
    solvable = take(pleach_and, solvable, literal(dd, now[pressed], false));
  }

  // Go backwards from the dark board, until no press adds another.
  int presses = 0;
  for (;; presses++) {
    PleachDiagram *before;
    bool is_known;
    check(pleach_preimage(solvable, step, pairs, &before));
    check(pleach_is_subset(before, solvable, &is_known));
    solvable = take(pleach_or, solvable, before);
    if (is_known) {
      break;
    }
  }

  char *count;
  check(pleach_count(solvable, board, &count));
  printf("%s boards can be solved, each in at most %d presses\n", count, presses);

  pleach_text_free(count);
  pleach_free(solvable);
  pleach_free(step);
  pleach_pairing_free(pairs);
  pleach_var_set_free(board);
  pleach_manager_free(dd);
  return EXIT_SUCCESS;
}
