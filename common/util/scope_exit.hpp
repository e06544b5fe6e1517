#pragma once

#include <memory>
#include <utility>

namespace stampede {

/// Calls a function when its last copy is destroyed, including during stack unwinding.
using ScopeExit = std::shared_ptr<void>;

template <typename Function>
[[nodiscard]] ScopeExit make_scope_exit(Function function) {
    return {nullptr, [function = std::move(function)](void*) { function(); }};
}

}  // namespace stampede
