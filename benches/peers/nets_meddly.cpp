// MEDDLY's saturation on a net in the plain form of `src/bin/nets.rs`. It prints its seconds and the number of states.
//
// It uses implicit relations, which need no bounds, as MEDDLY's own examples for Petri nets do.

#include <chrono>
#include <cstdio>
#include <fstream>
#include <vector>

#include "meddly.h"

using namespace MEDDLY;

// What one transition does to one place.
class Arc : public relation_node {
 public:
  Arc(forest* relations, int level, int below, long taken, long given)
      : relation_node(0, relations, level, below, taken, given - taken, -1), taken(taken), given(given) {}

  long nextOf(long tokens) override { return tokens < taken ? -1 : tokens - taken + given; }

 private:
  long taken, given;
};

int main(int, char** arguments) {
  std::ifstream file(arguments[1]);
  int places, transitions;
  file >> places >> transitions;
  // The file starts at the top level, and MEDDLY counts from 1 at the bottom.
  std::vector<int> tokens(places), sizes(places);
  for (int level = places; level > 0; level--) {
    file >> tokens[level - 1];
    sizes[level - 1] = std::max(2, tokens[level - 1] + 1);
  }

  initialize();
  domain* variables = domain::createBottomUp(sizes.data(), places);
  policies of_sets(false), of_relations(true);
  forest* sets = forest::create(variables, false, range_type::BOOLEAN, edge_labeling::MULTI_TERMINAL, of_sets);
  forest* relations = forest::create(variables, true, range_type::BOOLEAN, edge_labeling::MULTI_TERMINAL, of_relations);
  minterm marking(sets);
  for (int level = 1; level <= places; level++) marking.setVar(level, tokens[level - 1]);
  dd_edge initial(sets), reachable(sets);
  marking.buildFunction(false, initial);

  auto* events = new implicit_relation(sets, relations, sets);
  for (int transition = 0; transition < transitions; transition++) {
    int arcs, below = 1;
    file >> arcs;
    while (arcs-- > 0) {
      long place, taken, given;
      file >> place >> taken >> given;
      below = events->registerNode(arcs == 0, new Arc(relations, places - place, below, taken, given));
    }
  }

  auto start = std::chrono::steady_clock::now();
  SATURATION_IMPL_FORWARD(sets, events, sets)->compute(initial, reachable);
  std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  double states = 0;
  apply(CARDINALITY, reachable, states);
  std::printf("%f %.17g\n", seconds.count(), states);
}
