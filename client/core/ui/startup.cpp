#include "client/core/ui/startup.hpp"

#include <utility>

#include "client/core/ui/screens.hpp"

namespace stampede::client {
namespace {

std::shared_ptr<Screen> make_launch_screen(ScreenContext& context) {
    const LaunchOptions& launch = context.launch;
    if (launch.rejoin_request) return make_lobby_screen(context, *launch.rejoin_request);
    if (!launch.ghost.empty()) {
        if (launch.join) context.select_server(launch.join);
        return make_lobby_screen(context, protocol::SoloRace{.ghost = launch.ghost});
    }
    if (launch.join) return make_address_screen(context, *launch.join);
    return launch.local || launch.asks_for_name ? make_quick_race_screen(context) : nullptr;
}

}  // namespace

Result<StartupData> load_startup_data(Platform& platform, const LaunchOptions& launch) {
    auto profile = platform.open_profile(launch.profile, launch.name);
    if (!profile) return make_error(profile.error());
    StartupData startup{launch, std::move(*profile)};
    if (!launch.replay_path.empty()) {
        auto replay = platform.load_replay_file(launch.replay_path);
        if (!replay) return make_error(replay.error());
        startup.replays.push_back(std::move(*replay));
    }
    return startup;
}

std::shared_ptr<Screen> apply_launch_options(ScreenContext& context, std::vector<NamedReplay> replays) {
    const LaunchOptions& launch = context.launch;
    Settings& settings = context.get_settings();
    settings.difficulty = launch.difficulty.value_or(settings.difficulty);

    if (launch.local) {
        context.select_server(std::nullopt);
    } else if (const auto saved_server = parse_address(settings.server);
               saved_server && !launch.join && !launch.password.empty()) {
        context.select_server(*saved_server);
    }

    if (!replays.empty()) {
        NamedReplay focused = std::move(replays.front());
        replays.erase(replays.begin());
        return make_viewer_screen(context, std::move(focused.run), std::move(focused.name),
                                  std::move(replays));
    }
    if (launch.is_watching && launch.join) return make_watch_screen(context, *launch.join);
    return launch.asks_for_name ? make_name_screen(context, make_launch_screen) : make_launch_screen(context);
}

}  // namespace stampede::client
