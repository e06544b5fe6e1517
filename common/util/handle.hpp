#pragma once

#include <memory>

namespace stampede {

template <auto release>
struct HandleDeleter {
    template <typename Object>
    void operator()(Object* object) const {
        release(object);
    }
};

/// Owns an object of a C library: `Handle<X509, X509_free>`.
template <typename Object, auto release>
using Handle = std::unique_ptr<Object, HandleDeleter<release>>;

}  // namespace stampede
