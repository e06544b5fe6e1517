#include "common/sim/jump.hpp"

#include <algorithm>

namespace stampede::sim {
namespace {

constexpr int fast_fall_factor = 3;

/// Rounds to the nearest pixel, with ties towards negative infinity.
Pixels round_to_pixels(Micropixels displacement) {
    // Integer division truncates towards zero, so `bias` makes the dividend positive.
    constexpr Micropixels bias = 1'000;
    return static_cast<Pixels>((displacement + bias * pixel + pixel / 2 - 1) / pixel - bias);
}

}  // namespace

bool step_jump(JumpState& body, Keys keys, const DifficultyParameters& parameters, Micropixels speed) {
    const Keys previous_keys = body.keys;
    body.keys = keys;

    Micropixels velocity = body.velocity;
    if (body.is_airborne()) {
        body.buffered_ticks =
            keys.jump && !previous_keys.jump ? jump_buffer_ticks + 1 : std::max(body.buffered_ticks - 1, 0);
    } else if (keys.jump || body.buffered_ticks > 0) {
        velocity = parameters.takeoff + speed * parameters.takeoff_speed_tenths / 10;
        body.buffered_ticks = 0;
    } else {
        return false;
    }

    body.released = body.released || !keys.jump;
    if (keys.duck != previous_keys.duck) body.fast_falling = keys.duck;
    if (keys.duck && !previous_keys.duck) velocity = -pixel;
    if ((body.released && body.height >= parameters.release_height) || body.height > parameters.ceiling) {
        velocity = std::min(velocity, parameters.rise_limit);
    }

    body.height += round_to_pixels(body.fast_falling ? velocity * fast_fall_factor : velocity);
    body.velocity = static_cast<std::int32_t>(velocity - parameters.gravity);
    ++body.air_ticks;
    if (body.height < 0) body = JumpState{.buffered_ticks = body.buffered_ticks, .keys = keys};
    return true;
}

Tick JumpArc::find_peak_tick() const {
    return static_cast<Tick>(std::ranges::max_element(heights) - heights.begin()) + 1;
}

JumpArc trace_jump(const DifficultyParameters& parameters, Micropixels speed, Tick press_ticks) {
    JumpArc arc;
    JumpState body;
    do {
        step_jump(body, {.jump = arc.ticks == 0 || arc.ticks < press_ticks}, parameters, speed);
        arc.heights.at(static_cast<std::size_t>(arc.ticks++)) = body.height;
    } while (body.is_airborne());
    return arc;
}

}  // namespace stampede::sim
