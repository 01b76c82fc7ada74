// The C interface of Pleach. This file is generated from crates/pleach-c/src. docs/guide/c.md is the guide.
//
// Errors. A function that can fail returns a PleachStatus. After any but PLEACH_STATUS_OK it has written no result,
// every handle is still valid, and pleach_error_message() gives the cause. A null pointer is an error, except where a
// function says what it means.
//
// Ownership. Whatever a function writes through a pointer to a pointer is yours. Free it exactly once, with the
// function that its type names. Arguments are only borrowed for the call. Handles may be freed in any order, because
// each keeps its manager's nodes alive.
//
// Threads. Any thread may use any handle, as long as no thread frees it meanwhile.
//
// Variables are Boolean. They are numbered from 0 as they are declared, and keep their numbers when they are reordered.

#ifndef PLEACH_H
#define PLEACH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What `pleach_top_var` gives for a terminal.
#define PLEACH_NO_VAR 4294967295

// How a call ended.
typedef enum {
  // It gave its result.
  PLEACH_STATUS_OK = 0,
  // An argument makes no sense, or handles of different managers or kinds were mixed.
  PLEACH_STATUS_INVALID_ARGUMENT = 1,
  // The manager's memory limit was reached, or the system has no more memory.
  PLEACH_STATUS_MEMORY_LIMIT = 2,
  // The deadline of the thread's budget passed.
  PLEACH_STATUS_TIME_LIMIT = 3,
  // The thread's budget was cancelled.
  PLEACH_STATUS_CANCELLED = 4,
  // The job is past a size that is built into Pleach.
  PLEACH_STATUS_TOO_LARGE = 5,
  // A fault in Pleach itself. Please report it.
  PLEACH_STATUS_INTERNAL_ERROR = 6,
} PleachStatus;

// A deadline, and a switch that cancels. Free it with `pleach_budget_free`.
typedef struct PleachBudget PleachBudget;

// A BDD or a ZDD. No call changes it. Free it with `pleach_free`.
typedef struct PleachDiagram PleachDiagram;

// Holds variables, and the nodes of every diagram over them. Free it with `pleach_manager_free`.
typedef struct PleachManager PleachManager;

// Variables of one manager, each with its copy in the next state. Free it with `pleach_pairing_free`.
typedef struct PleachPairing PleachPairing;

// A set of one manager's variables. Free it with `pleach_var_set_free`.
typedef struct PleachVarSet PleachVarSet;

// What a manager holds at one moment.
typedef struct {
  // The variables.
  size_t vars;
  // The nodes in the store, garbage included.
  size_t nodes;
  // The bytes that count against the memory limit.
  size_t bytes;
  // The most such bytes so far.
  size_t peak_bytes;
  // The garbage collections so far.
  uint64_t collections;
  // The reorderings so far.
  uint64_t reorderings;
} PleachStats;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of the last error on this thread, in UTF-8. Pleach owns the text, which lasts until the thread's next error.
const char *pleach_error_message(void);

// The BDD that is always `value`.
PleachStatus pleach_bdd_constant(const PleachManager *dd, bool value, PleachDiagram **out);

// The BDD that is true where `var` has `value`.
PleachStatus pleach_bdd_literal(const PleachManager *dd, uint32_t var, bool value, PleachDiagram **out);

// The ZDD of the family with no set.
PleachStatus pleach_zdd_empty(const PleachManager *dd, PleachDiagram **out);

// The ZDD of the family whose one set has these variables.
PleachStatus pleach_zdd_set(const PleachManager *dd, const uint32_t *vars, size_t count, PleachDiagram **out);

// Another handle to the same diagram, which must be freed too.
PleachStatus pleach_copy(const PleachDiagram *f, PleachDiagram **out);

// Frees a handle. The manager collects the nodes that no other handle reaches. Null is allowed.
void pleach_free(PleachDiagram *f);

// Whether two handles name the same diagram of one manager. It takes constant time. Null equals only null.
bool pleach_equal(const PleachDiagram *f, const PleachDiagram *g);

// A hash that equal handles share. It stays the same for as long as any of them lives.
uint64_t pleach_hash(const PleachDiagram *f);

// Makes a budget that ends so many seconds from now. With `INFINITY`, only `pleach_budget_cancel` ends it.
PleachStatus pleach_budget_new(double seconds, PleachBudget **out);

// Holds all later calls of this thread to a budget, or to none if it is null. That lasts even if the budget is freed.
void pleach_budget_use(const PleachBudget *budget);

// Stops every call that is held to the budget, now and later. Any thread may call it, and so may a signal handler.
void pleach_budget_cancel(const PleachBudget *budget);

// Frees a budget. Null is allowed.
void pleach_budget_free(PleachBudget *budget);

// Makes a manager. With 0 threads it has one for each core, and with a limit of 0 bytes it has no memory limit.
PleachStatus pleach_manager_new(size_t threads, size_t memory_limit, PleachManager **out);

// Frees a manager. Its memory goes back once its other handles are freed too. Null is allowed.
void pleach_manager_free(PleachManager *dd);

// Declares so many variables below all others, and gives the number of the first.
PleachStatus pleach_add_vars(const PleachManager *dd, size_t count, uint32_t *first);

// Gives the manager's present size.
PleachStatus pleach_stats(const PleachManager *dd, PleachStats *out);

// Frees the nodes that no handle reaches, now. A manager also does so by itself.
PleachStatus pleach_collect_garbage(const PleachManager *dd);

// Writes the variables from the top level down into your array, whose `count` must be the number of variables.
PleachStatus pleach_order(const PleachManager *dd, uint32_t *vars, size_t count);

// Puts the variables in this order, from the top level down. It must have each once. Every handle keeps its meaning.
PleachStatus pleach_reorder(const PleachManager *dd, const uint32_t *vars, size_t count);

// Reorders by one pass of sifting, so that all diagrams together have fewer nodes, or no more.
PleachStatus pleach_sift(const PleachManager *dd);

// Has the manager sift whenever its diagrams have doubled, or stops that. It is off at first.
PleachStatus pleach_set_auto_reorder(const PleachManager *dd, bool is_on);

// Puts the others of these variables right below the first. Sifting then moves them as one.
PleachStatus pleach_keep_together(const PleachManager *dd, const uint32_t *vars, size_t count);

// The solutions of both: the conjunction of BDDs, or the intersection of ZDDs.
PleachStatus pleach_and(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The solutions of either: the disjunction of BDDs, or the union of ZDDs.
PleachStatus pleach_or(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The solutions of exactly one of two BDDs or two ZDDs.
PleachStatus pleach_xor(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The solutions of `f` that `g` does not have, for two BDDs or two ZDDs.
PleachStatus pleach_difference(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The diagram that is left when `var` has `value`. The variable is then free in a BDD, and in no set of a ZDD.
PleachStatus pleach_restrict(const PleachDiagram *f, uint32_t var, bool value, PleachDiagram **out);

// The complement of a BDD. It takes constant time.
PleachStatus pleach_bdd_not(const PleachDiagram *f, PleachDiagram **out);

// The BDD that is true where `f` is false or `g` is true.
PleachStatus pleach_bdd_implies(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The BDD that is true where both are, or neither is.
PleachStatus pleach_bdd_iff(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The BDD that is `g` where `f` is true, and `h` elsewhere.
PleachStatus pleach_bdd_ite(const PleachDiagram *f,
                            const PleachDiagram *g,
                            const PleachDiagram *h,
                            PleachDiagram **out);

// The BDD `f` with `var` replaced by the BDD `g`.
PleachStatus pleach_bdd_compose(const PleachDiagram *f, uint32_t var, const PleachDiagram *g, PleachDiagram **out);

// A BDD that agrees with `f` wherever `care` is true, and has no more nodes.
PleachStatus pleach_bdd_simplify(const PleachDiagram *f, const PleachDiagram *care, PleachDiagram **out);

// The ZDD of every union of a set of `f` with a set of `g`.
PleachStatus pleach_zdd_join(const PleachDiagram *f, const PleachDiagram *g, PleachDiagram **out);

// The sets of a ZDD that contain no other of its sets.
PleachStatus pleach_zdd_minimal(const PleachDiagram *f, PleachDiagram **out);

// The sets of a ZDD that are within no other of its sets.
PleachStatus pleach_zdd_maximal(const PleachDiagram *f, PleachDiagram **out);

// Whether a diagram has no solution.
PleachStatus pleach_is_empty(const PleachDiagram *f, bool *out);

// Whether `g` has every solution of `f`. It makes no node.
PleachStatus pleach_is_subset(const PleachDiagram *f, const PleachDiagram *g, bool *out);

// Whether two diagrams share no solution. It makes no node.
PleachStatus pleach_is_disjoint(const PleachDiagram *f, const PleachDiagram *g, bool *out);

// The exact number of solutions over `vars`, or over all variables if that is null, in decimal digits. It fails if the
// diagram depends on other variables. Free the text with `pleach_text_free`.
PleachStatus pleach_count(const PleachDiagram *f, const PleachVarSet *vars, char **out);

// Frees the text of a count. Null is allowed.
void pleach_text_free(char *text);

// Like `pleach_count`, as the nearest double. It fails with `PLEACH_STATUS_TOO_LARGE` if no double is that large.
PleachStatus pleach_count_double(const PleachDiagram *f, const PleachVarSet *vars, double *out);

// The decision nodes of the textbook diagram, which has no complement edges. Terminals do not count.
PleachStatus pleach_node_count(const PleachDiagram *f, size_t *out);

// The variable that the root node tests, or `PLEACH_NO_VAR` if the diagram is a terminal.
PleachStatus pleach_top_var(const PleachDiagram *f, uint32_t *out);

// The diagram below the root where its variable has `value`. It fails for a terminal.
PleachStatus pleach_child(const PleachDiagram *f, bool value, PleachDiagram **out);

// Makes a set of variables. It stays valid when the manager reorders.
PleachStatus pleach_var_set_new(const PleachManager *dd, const uint32_t *vars, size_t count, PleachVarSet **out);

// Frees a set of variables. Null is allowed.
void pleach_var_set_free(PleachVarSet *vars);

// Pairs each variable of `present` with the one in the same place of `next`. No variable may be listed twice.
PleachStatus pleach_pairing_new(const PleachManager *dd,
                                const uint32_t *present,
                                const uint32_t *next,
                                size_t count,
                                PleachPairing **out);

// Frees a pairing. Null is allowed.
void pleach_pairing_free(PleachPairing *pairs);

// The assignments that some values of `vars` make a solution of `f`.
PleachStatus pleach_exists(const PleachDiagram *f, const PleachVarSet *vars, PleachDiagram **out);

// The assignments that all values of `vars` make a solution of `f`.
PleachStatus pleach_forall(const PleachDiagram *f, const PleachVarSet *vars, PleachDiagram **out);

// `pleach_and` and then `pleach_exists`, without the diagram in between.
PleachStatus pleach_and_exists(const PleachDiagram *f,
                               const PleachDiagram *g,
                               const PleachVarSet *vars,
                               PleachDiagram **out);

// One solution of `f` as a diagram, or the empty diagram if it has none. In a BDD, the result fixes each of `vars`, and
// any other variable that the solution's path tests. In a ZDD it is one set.
PleachStatus pleach_pick(const PleachDiagram *f, const PleachVarSet *vars, PleachDiagram **out);

// The ZDD with the same solutions over `vars` as a BDD. It fails if the BDD depends on other variables.
PleachStatus pleach_bdd_to_zdd(const PleachDiagram *f, const PleachVarSet *vars, PleachDiagram **out);

// The BDD with the same solutions over `vars` as a ZDD. It fails if a set has other variables.
PleachStatus pleach_zdd_to_bdd(const PleachDiagram *f, const PleachVarSet *vars, PleachDiagram **out);

// The states that one step of `relation` leads to from `states`. A variable that is in no pair keeps its value.
// It is quickest where each copy is next to its variable in the order.
PleachStatus pleach_image(const PleachDiagram *states,
                          const PleachDiagram *relation,
                          const PleachPairing *pairs,
                          PleachDiagram **out);

// The states from which one step of `relation` can lead to `states`.
PleachStatus pleach_preimage(const PleachDiagram *states,
                             const PleachDiagram *relation,
                             const PleachPairing *pairs,
                             PleachDiagram **out);

// `f` with the first variable of each pair replaced by the second.
PleachStatus pleach_rename(const PleachDiagram *f, const PleachPairing *pairs, PleachDiagram **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PLEACH_H */
