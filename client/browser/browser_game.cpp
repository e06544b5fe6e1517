#include "client/browser/browser_game.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <utility>

#include "client/browser/host.hpp"
#include "client/core/render/frame_painter.hpp"
#include "client/core/render/synthesiser.hpp"
#include "client/core/render/texture_atlas.hpp"
#include "common/util/format.hpp"
#include "common/util/hash.hpp"
#include "common/util/site_url.hpp"
#include "common/util/text.hpp"

namespace stampede::browser {
namespace {

// page/quad_layout.ts reads the quads in place.
static_assert(sizeof(client::DrawList::Quad) == 36 && offsetof(client::DrawList::Quad, colour) == 32);

std::uint32_t to_rgba(client::Colour colour) {
    return std::uint32_t{colour.red} << 24U | std::uint32_t{colour.green} << 16U |
           std::uint32_t{colour.blue} << 8U | colour.alpha;
}

/// An invalid value is left unset, and its error is appended to `errors`: a bad link must not keep anyone
/// out.
client::LaunchOptions parse_page_options(std::map<std::string, std::string>& values, const Address& server,
                                         std::vector<std::string>& errors) {
    const auto parse_value = [&](const char* name, auto& target, auto parse) {
        if (trim_whitespace(values[name]).empty()) return;
        if (const auto parsed = parse(values[name])) {
            target = *parsed;
        } else {
            errors.push_back(std::format("The link has a bad {}: {}", name, parsed.error()));
        }
    };
    client::LaunchOptions launch{.ghost = std::string(trim_whitespace(values["ghost"]))};
    Address destination = server;
    parse_value("name", launch.name, parse_player_name);
    parse_value("mode", launch.mode, parse_mode);
    parse_value("difficulty", launch.difficulty, parse_difficulty);
    parse_value("seed", launch.seed, parse_seed);
    parse_value("code", destination.code, parse_lobby_code);
    if (!launch.name.empty() || !destination.code.empty()) launch.join = destination;
    launch.is_watching = values["page"] == "watch" && !destination.code.empty();
    if (const auto request = parse_hex(values["rejoin"]); request && !request->empty()) {
        if (auto envelope = protocol::decode_client_message(*request))
            launch.rejoin_request = std::move(envelope->message);
    }
    return launch;
}

}  // namespace

Result<std::unique_ptr<BrowserGame>> BrowserGame::create_game(PageOptions options, Time now) {
    const std::string origin = options.values["origin"];
    auto server = parse_address(origin);
    if (!server) return make_error(server.error());
    server->port = server->port.value_or(http_port);

    std::vector<std::string> errors;
    auto platform = std::make_unique<BrowserPlatform>(origin, *server);
    auto startup = client::load_startup_data(*platform, parse_page_options(options.values, *server, errors));
    if (!startup) return make_error(startup.error());
    client::Profile& profile = startup->profile;
    profile.warnings.append_range(errors);
    // Any other profile was imported or named by the player, and the server may know its name.
    const bool is_first_visit =
        profile.settings.name.empty() && profile.id == BrowserPlatform::default_profile_id;
    startup->launch.asks_for_name = is_first_visit;
    if (!options.values["reduced_motion"].empty()) profile.settings.reduced_motion = true;
    startup->replays = std::move(options.replays);
    return std::make_unique<BrowserGame>(std::move(platform), std::move(*startup), now);
}

BrowserGame::BrowserGame(std::unique_ptr<BrowserPlatform> platform, client::StartupData startup, Time now)
    : platform_(std::move(platform)),
      app_(*platform_, client::browser_capabilities, std::move(startup), now),
      now_(now) {}

Time BrowserGame::advance_clock(Time timestamp) {
    now_ = std::max(now_, timestamp);
    get_transport().set_event_horizon(now_);
    return now_;
}

void BrowserGame::update(Time timestamp) {
    app_.update(advance_clock(timestamp));
    play_cues();
    view_ = app_.make_view();
    if (PageModel model = extract_page_model(); model != page_model_) {
        const std::string json = format_page_model(model);
        page_model_ = std::move(model);
        host::show_page_model(json.data(), json.size());
    }
}

void BrowserGame::play_cues() {
    const client::Settings& settings = app_.get_settings();
    for (const client::SoundCue cue : app_.take_cues()) {
        if (settings.muted) continue;
        std::vector<std::int16_t>& samples = cue_samples_[cue];
        if (samples.empty()) samples = client::synthesise_cue(cue);
        host::play_samples(samples.data(), samples.size(), client::sample_rate, settings.volume);
    }
}

PageModel BrowserGame::extract_page_model() {
    const client::Screen& screen = app_.get_top_screen();
    PageModel model{.menu = view_.menu,
                    .hint = std::exchange(view_.hint, {}),
                    .notice = std::exchange(view_.notice, {}),
                    .announcement = view_.hud.banner + " " + view_.hud.caption,
                    .chat = view_.hud.chat,
                    .is_racing = screen.is_controlling_runner(),
                    .is_capturing_key = app_.is_capturing_key()};
    if (!model.menu) model.actions = screen.list_action_buttons();
    const client::Session* session = app_.get_connection().get_session();
    if (const auto request = session != nullptr ? session->make_rejoin_request() : std::nullopt) {
        model.rejoin_request = to_hex(protocol::encode_message(*request));
        if (const auto* join = std::get_if<protocol::JoinLobby>(&*request)) model.lobby_code = join->code;
    }
    return model;
}

void BrowserGame::draw_frame(int width, int height, double pixel_ratio, bool is_canvas_blank) {
    if (is_canvas_blank) {
        host::load_atlas(client::TextureAtlas::get_instance().pixels.data(),
                         client::TextureAtlas::side_length);
    } else if (!view_.is_animating && view_ == drawn_view_) {
        return;
    }
    drawn_view_ = view_.is_animating ? std::nullopt : std::optional(view_);
    // The browser orders and shapes each run of text that the built-in font lacks.
    const client::DrawList draw_list =
        client::paint_without_controls(view_, width, height, pixel_ratio, to_utf32);
    host::draw_quads(draw_list.quads.data(), draw_list.quads.size(), to_rgba(draw_list.background) >> 8U);
    for (const client::DrawList::FallbackText& run : draw_list.fallback_texts) {
        const std::string text = to_utf8(run.text);
        host::draw_text(text.data(), text.size(), run.x, run.baseline, run.font_size,
                        get_display_width(text) * run.font_size / 2, to_rgba(run.colour));
    }
}

}  // namespace stampede::browser
