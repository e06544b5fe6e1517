#include <algorithm>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "tests/support/runs.hpp"

namespace {

thread_local int allocation_count = 0;

}  // namespace

// The other forms of `operator new` that the standard library uses call this one.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocation_count;
    void* const memory = std::malloc(std::max<std::size_t>(size, 1));
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace stampede::sim {
namespace {

TEST(Rollback, AllocatesNothing) {
    const int initial_count = allocation_count;
    const replay::Replay run = test::record_autopilot_run({}, 20);
    const Course course(run.course);
    ASSERT_GT(allocation_count, initial_count) << "allocations are not being counted";

    const int count_before_rollback = allocation_count;
    for (Runner confirmed; confirmed.is_running();
         replay_keys(confirmed, run.keys, confirmed.tick + 7, course)) {
        Runner resimulated = confirmed;
        replay_keys(resimulated, run.keys, confirmed.tick + 90, course);
    }
    EXPECT_EQ(allocation_count, count_before_rollback);
}

}  // namespace
}  // namespace stampede::sim
