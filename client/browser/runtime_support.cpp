// The symbols that the C and C++ runtime libraries for WebAssembly use but do not define.
#include <cstdint>
#include <cstdlib>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
extern "C" {

// The only thread never exits, so a `thread_local` is never destroyed.
[[gnu::used]] int __cxa_thread_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*module*/) {
    return 0;
}

// Debian compiles the C library with a stack protector, but omits these two.
[[gnu::used]] std::uintptr_t __stack_chk_guard = 0x5a0d'0a00;

[[noreturn, gnu::used]] void __stack_chk_fail() {
    std::abort();
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
