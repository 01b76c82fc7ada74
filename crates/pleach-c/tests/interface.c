// Every function of the interface, against tables of values and on its errors. `.ci/c-interface` runs it.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pleach.h"

#define EXPECT(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, pleach_error_message()), exit(1)))
#define OK(call) EXPECT((call) == PLEACH_STATUS_OK)
#define INVALID(call) EXPECT((call) == PLEACH_STATUS_INVALID_ARGUMENT && *pleach_error_message())
// The call, whose result is `made`, gives the function with this table.
#define GIVES(call, table) (OK(call), EXPECT(table_of(made, is_zdd) == ((table) & UINT16_MAX)), pleach_free(made))

enum { VARS = 4, ROWS = 1 << VARS };
static const uint32_t ALL[VARS] = {0, 1, 2, 3};

// A table has a bit for each row, and a row has a bit for each variable.
static bool at(uint16_t table, unsigned row) { return table >> row & 1; }

static uint16_t table_of(const PleachDiagram *f, bool is_zdd) {
  uint32_t var;
  bool is_empty;
  OK(pleach_top_var(f, &var));
  OK(pleach_is_empty(f, &is_empty));
  if (var == PLEACH_NO_VAR) {
    return is_empty ? 0 : is_zdd ? 1 : UINT16_MAX;
  }
  uint16_t table = 0;
  for (unsigned value = 0; value < 2; value++) {
    PleachDiagram *child;
    OK(pleach_child(f, value, &child));
    uint16_t below = table_of(child, is_zdd);
    for (unsigned row = 0; row < ROWS; row++) {
      table |= ((row >> var & 1) == value && at(below, row & ~(1u << var))) << row;
    }
    pleach_free(child);
  }
  return table;
}

static PleachDiagram *diagram_of(const PleachManager *dd, const PleachVarSet *all, uint16_t table, bool is_zdd) {
  PleachDiagram *family, *set, *next;
  OK(pleach_zdd_empty(dd, &family));
  for (unsigned row = 0; row < ROWS; row++) {
    uint32_t members[VARS], count = 0;
    for (uint32_t var = 0; var < VARS; var++) {
      members[count] = var;
      count += row >> var & 1;
    }
    if (at(table, row)) {
      OK(pleach_zdd_set(dd, members, count, &set));
      OK(pleach_or(family, set, &next));
      pleach_free(set);
      pleach_free(family);
      family = next;
    }
  }
  OK(is_zdd ? pleach_copy(family, &next) : pleach_zdd_to_bdd(family, all, &next));
  pleach_free(family);
  return next;
}

// The table where variable 1 has a value. In a ZDD that variable is then 0.
static uint16_t cofactor(uint16_t table, bool value, bool is_zdd) {
  uint16_t half = table >> 2 * value & 0x3333;
  return is_zdd ? half : half | half << 2;
}

static void check_operations(const PleachManager *dd, uint16_t a, uint16_t b, bool is_zdd) {
  const uint32_t present[] = {0, 2}, next[] = {1, 3};
  PleachVarSet *all, *second;
  PleachPairing *pairs;
  OK(pleach_var_set_new(dd, ALL, VARS, &all));
  OK(pleach_var_set_new(dd, ALL + 1, 1, &second));
  OK(pleach_pairing_new(dd, present, next, 2, &pairs));
  PleachDiagram *f = diagram_of(dd, all, a, is_zdd), *g = diagram_of(dd, all, b, is_zdd), *made;

  uint32_t order[VARS], turned[VARS];
  OK(pleach_order(dd, order, VARS));
  for (unsigned level = 0; level < VARS; level++) {
    turned[level] = order[(level + a) % VARS];
  }
  OK(b % 4 ? pleach_reorder(dd, turned, VARS) : pleach_sift(dd));
  OK(pleach_collect_garbage(dd));

  GIVES(pleach_and(f, g, &made), a & b);
  GIVES(pleach_or(f, g, &made), a | b);
  GIVES(pleach_xor(f, g, &made), a ^ b);
  GIVES(pleach_difference(f, g, &made), a & ~b);
  GIVES(pleach_restrict(f, 1, true, &made), cofactor(a, true, is_zdd));
  GIVES(pleach_exists(f, second, &made), cofactor(a, false, is_zdd) | cofactor(a, true, is_zdd));
  GIVES(pleach_forall(f, second, &made), cofactor(a, false, is_zdd) & cofactor(a, true, is_zdd));
  GIVES(pleach_and_exists(f, g, second, &made), cofactor(a & b, false, is_zdd) | cofactor(a & b, true, is_zdd));

  bool answer;
  double rounded;
  char *count;
  OK(pleach_is_subset(f, g, &answer));
  EXPECT(answer == !(a & ~b));
  OK(pleach_is_disjoint(f, g, &answer));
  EXPECT(answer == !(a & b));
  EXPECT(pleach_equal(f, g) == (a == b) && (a != b || pleach_hash(f) == pleach_hash(g)));
  OK(pleach_count(f, all, &count));
  OK(pleach_count_double(f, NULL, &rounded));
  EXPECT(atoi(count) == __builtin_popcount(a) && rounded == atoi(count));
  pleach_text_free(count);
  OK(pleach_pick(f, all, &made));
  EXPECT(__builtin_popcount(table_of(made, is_zdd)) == (a != 0) && !(table_of(made, is_zdd) & ~a));
  pleach_free(made);

  // The states are the rows of `a` in which the variables 1 and 3 are 0.
  uint16_t states = 0, image = 0, preimage = 0, renamed = 0, joined = 0, minimal = a, maximal = a;
  for (unsigned row = 0; row < ROWS; row++) {
    states |= at(a, row & 5) << row;
    renamed |= at(a, row >> 1 & 5) << row;
    for (unsigned other = 0; other < ROWS; other++) {
      image |= (at(a, other & 5) && at(b, (other & 5) | (row & 5) << 1)) << row;
      preimage |= (at(a, other & 5) && at(b, (row & 5) | (other & 5) << 1)) << row;
      joined |= (at(a, row) && at(b, other)) << (row | other);
      if (row != other && (row & other) == row && at(a, row) && at(a, other)) {
        minimal &= ~(1 << other);
        maximal &= ~(1 << row);
      }
    }
  }
  if (is_zdd) {
    GIVES(pleach_zdd_join(f, g, &made), joined);
    GIVES(pleach_zdd_minimal(f, &made), minimal);
    GIVES(pleach_zdd_maximal(f, &made), maximal);
    INVALID(pleach_bdd_not(f, &made));
  } else {
    PleachDiagram *h = diagram_of(dd, all, states, false);
    GIVES(pleach_bdd_not(f, &made), ~a);
    GIVES(pleach_bdd_implies(f, g, &made), ~a | b);
    GIVES(pleach_bdd_iff(f, g, &made), ~(a ^ b));
    GIVES(pleach_bdd_ite(f, g, h, &made), (a & b) | (~a & states));
    GIVES(pleach_bdd_compose(f, 1, g, &made), (b & cofactor(a, true, false)) | (~b & cofactor(a, false, false)));
    GIVES(pleach_image(h, g, pairs, &made), image);
    GIVES(pleach_preimage(h, g, pairs, &made), preimage);
    GIVES(pleach_rename(h, pairs, &made), renamed);
    OK(pleach_bdd_simplify(f, g, &made));
    EXPECT((table_of(made, false) & b) == (a & b));
    pleach_free(made);
    OK(pleach_bdd_to_zdd(f, all, &made));
    EXPECT(table_of(made, true) == a);
    INVALID(pleach_and(f, made, &made));
    pleach_free(made);
    pleach_free(h);
  }
  pleach_free(f);
  pleach_free(g);
  pleach_pairing_free(pairs);
  pleach_var_set_free(second);
  pleach_var_set_free(all);
}

// Says that the first `half` variables equal the next ones, which takes 2^half nodes in their order.
static PleachStatus halves_equal(const PleachManager *dd, uint32_t half, PleachDiagram **out) {
  PleachDiagram *all = NULL;
  PleachStatus status = pleach_bdd_constant(dd, true, &all);
  for (uint32_t var = 0; var < half && !status; var++) {
    PleachDiagram *x = NULL, *y = NULL, *same = NULL, *next = NULL;
    (void)((status = pleach_bdd_literal(dd, var, true, &x)) || (status = pleach_bdd_literal(dd, half + var, true, &y)) ||
           (status = pleach_bdd_iff(x, y, &same)) || (status = pleach_and(all, same, &next)));
    pleach_free(x);
    pleach_free(y);
    pleach_free(same);
    pleach_free(all);
    all = next;
  }
  *out = all;
  return status;
}

static void check_limits(void) {
  PleachManager *dd;
  PleachBudget *ended, *endless;
  PleachDiagram *f;
  PleachStats stats;
  uint32_t first, order[48];
  size_t nodes;
  OK(pleach_manager_new(2, 4 << 20, &dd));
  OK(pleach_add_vars(dd, 48, &first));
  EXPECT(halves_equal(dd, 24, &f) == PLEACH_STATUS_MEMORY_LIMIT && !f);

  OK(pleach_budget_new(0, &ended));
  OK(pleach_budget_new(INFINITY, &endless));
  pleach_budget_use(ended);
  pleach_budget_free(ended);
  EXPECT(halves_equal(dd, 24, &f) == PLEACH_STATUS_TIME_LIMIT);
  pleach_budget_use(endless);
  pleach_budget_cancel(endless);
  EXPECT(halves_equal(dd, 24, &f) == PLEACH_STATUS_CANCELLED);
  pleach_budget_use(NULL);
  pleach_budget_free(endless);

  OK(pleach_keep_together(dd, (uint32_t[]){0, 24}, 2));
  OK(pleach_set_auto_reorder(dd, true));
  OK(halves_equal(dd, 24, &f));
  OK(pleach_sift(dd));
  OK(pleach_stats(dd, &stats));
  OK(pleach_order(dd, order, 48));
  EXPECT(stats.vars == 48 && stats.reorderings > 0 && stats.peak_bytes <= 4 << 20);
  for (unsigned level = 0; level < 47; level++) {
    EXPECT(order[level] != 0 || order[level + 1] == 24);
  }
  // A handle outlives its manager.
  pleach_manager_free(dd);
  double count;
  OK(pleach_node_count(f, &nodes));
  OK(pleach_count_double(f, NULL, &count));
  EXPECT(nodes >= 3 * 24 && nodes < 1000 && count == 1 << 24);
  pleach_free(f);
}

static void check_errors(const PleachManager *dd) {
  PleachManager *other;
  PleachDiagram *f, *g, *made = NULL;
  PleachVarSet *vars;
  PleachPairing *pairs;
  PleachBudget *budget;
  uint32_t first, order[VARS];
  double count;
  OK(pleach_manager_new(1, 0, &other));
  OK(pleach_add_vars(other, 2000, &first));
  OK(pleach_bdd_literal(dd, 0, true, &f));
  OK(pleach_bdd_constant(other, true, &g));
  OK(pleach_var_set_new(other, NULL, 0, &vars));
  INVALID(pleach_and(f, g, &made));
  INVALID(pleach_and(f, NULL, &made));
  INVALID(pleach_and(f, f, NULL));
  INVALID(pleach_exists(f, vars, &made));
  INVALID(pleach_bdd_literal(dd, VARS, true, &made));
  INVALID(pleach_child(g, true, &made));
  INVALID(pleach_zdd_set(dd, NULL, 1, &made));
  INVALID(pleach_pairing_new(dd, ALL, ALL, 2, &pairs));
  INVALID(pleach_order(dd, order, VARS - 1));
  INVALID(pleach_reorder(dd, ALL, VARS - 1));
  INVALID(pleach_budget_new(NAN, &budget));
  EXPECT(pleach_add_vars(other, SIZE_MAX, &first) == PLEACH_STATUS_TOO_LARGE);
  EXPECT(pleach_count_double(g, NULL, &count) == PLEACH_STATUS_TOO_LARGE && !made);
  pleach_var_set_free(vars);
  pleach_free(f);
  pleach_free(g);
  pleach_manager_free(other);
}

int main(void) {
  PleachManager *dd;
  uint32_t first, random = 1;
  OK(pleach_manager_new(1, 0, &dd));
  OK(pleach_add_vars(dd, VARS, &first));
  for (unsigned round = 0; round < 60; round++) {
    random = random * 1664525 + 1013904223;
    uint16_t a = random >> 16, b = random >> 5, others[] = {b, a | b, ~a & b, a, 0};
    check_operations(dd, round < 2 ? 0 : a, others[round % 5], round % 2);
  }
  check_errors(dd);
  pleach_manager_free(dd);
  check_limits();
  return 0;
}
