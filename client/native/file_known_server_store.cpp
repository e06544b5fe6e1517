#include "client/native/file_known_server_store.hpp"

#include <format>
#include <string>

#include "client/native/profile_table.hpp"
#include "common/util/text.hpp"

namespace stampede::client {

KnownServerStore::Contents FileKnownServerStore::load_servers() {
    Contents contents;
    const auto report_error = [&contents](const toml::node& node, const char* expectation) {
        if (contents.load_error.empty())
            contents.load_error = std::format("{}: {}", format_source_location(node), expectation);
    };
    for (const auto& [key, node] : read_profile_table(file_, contents.load_error)) {
        if (key != "servers" || !node.is_array()) {
            report_error(node, "each entry must start with [[servers]]");
            continue;
        }
        for (const toml::node& item : *node.as_array()) {
            const toml::node_view<const toml::node> entry(item);
            const auto address = parse_address(entry["address"].value_or(""));
            const std::string fingerprint = fold_case(trim_whitespace(entry["certificate"].value_or("")));
            if (!address || fingerprint.empty()) {
                report_error(item, "the entry needs an address and a certificate, each in quotes");
                continue;
            }
            contents.servers.push_back({address->format_authority(), fingerprint,
                                        entry["password"].value_or(""), entry["access_token"].value_or(""),
                                        entry["own"].value_or(false)});
        }
    }
    return contents;
}

Result<> FileKnownServerStore::save_servers(std::span<const KnownServer> servers) {
    toml::array entries;
    for (const KnownServer& server : servers) {
        entries.push_back(toml::table{{"address", server.address},
                                      {"certificate", server.fingerprint},
                                      {"password", server.password},
                                      {"access_token", server.access_token},
                                      {"own", server.is_local}});
    }
    // KnownServers never saves after a load error, so there is no invalid file to back up.
    std::string no_load_error;
    return write_profile_table(file_, toml::table{{"servers", entries}}, no_load_error);
}

}  // namespace stampede::client
