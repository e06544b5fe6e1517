// stampede-check-network [RACES [FIRST_SEED]]: simulates that many races on bad networks.
#include <print>

#include "common/io/program.hpp"
#include "tests/network/scenario.hpp"

int main(int argc, char** argv) {
    using namespace stampede;
    return run_program("stampede-check-network", [&] {
        const auto race_count = argc > 1 ? parse_number<std::uint64_t>(argv[1]).value_or(0) : 100'000;
        const auto first_seed = argc > 2 ? parse_number<std::uint64_t>(argv[2]).value_or(0) : 1'000;
        int failure_count = 0;
        for (std::uint64_t seed = first_seed; seed < first_seed + race_count; ++seed) {
            const auto result = test::race_on_bad_networks(seed);
            if (result) continue;
            std::println("{}", result.error());
            ++failure_count;
        }
        std::println("{} races from seed {}; {} failed", race_count, first_seed, failure_count);
        return failure_count == 0 && race_count > 0 ? 0 : 1;
    });
}
