// Pleach as a package of SSoelvsten/bdd-benchmark, on the C interface. The names are those that the suite calls.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/adapter.h"
#include "pleach.h"

inline void check(PleachStatus status) {
  if (status != PLEACH_STATUS_OK) throw std::runtime_error(pleach_error_message());
}

// The result of a call whose last argument is the place for it.
template <typename Result, typename Function, typename... Arguments>
Result result_of(Function function, Arguments... arguments) {
  Result result;
  check(function(arguments..., &result));
  return result;
}

// Owns one handle.
class Bdd {
  PleachDiagram* handle = nullptr;

 public:
  template <typename Function, typename... Arguments>
  static Bdd of(Function function, Arguments... arguments) {
    Bdd made;
    made.handle = result_of<PleachDiagram*>(function, arguments...);
    return made;
  }

  Bdd() = default;
  Bdd(const Bdd& other) : handle(other.handle ? result_of<PleachDiagram*>(pleach_copy, other.handle) : nullptr) {}
  Bdd(Bdd&& other) noexcept : handle(std::exchange(other.handle, nullptr)) {}
  ~Bdd() {
    if (handle) pleach_free(handle);
  }

  Bdd& operator=(Bdd other) noexcept {
    std::swap(handle, other.handle);
    return *this;
  }

  const PleachDiagram* get() const { return handle; }
  bool operator==(const Bdd& other) const { return pleach_equal(handle, other.handle); }
  bool operator!=(const Bdd& other) const { return !(*this == other); }
  Bdd operator~() const { return of(pleach_bdd_not, handle); }
  Bdd operator&(const Bdd& other) const { return of(pleach_and, handle, other.handle); }
  Bdd operator|(const Bdd& other) const { return of(pleach_or, handle, other.handle); }
  Bdd operator^(const Bdd& other) const { return of(pleach_xor, handle, other.handle); }
  Bdd operator-(const Bdd& other) const { return of(pleach_difference, handle, other.handle); }
  Bdd& operator&=(const Bdd& other) { return *this = *this & other; }
  Bdd& operator|=(const Bdd& other) { return *this = *this | other; }
  Bdd& operator^=(const Bdd& other) { return *this = *this ^ other; }
};

class PleachAdapter {
  using Set = std::unique_ptr<PleachVarSet, decltype(&pleach_var_set_free)>;
  using Pairing = std::unique_ptr<PleachPairing, decltype(&pleach_pairing_free)>;
  using Vars = std::vector<uint32_t>;

  // The suite gives variables as a cube. What is prepared from one is kept under the handle's address, with a copy
  // that tells whether the address has come to name another diagram.
  template <typename Prepared>
  using ByCube = std::unordered_map<const PleachDiagram*, std::pair<Bdd, Prepared>>;

  const int var_count;
  PleachManager* manager;
  Bdd last_built;
  ByCube<Set> sets;
  ByCube<Pairing> pairings;

  template <typename Prepared, typename Make>
  auto prepared(ByCube<Prepared>& known, const Bdd& cube, Make make) {
    auto entry = known.find(cube.get());
    if (entry == known.end() || entry->second.first != cube) {
      Vars vars;
      for (auto [var, value] : pickcube(cube)) vars.push_back(var);
      entry = known.insert_or_assign(cube.get(), std::pair(cube, make(vars))).first;
    }
    return entry->second.second.get();
  }

  Set set_of(const Vars& vars) {
    return {result_of<PleachVarSet*>(pleach_var_set_new, manager, vars.data(), vars.size()), pleach_var_set_free};
  }

  Vars chosen(const std::function<bool(int)>& is_chosen) {
    Vars vars;
    for (int var = 0; var < var_count; ++var) {
      if (is_chosen(var)) vars.push_back(var);
    }
    return vars;
  }

  // An even variable is of the present state, and the odd one after it is its copy.
  const PleachPairing* pairing_of(const Bdd& support) {
    return prepared(pairings, support, [&](const Vars& vars) -> Pairing {
      Vars present, next;
      for (uint32_t var : vars) {
        if (!next.empty() && next.back() == var) continue;
        present.push_back(var & ~1u);
        next.push_back(var | 1u);
      }
      return {result_of<PleachPairing*>(pleach_pairing_new, manager, present.data(), next.data(), next.size()),
              pleach_pairing_free};
    });
  }

 public:
  static constexpr std::string_view name = "Pleach", dd = "BCDD";
  static constexpr bool needs_extend = false, needs_frame_rule = false, complement_edges = true;
  using dd_t = Bdd;
  using build_node_t = Bdd;

  explicit PleachAdapter(int var_count)
      : var_count(var_count), manager(result_of<PleachManager*>(pleach_manager_new, threads, size_t(M) << 20)) {
    result_of<uint32_t>(pleach_add_vars, manager, var_count);
    check(pleach_set_auto_reorder(manager, enable_reordering));
  }
  ~PleachAdapter() { pleach_manager_free(manager); }

  int run(const std::function<int()>& benchmark) { return benchmark(); }

  Bdd top() { return Bdd::of(pleach_bdd_constant, manager, true); }
  Bdd bot() { return Bdd::of(pleach_bdd_constant, manager, false); }
  Bdd ithvar(int var) { return Bdd::of(pleach_bdd_literal, manager, var, true); }
  Bdd nithvar(int var) { return Bdd::of(pleach_bdd_literal, manager, var, false); }

  Bdd cube(const std::function<bool(int)>& is_chosen) {
    Vars vars = chosen(is_chosen);
    Bdd all = top();
    for (auto var = vars.rbegin(); var != vars.rend(); ++var) all &= ithvar(*var);
    return all;
  }

  Bdd apply_and(const Bdd& f, const Bdd& g) { return f & g; }
  Bdd apply_or(const Bdd& f, const Bdd& g) { return f | g; }
  Bdd apply_xor(const Bdd& f, const Bdd& g) { return f ^ g; }
  Bdd apply_diff(const Bdd& f, const Bdd& g) { return f - g; }
  Bdd apply_imp(const Bdd& f, const Bdd& g) { return Bdd::of(pleach_bdd_implies, f.get(), g.get()); }
  Bdd apply_xnor(const Bdd& f, const Bdd& g) { return Bdd::of(pleach_bdd_iff, f.get(), g.get()); }
  Bdd ite(const Bdd& f, const Bdd& g, const Bdd& h) { return Bdd::of(pleach_bdd_ite, f.get(), g.get(), h.get()); }

  template <typename Iterator>
  Bdd extend(const Bdd& f, Iterator, Iterator) {
    return f;
  }

  Bdd exists(const Bdd& f, const std::function<bool(int)>& is_chosen) {
    return Bdd::of(pleach_exists, f.get(), set_of(chosen(is_chosen)).get());
  }
  Bdd forall(const Bdd& f, const std::function<bool(int)>& is_chosen) {
    return Bdd::of(pleach_forall, f.get(), set_of(chosen(is_chosen)).get());
  }
  Bdd relnext(const Bdd& states, const Bdd& relation, const Bdd& support) {
    return Bdd::of(pleach_image, states.get(), relation.get(), pairing_of(support));
  }
  Bdd relprev(const Bdd& states, const Bdd& relation, const Bdd& support) {
    return Bdd::of(pleach_preimage, states.get(), relation.get(), pairing_of(support));
  }
  Bdd satone(const Bdd& f, const Bdd& cube) {
    return Bdd::of(pleach_pick, f.get(), prepared(sets, cube, [&](const Vars& vars) { return set_of(vars); }));
  }

  uint64_t nodecount(const Bdd& f) { return result_of<size_t>(pleach_node_count, f.get()); }
  uint64_t satcount(const Bdd& f) { return satcount(f, var_count); }

  // The suite does not say which variables, only how many. Like its other packages, this gives 64 bits of a double.
  uint64_t satcount(const Bdd& f, size_t vars) {
    long double count = 0;
    if (var_count < std::numeric_limits<double>::max_exponent) {
      count = result_of<double>(pleach_count_double, f.get(), nullptr);
    } else {
      char* digits = result_of<char*>(pleach_count, f.get(), nullptr);
      count = std::strtold(digits, nullptr);
      pleach_text_free(digits);
    }
    return double(std::ldexp(count, int(vars) - var_count));
  }

  std::vector<std::pair<int, char>> pickcube(Bdd f) {
    std::vector<std::pair<int, char>> path;
    for (uint32_t var; (var = result_of<uint32_t>(pleach_top_var, f.get())) != PLEACH_NO_VAR;) {
      bool value = Bdd::of(pleach_child, f.get(), false) == bot();
      path.emplace_back(var, '0' + value);
      f = Bdd::of(pleach_child, f.get(), value);
    }
    return path;
  }

  // The suite builds from the bottom up, and the last node is the root.
  Bdd build_node(bool value) {
    Bdd terminal = value ? top() : bot();
    if (!last_built.get() || last_built == bot()) last_built = terminal;
    return terminal;
  }
  Bdd build_node(int var, const Bdd& low, const Bdd& high) { return last_built = ite(ithvar(var), high, low); }
  Bdd build() { return std::exchange(last_built, Bdd()); }

  size_t allocated_nodes() { return result_of<PleachStats>(pleach_stats, manager).nodes; }
  void save(const Bdd&, const std::string&) { throw std::runtime_error("the C interface writes no files"); }
  void print_dot(const Bdd& f, const std::string& path) { save(f, path); }
  void print_stats() {}
};
