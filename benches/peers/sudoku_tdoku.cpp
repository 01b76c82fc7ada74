// tdoku's side of sudoku.py: `sudoku_tdoku FILE` prints a line of solutions and guesses for each
// puzzle, then the seconds.

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

extern "C" size_t TdokuSolverDpllTriadSimd(const char* puzzle, size_t limit, uint32_t options,
                                           char* solution, size_t* guesses);

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: sudoku_tdoku FILE\n";
    return 2;
  }
  std::ifstream file(argv[1]);
  std::vector<std::string> puzzles;
  for (std::string line; file >> line;) {
    for (char& mark : line) mark = mark == '0' ? '.' : mark;
    puzzles.push_back(line);
  }
  std::vector<std::pair<size_t, size_t>> results;
  auto start = std::chrono::steady_clock::now();
  for (const std::string& puzzle : puzzles) {
    char solution[82];
    size_t guesses = 0;
    size_t solutions = TdokuSolverDpllTriadSimd(puzzle.c_str(), 2, 0, solution, &guesses);
    results.emplace_back(solutions, guesses);
  }
  std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  for (auto [solutions, guesses] : results) std::cout << solutions << ' ' << guesses << '\n';
  std::cout << seconds.count() << '\n';
}
