#pragma once

#include <cstdint>
#include <vector>

#include "common/sim/random.hpp"
#include "common/util/time.hpp"

namespace stampede::test {

/// The parameters of one player's network. Tests may change it at any time.
struct NetworkConditions {
    Time round_trip = 20ms;
    /// Plus or minus, each way.
    Time jitter{};
    int loss_percent = 0;
    int duplicate_percent = 0;
    /// At the end of every period, nothing gets through for this long.
    Time outage_up{};
    Time outage_down{};
    Time outage_period = 7s;
    bool udp_blocked = false;
    /// How much faster the player's clock runs, in parts per million.
    int drift_ppm = 0;
};

/// One direction of a player's network.
class SimulatedLink {
public:
    SimulatedLink(const NetworkConditions& conditions, bool upstream, std::uint64_t seed)
        : conditions_(conditions), upstream_(upstream), random_(seed) {}

    /// When the copies of a datagram arrive, if any do.
    std::vector<Time> carry_datagram(Time now) {
        if (conditions_.udp_blocked || is_lost(now)) return {};
        std::vector<Time> arrivals{now + draw_delay()};
        if (random_.draw_chance(conditions_.duplicate_percent, 100)) arrivals.push_back(now + draw_delay());
        return arrivals;
    }

    /// When a TCP segment arrives: after a time-out for each loss, each twice the last, and never out of
    /// order.
    Time carry_segment(Time now) {
        for (Time timeout = conditions_.round_trip + 200ms; is_lost(now); timeout *= 2) now += timeout;
        return stream_clear_at_ = std::max(stream_clear_at_, now + draw_delay());
    }

    void stall_stream_until(Time time) { stream_clear_at_ = time; }
    void open_stream() { stream_clear_at_ = {}; }

private:
    bool is_lost(Time now) {
        const Time outage = upstream_ ? conditions_.outage_up : conditions_.outage_down;
        return now % conditions_.outage_period >= conditions_.outage_period - outage ||
               random_.draw_chance(conditions_.loss_percent, 100);
    }

    Time draw_delay() {
        const auto jitter = static_cast<int>(conditions_.jitter.count());
        return std::max(conditions_.round_trip / 2 + Time(random_.draw_between(-jitter, jitter)), 0us);
    }

    const NetworkConditions& conditions_;
    bool upstream_;
    sim::Random random_;
    Time stream_clear_at_{};
};

}  // namespace stampede::test
