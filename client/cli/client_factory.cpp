#include "client/cli/client_factory.hpp"

#include <filesystem>
#include <print>
#include <stdexcept>
#include <utility>

#include "client/native/file_known_server_store.hpp"
#include "client/native/player_key_file.hpp"
#include "common/crypto/crypto.hpp"
#include "common/io/platform.hpp"
#include "common/io/program.hpp"
#include "common/util/hash.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

std::filesystem::path get_bots_directory() {
    return platform::get_data_directory() / "bots";
}

}  // namespace

ClientFactory::ClientFactory(ServerOptions options)
    : options_(std::move(options)),
      known_servers_(std::make_unique<FileKnownServerStore>(get_bots_directory() / "servers.toml")) {
    platform::raise_open_file_limit();
    if (!options_.address) {
        local_server_ = unwrap_or_throw(find_or_start_local_server(std::nullopt));
        known_servers_.trust_certificate(local_server_->address, local_server_->fingerprint);
    }
    address_ = local_server_ ? local_server_->address : *options_.address;
}

ClientFactory::~ClientFactory() {
    transport_.flush_closed_channels();
}

std::unique_ptr<Client> ClientFactory::connect_bot(const std::string& name, KeySource key_source) {
    // Hashed, since `name` may contain characters that are invalid in a file name.
    const auto file = get_bots_directory() / (to_hex(compute_sha256(fold_case(name))).substr(0, 16) + ".key");
    return std::make_unique<Client>(
        transport_, address_,
        Credentials{std::make_shared<SigningKey>(unwrap_or_throw(open_player_key(file))), name, true,
                    options_.password},
        known_servers_, std::move(key_source));
}

std::unique_ptr<Client> ClientFactory::connect_anonymously() {
    const Credentials credentials{
        .signer = std::make_shared<SigningKey>(generate_random_bytes(SigningKey::size)),
        .password = options_.password};
    return std::make_unique<Client>(transport_, address_, credentials, known_servers_, KeySource());
}

void ClientFactory::update_client(Client& client, Time now) {
    client.update(now);
    const std::string& notice = client.get_session().get_status_notice();
    if (!notice.empty() && printed_notices_.insert(notice).second)
        std::println(stderr, "stampede-cli: {}", notice);
    if (const auto join_error = client.get_session().get_join_error()) throw std::runtime_error(*join_error);
    const Client::Failure* failure = client.get_failure();
    if (failure == nullptr) return;
    if (failure->changed_certificate &&
        failure->changed_certificate->fingerprint == fold_case(trim_whitespace(options_.trust))) {
        known_servers_.trust_certificate(client.get_address(), failure->changed_certificate->fingerprint);
        client.retry_connection();
        return;
    }
    const auto reason = failure->refusal.value_or(protocol::Refusal{}).reason;
    const char* remedy = "";
    if (failure->changed_certificate) remedy = " If it is, run this again with --trust and that fingerprint.";
    if (reason == protocol::Refusal::Reason::password) remedy = " Give it with --password.";
    if (reason == protocol::Refusal::Reason::name) remedy = " Choose another with --name.";
    throw std::runtime_error(failure->text + remedy);
}

}  // namespace stampede::client
