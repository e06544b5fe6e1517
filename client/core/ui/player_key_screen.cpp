#include <format>

#include "client/core/profile/player_key.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

class PlayerKeyScreen : public Screen {
public:
    using Screen::Screen;

    std::optional<Menu> make_menu() override {
        Menu menu{
            .title = "Player key",
            .paragraphs =
                {"Servers know you by this key, so it moves your name and records to another browser or computer. Keep it to yourself."},
            .items = {make_button("Export the key", [this] { export_key(); }),
                      make_file_field("Import a key", path_input_, [this] { import_key(); })
                          .with_help("It gets its own profile; this one is kept"),
                      make_back_button()}};
        if (!result_message_.empty()) menu.paragraphs.push_back(result_message_);
        return menu;
    }

private:
    void export_key() {
        result_message_ = sanitise_text(get_context().platform.export_player_key(get_context().profile));
    }

    void import_key() {
        const std::string path(trim_whitespace(path_input_));
        Platform& platform = get_context().platform;
        const auto imported =
            platform.read_chosen_file(path, max_key_file_size)
                .and_then([&](const Bytes& content) -> Result<> {
                    const auto secret = parse_player_key(content);
                    if (!secret) {
                        return make_error(std::format(
                            "{} is not a player's key, or it is damaged. Export the key again.", path));
                    }
                    const std::string id = make_imported_profile_id(*secret);
                    return platform.create_profile(id, *secret).transform([&] {
                        if (id != get_context().profile.id) get_context().next_profile_id = id;
                    });
                });
        result_message_ = imported ? "That key is the one in use." : sanitise_text(imported.error());
    }

    std::string path_input_;
    std::string result_message_;
};

}  // namespace

std::shared_ptr<Screen> make_player_key_screen(ScreenContext& context) {
    return std::make_shared<PlayerKeyScreen>(context);
}

}  // namespace stampede::client
