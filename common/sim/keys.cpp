#include "common/sim/keys.hpp"

#include <algorithm>

namespace stampede::sim {

void KeyLog::append(Keys keys, Tick ticks) {
    if (ticks <= 0) return;
    if (keys != last_) changes_.push_back({length_ + 1, keys});
    last_ = keys;
    length_ += ticks;
}

Keys KeyLog::at(Tick tick) const {
    const auto next_change = std::ranges::upper_bound(changes_, tick, {}, &Change::tick);
    return next_change == changes_.begin() ? Keys{} : std::prev(next_change)->keys;
}

KeyLog KeyLog::get_slice(Tick after, Tick max_length) const {
    const Tick last_tick = std::min(length_, after + max_length);
    KeyLog slice;
    Keys keys = at(after);
    for (auto change = std::ranges::upper_bound(changes_, after, {}, &Change::tick);
         change != changes_.end() && change->tick <= last_tick; ++change) {
        slice.append(keys, change->tick - 1 - after - slice.get_length());
        keys = change->keys;
    }
    slice.append(keys, last_tick - after - slice.get_length());
    return slice;
}

}  // namespace stampede::sim
