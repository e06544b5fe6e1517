#pragma once

#include <string>
#include <utility>

#include "client/browser/browser_transport.hpp"
#include "client/core/platform.hpp"

namespace stampede::browser {

/// The Platform of the browser game: WebSockets, the origin's storage, and the files that the player chooses.
class BrowserPlatform final : public client::Platform {
public:
    static constexpr const char* default_profile_id = "default";

    /// `origin` is the page's, and `server` its host and port.
    BrowserPlatform(std::string origin, Address server) : transport_(std::move(origin), std::move(server)) {}

    BrowserTransport& get_transport() override { return transport_; }
    Result<client::LocalServer> open_local_server(const std::optional<std::string>& host_name) override;
    /// An empty `id` selects the profile that was opened last.
    Result<client::Profile> open_profile(std::string_view id, const std::string& player_name) override;
    std::vector<std::string> list_profile_ids() override;
    std::string export_player_key(const client::Profile& profile) override;
    Result<> create_profile(const std::string& id, BytesView secret) override;
    /// In these two, `path` is only the name of the file that the player chose last.
    Result<Bytes> read_chosen_file(const std::string& path, std::size_t max_size) override;
    Result<client::NamedReplay> load_replay_file(const std::string& path) override;
    std::uint64_t generate_seed() override;

private:
    BrowserTransport transport_;
};

}  // namespace stampede::browser
