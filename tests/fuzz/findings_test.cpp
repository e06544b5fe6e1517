#include <gtest/gtest.h>

#include "common/io/files.hpp"
#include "common/sim/random.hpp"
#include "tests/fuzz/targets.hpp"

namespace stampede::test {
namespace {

TEST(Fuzz, TargetsHandleSeedsAndTheirMutations) {
    sim::Random random(1);
    for (const FuzzTarget& target : get_fuzz_targets()) {
        for (const Bytes& seed : target.make_seeds()) {
            Bytes input = seed;
            for (int iteration = 0; iteration < 200; ++iteration) {
                EXPECT_NO_THROW(target.run(input)) << target.name << ": " << testing::PrintToString(input);
                if (iteration % 3 == 0) input = seed;
                input[random.draw_u64() % input.size()] = static_cast<char>(random.draw_u64());
            }
        }
    }
}

/// Each file name starts with the name of the target that the file crashed.
TEST(Fuzz, TargetsHandlePastFindings) {
    int finding_count = 0;
    for (const auto& file : std::filesystem::directory_iterator(STAMPEDE_TEST_DATA "/findings")) {
        for (const FuzzTarget& target : get_fuzz_targets()) {
            if (!file.path().filename().string().starts_with(target.name)) continue;
            EXPECT_NO_THROW(target.run(read_file(file, 1U << 20U).value())) << file;
            ++finding_count;
        }
    }
    EXPECT_GT(finding_count, 0);
}

}  // namespace
}  // namespace stampede::test
