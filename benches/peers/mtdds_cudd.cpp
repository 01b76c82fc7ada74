// What src/bin/mtdds.rs does, with CUDD's ADDs. It merges only equal leaves here too, and does not reorder.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "cuddObj.hh"

using Line = std::vector<double>;
using Vars = std::vector<ADD>;

// The sum of a range of lines of a row, a column and a number.
static ADD matrix(Cudd& dd, const Vars& rows, const Vars& columns, const Line* lines, size_t count) {
  if (count > 1) {
    return matrix(dd, rows, columns, lines, count / 2) + matrix(dd, rows, columns, lines + count / 2, count - count / 2);
  }
  ADD entry = dd.constant((*lines)[2]);
  for (size_t bit = 0; bit < rows.size(); bit++) {
    const size_t place = rows.size() - 1 - bit;
    entry *= long((*lines)[1]) >> bit & 1 ? columns[place] : columns[place].Cmpl();
    entry *= long((*lines)[0]) >> bit & 1 ? rows[place] : rows[place].Cmpl();
  }
  return entry;
}

// The mean of a diagram's numbers. CUDD's own sum over all variables can take far longer than the workload.
static double mean(DdNode* node, std::unordered_map<DdNode*, double>& means) {
  if (Cudd_IsConstant(node)) return Cudd_V(node);
  if (const auto known = means.find(node); known != means.end()) return known->second;
  const double own = (mean(Cudd_T(node), means) + mean(Cudd_E(node), means)) / 2;
  return means[node] = own;
}

int main() {
  std::string kind, text;
  size_t size, steps;
  std::cin >> kind >> size >> steps >> std::ws;
  std::vector<Line> lines;
  while (std::getline(std::cin, text)) {
    std::istringstream numbers(text);
    lines.emplace_back();
    for (double number; numbers >> number;) lines.back().push_back(number);
  }

  Cudd dd(0, 0, CUDD_UNIQUE_SLOTS, CUDD_CACHE_SLOTS, size_t(4) << 30);
  dd.SetEpsilon(0);
  const size_t copies = kind == "product" ? 3 : kind == "markov" ? 2 : 1;
  Vars all, copy[3];
  for (size_t index = 0; index < copies * size; index++) {
    all.push_back(dd.addVar(index));
    copy[index % copies].push_back(all.back());
  }
  const auto& [x, y, z] = copy;
  auto start = std::chrono::steady_clock::now();
  ADD result = dd.addZero();
  if (kind == "product") {
    const size_t half = lines.size() / 2;
    const ADD left = matrix(dd, x, y, &lines[0], half), right = matrix(dd, y, z, &lines[half], half);
    start = std::chrono::steady_clock::now();
    result = left.MatrixMultiply(right, y);
  } else if (kind == "markov") {
    const ADD chances = matrix(dd, x, y, &lines[0], lines.size());
    result = dd.addOne();
    for (const ADD& bit : x) result *= bit.Cmpl();
    start = std::chrono::steady_clock::now();
    for (size_t step = 0; step < steps; step++) result = result.MatrixMultiply(chances, x).SwapVariables(x, y);
  } else {
    for (const Line& line : lines) {
      BDD cube = dd.bddOne();
      for (size_t place = 1; place < line.size(); place++) {
        const BDD var = dd.bddVar(std::abs(int(line[place])) - 1);
        cube &= line[place] > 0 ? var : !var;
      }
      result += cube.Add() * dd.constant(line[0]);
    }
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::unordered_map<DdNode*, double> means;
  const double sum = std::ldexp(mean(result.getNode(), means), all.size()), most = Cudd_V(result.FindMax().getNode());
  std::printf("%f %d %.17g %.17g\n", seconds.count(), result.nodeCount() - result.CountLeaves(), sum, most);
}
