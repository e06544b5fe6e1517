#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "common/util/scope_exit.hpp"

namespace stampede::server {

/// Limits how many of something each address holds at once.
class AddressQuota {
public:
    explicit AddressQuota(std::size_t limit) : limit_(limit) {}

    /// Holds one unit for as long as the result lives; nothing if `address` is at the limit. The quota must
    /// outlive the result.
    std::optional<ScopeExit> acquire(const std::string& address) {
        std::size_t& count = counts_[address];
        if (count >= limit_) return std::nullopt;
        ++count;
        return make_scope_exit([this, address] {
            if (--counts_[address] == 0) counts_.erase(address);
        });
    }

private:
    std::size_t limit_;
    std::unordered_map<std::string, std::size_t> counts_;
};

}  // namespace stampede::server
