// One fuzz target for each parser of untrusted bytes; none may crash or throw on any input. `./run check
// fuzz` runs them under libFuzzer; findings_test.cpp runs their seeds, mutations of those, and past findings.
#pragma once

#include <span>
#include <vector>

#include "common/util/bytes.hpp"

namespace stampede::test {

struct FuzzTarget {
    const char* name;
    void (*run)(BytesView input);
    /// Returns valid inputs for the initial corpus.
    std::vector<Bytes> (*make_seeds)();
};

std::span<const FuzzTarget> get_fuzz_targets();

/// Defined in session_targets.cpp.
void fuzz_server(BytesView input);
void fuzz_client(BytesView input);
std::vector<Bytes> make_server_seeds();
std::vector<Bytes> make_client_seeds();

}  // namespace stampede::test
