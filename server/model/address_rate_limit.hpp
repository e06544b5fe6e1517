#pragma once

#include <string>
#include <unordered_map>

#include "common/util/rate_limit.hpp"

namespace stampede::server {

/// A rate limit for each address. It remembers an address only while that has recent events.
class AddressRateLimit {
public:
    /// Past this many addresses, new ones share one limit.
    static constexpr std::size_t max_addresses = 100'000;

    AddressRateLimit(int burst, Time interval) : initial_limit_(burst, interval), overflow_(initial_limit_) {}

    [[nodiscard]] bool has_capacity(const std::string& address, Time now) const {
        const auto found = limits_.find(address);
        if (found != limits_.end()) return found->second.has_capacity(now);
        return limits_.size() < max_addresses || overflow_.has_capacity(now);
    }

    bool try_acquire(const std::string& address, Time now) {
        return get_limit(address, now).try_acquire(now);
    }
    void charge(const std::string& address, Time now) { get_limit(address, now).charge(now); }

private:
    RateLimit& get_limit(const std::string& address, Time now) {
        if (now >= sweep_at_) {
            std::erase_if(limits_, [now](const auto& entry) { return entry.second.is_idle(now); });
            sweep_at_ = now + 60s;
        }
        if (limits_.size() >= max_addresses && !limits_.contains(address)) return overflow_;
        return limits_.try_emplace(address, initial_limit_).first->second;
    }

    RateLimit initial_limit_;
    RateLimit overflow_;
    std::unordered_map<std::string, RateLimit> limits_;
    Time sweep_at_{};
};

}  // namespace stampede::server
