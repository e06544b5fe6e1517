#include "client/core/ui/idle_scene.hpp"

#include <array>
#include <optional>

#include "common/art/scenery.hpp"

namespace stampede::client {

Scene make_idle_scene(const Profile& profile, Time now) {
    constexpr double x = 2.2 * art::biome_length;
    constexpr std::array herd_offsets{395, 150, 330, -150, 440, -310, 20, -230, 345, 230, -345};
    const bool reduced_motion = profile.settings.reduced_motion;
    const bool is_blinking = !reduced_motion && now % 3500ms > 3350ms;

    std::array<std::optional<art::Appearance>, herd_offsets.size() + 1> choices{profile.get_appearance()};
    const std::vector<art::Appearance> appearances = art::assign_appearances(choices);
    Scene scene{
        .focused_runner = {.x = x,
                           .pose = is_blinking ? art::Sprite::blink : art::Sprite::stand,
                           .name = profile.get_name(),
                           .appearance = appearances.front()},
        .obstacles = {{.x = static_cast<sim::Pixels>(x) + 478, .kind = sim::ObstacleKind::cactus_large},
                      {.x = static_cast<sim::Pixels>(x) + 508}},
        .reduced_motion = reduced_motion,
        .is_idle = true};
    for (std::size_t seat = 1; seat < appearances.size(); ++seat)
        scene.rivals.push_back(
            {.x = x + herd_offsets.at(seat - 1), .seat = seat, .appearance = appearances[seat]});
    return scene;
}

}  // namespace stampede::client
