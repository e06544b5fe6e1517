#include "client/core/ui/screen_context.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace stampede::client {

ScreenContext::ScreenContext(Platform& host_platform, const Capabilities& front_end_capabilities,
                             Profile opened_profile, LaunchOptions launch_options, Time start_time)
    : platform(host_platform),
      capabilities(front_end_capabilities),
      profile(std::move(opened_profile)),
      launch(std::move(launch_options)),
      connection(platform, profile,
                 [this](const sim::Runner& runner, const sim::Course& /*course*/, Time tick_end) {
                     if (runner.tick == 0) keyboard.discard_taps();
                     return keyboard.take_keys(runner, tick_end);
                 }),
      now(start_time),
      notices(profile.warnings) {}

std::string ScreenContext::format_key(Action action) const {
    if (is_using_touch) {
        if (action == Action::jump || action == Action::confirm) return "Tap right";
        if (action == Action::duck) return "Tap left";
        return action == Action::back ? "it" : "";
    }
    return profile.settings.keys.format_hint(action);
}

std::string ScreenContext::format_back_key() const {
    const Bindings& bindings = profile.settings.keys;
    for (const std::string& key : bindings.get_keys(Action::back)) {
        if (capabilities.has_quit_key && !std::ranges::contains(bindings.get_keys(Action::quit), key))
            return key;
    }
    return format_key(Action::back);
}

std::string ScreenContext::format_movement_hint() const {
    if (is_using_touch) return "Left half: duck · right half: jump, higher if held";
    const std::string hop_hint =
        capabilities.reports_key_releases ? "tap to hop" : std::format("{} hop", format_key(Action::hop));
    return std::format("{} jump · {} · {} duck", format_key(Action::jump), hop_hint,
                       format_key(Action::duck));
}

void ScreenContext::select_server(const std::optional<Address>& server) {
    connection.select_server(server, std::exchange(launch.password, {}));
}

void ScreenContext::save_settings() {
    if (const auto saved = profile.save_settings(); !saved) notices.push_back(saved.error());
}

}  // namespace stampede::client
