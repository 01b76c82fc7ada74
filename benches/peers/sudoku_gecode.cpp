// Gecode's side of sudoku.py, with the same arguments and output as src/bin/sudoku.rs.
// Where that is possible, the empty grid is built once and cloned for each puzzle.

#include <chrono>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>

using namespace Gecode;

struct Sudoku : Space {
  IntVarArray cells;

  explicit Sudoku(bool weighted) : cells(*this, 81, 1, 9) {
    Matrix<IntVarArray> grid(cells, 9, 9);
    for (int i = 0; i < 9; i++) {
      int column = i % 3 * 3, row = i / 3 * 3;
      distinct(*this, grid.row(i), IPL_DOM);
      distinct(*this, grid.col(i), IPL_DOM);
      distinct(*this, grid.slice(column, column + 3, row, row + 3), IPL_DOM);
    }
    branch(*this, cells, weighted ? INT_VAR_AFC_SIZE_MAX() : INT_VAR_SIZE_MIN(), INT_VAL_MIN());
  }

  Sudoku(Sudoku& other) : Space(other) { cells.update(*this, other.cells); }

  Space* copy() override { return new Sudoku(*this); }
};

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: sudoku_gecode FILE size|weighted\n";
    return 2;
  }
  std::ifstream file(argv[1]);
  std::vector<std::string> puzzles;
  for (std::string line; file >> line;) puzzles.push_back(line);
  bool weighted = std::string(argv[2]) == "weighted";
  Sudoku empty(weighted);
  empty.status();
  Search::Options options;
  options.clone = false;
  options.c_d = 1;  // Copying at every node is fastest for so small a model.

  std::vector<std::pair<int, unsigned long>> results;
  auto start = std::chrono::steady_clock::now();
  for (const std::string& puzzle : puzzles) {
    // Clones share their failure counts, so weighted branching needs a new model for each puzzle.
    auto* space = weighted ? new Sudoku(true) : static_cast<Sudoku*>(empty.clone());
    for (int cell = 0; cell < 81; cell++) {
      if (puzzle[cell] > '0') rel(*space, space->cells[cell], IRT_EQ, puzzle[cell] - '0');
    }
    DFS<Sudoku> search(space, options);
    int solutions = 0;
    while (solutions < 2 && std::unique_ptr<Sudoku>(search.next())) solutions++;
    results.emplace_back(solutions, search.statistics().fail);
  }
  std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  for (auto [solutions, failures] : results) std::cout << solutions << ' ' << failures << '\n';
  std::cout << seconds.count() << '\n';
}
