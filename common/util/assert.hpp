#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>

namespace stampede {

[[noreturn]] inline void abort_on_failed_assertion(
    const char* condition, std::source_location location = std::source_location::current()) {
    // NOLINTNEXTLINE(modernize-use-std-print): this must not allocate or throw
    std::fprintf(stderr, "%s:%u: assertion failed: %s\n", location.file_name(),
                 static_cast<unsigned>(location.line()), condition);
    std::abort();
}

}  // namespace stampede

/// Checks an invariant, in every build. Never use it on anything that a peer or a file controls.
#define STAMPEDE_ASSERT(condition) ((condition) ? void() : ::stampede::abort_on_failed_assertion(#condition))
