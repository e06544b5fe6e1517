// The libFuzzer entry points. STAMPEDE_FUZZ names the target; its seeds are written to the directory
// STAMPEDE_CORPUS.
#include <format>

#include "common/io/files.hpp"
#include "common/io/platform.hpp"
#include "common/io/program.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const stampede::test::FuzzTarget* selected_target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    using namespace stampede;
    for (const test::FuzzTarget& target : test::get_fuzz_targets()) {
        if (target.name == platform::get_environment_variable("STAMPEDE_FUZZ")) selected_target = &target;
    }
    if (selected_target == nullptr) throw std::runtime_error("set STAMPEDE_FUZZ to a target's name");
    int seed_count = 0;
    for (const Bytes& seed : selected_target->make_seeds()) {
        unwrap_or_throw(write_file(
            std::format("{}/seed-{}", platform::get_environment_variable("STAMPEDE_CORPUS").value_or("."),
                        ++seed_count),
            seed));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    selected_target->run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
