// Protobuf names std::mutex, which the C++ library for WebAssembly omits because it has no threads.
#pragma once

namespace std {

struct mutex {
    void lock() {}
    void unlock() {}
};

}  // namespace std
