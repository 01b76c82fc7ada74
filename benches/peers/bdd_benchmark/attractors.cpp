// The attractors of a Boolean network, by the method of Xie and Beerel, as one more program of bdd-benchmark.
// It takes the suite's reader of networks, and makes the same calls on every package.
#include "mcnet.cpp"

// The states within `bound` that steps lead to from `states`, or back. It returns early with some that are outside
// `fence`. As in saturation, it goes back to the last transition after each one that adds a state.
template <typename Adapter, typename Transitions, typename Set>
Set closure(Adapter& adapter, const Transitions& transitions, bool is_forwards, Set states, const Set& bound,
            const Set& fence) {
  const Set none = adapter.bot();
  for (size_t left = transitions.size(); left > 0;) {
    const auto& step = transitions[--left];
    const Set reached = is_forwards ? adapter.relnext(states, step.relation(), step.support())
                                    : adapter.relprev(states, step.relation(), step.support());
    const Set added = adapter.apply_diff(reached & bound, states);
    if (added == none) continue;
    states |= added;
    if (adapter.apply_diff(added, fence) != none) break;
    left = transitions.size();
  }
  return states;
}

// The packages' own calls for one solution choose different ones, and so would give them different work.
template <typename Adapter, typename Set>
Set least_state(Adapter& adapter, Set states, int var_count) {
  for (int var = 0; var < var_count; var += 2) {
    const Set without = states & adapter.nithvar(var);
    if (without != adapter.bot()) states = without;
  }
  return states;
}

template <typename Adapter>
int run_attractors(int argc, char** argv) {
  if (parse_input<parsing_policy>(argc, argv)) return -1;
  const transition_system network = parse_file(path);
  const variable_permutation order(network);
  return run<Adapter>("attractors", 2 * network.vars().size(), [&](Adapter& adapter) {
    using Set = typename Adapter::dd_t;
    const symbolic_transition_system system(adapter, network, order);
    const Set all = system.all();
    const time_point start = now();
    size_t attractors = 0;
    Set left = all, candidates = all;
    while (left != adapter.bot()) {
      const Set pivot = least_state(adapter, candidates != adapter.bot() ? candidates : left, system.varcount());
      const Set basin = closure(adapter, system.transitions(), false, pivot, left, all);
      const Set escapes = adapter.apply_diff(closure(adapter, system.transitions(), true, pivot, all, basin), basin);
      attractors += escapes == adapter.bot();
      left = adapter.apply_diff(left, basin);
      candidates = escapes & left;
    }
    std::cout << json::field("attractors") << json::value(attractors) << json::comma << json::endl;
    std::cout << json::field("total time (ms)") << json::value(duration_ms(start, now())) << json::endl;
    return 0;
  });
}
