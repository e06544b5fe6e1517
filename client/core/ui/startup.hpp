#pragma once

#include <memory>
#include <vector>

#include "client/core/platform.hpp"
#include "client/core/ui/launch_options.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

class Screen;
struct ScreenContext;

/// The launch options and the resources that they name. Loading them is the only part of start-up that can
/// fail.
struct StartupData {
    LaunchOptions launch;
    Profile profile;
    /// The run to watch, and then its rivals; usually empty.
    std::vector<NamedReplay> replays;
};

Result<StartupData> load_startup_data(Platform& platform, const LaunchOptions& launch);

/// Applies `context.launch`, and returns the screen to open above the title screen, or null.
std::shared_ptr<Screen> apply_launch_options(ScreenContext& context, std::vector<NamedReplay> replays);

}  // namespace stampede::client
