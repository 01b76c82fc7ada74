// One program of bdd-benchmark on one package. The compiler is told which: see ../bdd_benchmark.py.
// One program of the suite needs these two, and does not include them.
#include <array>
#include <tuple>

#include PROGRAM_FILE
#include ADAPTER_FILE

int main(int argc, char** argv) { return PROGRAM<ADAPTER>(argc, argv); }
