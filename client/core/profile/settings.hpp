#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/core/profile/bindings.hpp"
#include "common/sim/rules.hpp"

namespace stampede::client {

struct Settings {
    /// Empty until the player chooses one.
    std::string name;
    /// Indices into `art::colour_names` and `art::hat_names`. Each is empty until the player chooses one.
    std::optional<std::uint8_t> colour;
    std::optional<std::uint8_t> hat;
    /// HOST[:PORT] of the server for online play; empty for the local server.
    std::string server;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    /// From 0 to 100.
    int volume = 60;
    bool muted = false;
    bool fullscreen = false;
    /// Disables flashing and decorative animation.
    bool reduced_motion = false;
    /// Frames per second; 0 selects the display's refresh rate.
    int frame_rate = 0;
    Bindings keys;

    /// The first error in the stored settings, with its location. The valid settings are still applied.
    std::string load_error;
};

}  // namespace stampede::client
