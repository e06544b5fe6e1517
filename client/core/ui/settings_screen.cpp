#include <algorithm>
#include <format>
#include <span>

#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

class KeysScreen : public Screen {
public:
    using Screen::Screen;

    std::optional<Menu> make_menu() override {
        Menu menu{.title = "Keys", .paragraphs = {"Choose an action, then press its new key."}};
        for (std::size_t index = 0; index < action_names.size(); ++index) {
            const auto action = static_cast<Action>(index);
            if (action == Action::hop && get_context().capabilities.reports_key_releases) continue;
            if (action == Action::quit && !get_context().capabilities.has_quit_key) continue;
            std::string label = action_names.at(index);
            std::ranges::replace(label, '_', ' ');
            const bool is_capturing = get_context().key_capture && menu.items.size() == selected_index;
            menu.items.push_back(make_button(
                label, [this, action] { capture_key(action); },
                is_capturing ? "press a key…"
                             : join_text(get_context().get_settings().keys.get_keys(action), " ")));
        }
        menu.items.push_back(make_button("Reset all", [this] {
            get_context().get_settings().keys = {};
            get_context().save_settings();
        }));
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    void capture_key(Action action) {
        get_context().key_capture = [&context = get_context(), action](const std::string& key) {
            if (key == "Escape" && action != Action::back && action != Action::quit) return;
            context.get_settings().keys.rebind_key(action, key);
            context.save_settings();
        };
    }
};

class ProfilesScreen : public Screen {
public:
    explicit ProfilesScreen(ScreenContext& context)
        : Screen(context), ids_(context.platform.list_profile_ids()) {}

    std::optional<Menu> make_menu() override {
        Menu menu{.title = "Profiles",
                  .paragraphs = {"Each has its own name, key, scores and settings. This one is stored in:",
                                 sanitise_text(get_context().profile.location)}};
        for (const std::string& id : ids_) {
            menu.items.push_back(make_button(
                sanitise_text(id), [this, id] { switch_profile(id); },
                id == get_context().profile.id ? "in use" : ""));
        }
        menu.items.push_back(make_text_field("New profile", id_input_, max_name_length,
                                             [this] { switch_profile(id_input_); }));
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    void switch_profile(const std::string& id) {
        if (!trim_whitespace(id).empty() && id != get_context().profile.id)
            get_context().next_profile_id = id;
    }

    std::vector<std::string> ids_;
    std::string id_input_;
};

class SettingsScreen : public Screen {
public:
    explicit SettingsScreen(ScreenContext& context)
        : Screen(context), name_input_(context.profile.get_name()) {}
    /// An edited name is applied even if it was not submitted.
    ~SettingsScreen() override { apply_name(); }

    std::optional<Menu> make_menu() override {
        Settings& settings = get_context().get_settings();
        Menu menu{.title = "Settings",
                  .items = {make_text_field("Name", name_input_, max_name_length, [this] {
                                apply_name();
                                ++selected_index;
                            }).with_help("A new name keeps your records")}};
        const art::Appearance appearance = get_context().profile.get_appearance();
        menu.items.push_back(
            make_appearance_choice("Colour", art::colour_names, appearance.colour, settings.colour));
        menu.items.push_back(make_appearance_choice("Hat", art::hat_names, appearance.hat, settings.hat));
        if (get_context().capabilities.has_audio) {
            menu.items.push_back(make_choice("Volume", std::format("{}%", settings.volume),
                                             [this](int step) { change_volume(step); }));
            menu.items.push_back(make_setting_toggle("Muted", settings.muted));
        }
        if (get_context().capabilities.has_window) {
            menu.items.push_back(make_setting_toggle("Full screen", settings.fullscreen));
            menu.items.push_back(
                make_choice("Frames a second",
                            settings.frame_rate == 0 ? "the display's" : std::to_string(settings.frame_rate),
                            [this](int step) { change_frame_rate(step); }));
        }
        menu.items.push_back(make_setting_toggle("Reduced motion", settings.reduced_motion)
                                 .with_help("No flashing, particles or parallax"));
        menu.items.push_back(
            make_button("Keys", [this] { open_screen(std::make_shared<KeysScreen>(get_context())); }));
        menu.items.push_back(make_button("Player key", [this] {
                                 open_screen(make_player_key_screen(get_context()));
                             }).with_help("Take your records to another device"));
        menu.items.push_back(make_button(
            "Profiles", [this] { open_screen(std::make_shared<ProfilesScreen>(get_context())); },
            sanitise_text(get_context().profile.id)));
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    MenuItem make_setting_toggle(const char* label, bool& value) {
        return make_toggle(label, value, [this, &value](bool is_on) {
            value = is_on;
            get_context().save_settings();
        });
    }

    MenuItem make_appearance_choice(const char* label, std::span<const std::string_view> names,
                                    std::uint8_t index, std::optional<std::uint8_t>& setting) {
        return make_choice(label, std::string(names[index]),
                           [this, names, index, &setting](int step) {
                               setting = cycle_value(index, step, names.size());
                               save_identity();
                           })
            .with_help("Everyone in the race sees it");
    }

    void apply_name() {
        const auto name = parse_player_name(name_input_);
        if (!name) show_notice(name.error());
        if (!name || *name == get_context().profile.get_name()) return;
        get_context().get_settings().name = *name;
        save_identity();
    }

    void save_identity() {
        get_context().save_settings();
        // A name and an appearance take effect at login. A host stays connected, since disconnecting would
        // stop the server.
        if (!get_context().connection.is_hosting()) get_context().connection.disconnect();
    }

    void change_volume(int step) {
        int& volume = get_context().get_settings().volume;
        volume = std::clamp(volume + 10 * step, 0, 100);
        get_context().cues.push_back(SoundCue::jump);
        get_context().save_settings();
    }

    void change_frame_rate(int step) {
        constexpr std::array rates{0, 30, 60, 120, 144, 240};
        int& rate = get_context().get_settings().frame_rate;
        const auto index = static_cast<int>(std::ranges::lower_bound(rates, rate) - rates.begin());
        rate = rates.at(static_cast<std::size_t>(cycle_value(index, step, rates.size())));
        get_context().save_settings();
    }

    std::string name_input_;
};

}  // namespace

std::shared_ptr<Screen> make_settings_screen(ScreenContext& context) {
    return std::make_shared<SettingsScreen>(context);
}

}  // namespace stampede::client
