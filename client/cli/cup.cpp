#include <format>
#include <print>
#include <stdexcept>

#include "client/cli/client_factory.hpp"
#include "client/cli/cup_console.hpp"
#include "client/cli/cup_printer.hpp"
#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "common/io/platform.hpp"
#include "common/io/program.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// How long the organiser keeps trying to get back into the cup, which covers a restart of the server.
constexpr Time rejoin_timeout = 5min;
constexpr Time rejoin_interval = 2s;
/// How long the first line waits for the cup's page to exist.
constexpr Time first_save_timeout = 2s;
/// Stays below the server's limit on requests, and lets each command's answer arrive before the next.
constexpr Time command_interval = 100ms;

/// Holds the name under which this computer organises the cup in the lobby `code`.
std::filesystem::path get_organiser_file(const std::string& code) {
    return platform::get_data_directory() / "bots" / (code + ".organiser");
}

class CupHost {
public:
    CupHost(const ServerOptions& server, const CupOptions& options)
        : options_(options), client_factory_(server), code_(client_factory_.get_address().code) {
        settings_.mode = server.mode;
        settings_.difficulty = server.difficulty;
        // A name of its own for each cup, since a second login with one key would replace the first.
        name_ = options.name.empty() ? std::format("Organiser {:06}", generate_random_u64() % 1'000'000)
                                     : options.name;
        if (!code_.empty() && options.name.empty()) {
            const auto saved_name = read_file(get_organiser_file(code_), protocol::max_client_message_size);
            if (!saved_name)
                throw std::runtime_error(std::format(
                    "this computer has opened no cup in the lobby {}. Leave the code out to open one",
                    code_));
            name_ = *saved_name;
        }
        name_ = unwrap_or_throw(parse_player_name(name_));
    }

    /// Returns the cup's last phase.
    protocol::CupState::Phase run_until_over() {
        for (connect_client();; client_factory_.get_transport().run_for(10ms)) {
            const Time now = get_steady_time();
            update_client(now);
            if (!client_ || !client_->get_session().get_lobby()) continue;
            Session& session = client_->get_session();
            const protocol::LobbyState& lobby = *session.get_lobby();
            if (!lobby.cup) throw std::runtime_error(std::format("the lobby {} has no cup", lobby.code));
            lost_at_ = never;
            joined_at_ = std::min(joined_at_, now);
            if (!printer_ && lobby.cup->saving && now - joined_at_ < first_save_timeout) continue;
            if (!printer_) begin_hosting(lobby);
            printer_->print_changes(lobby);
            for (const std::string& notice : std::exchange(session.get_inbox().notices, {}))
                std::println(stderr, "stampede-cli: {}", notice);
            if (lobby.cup->is_over()) return lobby.cup->phase;
            if (session.is_online() && now >= next_command_at_) handle_console_line(session, now);
        }
    }

private:
    void connect_client() {
        client_ = client_factory_.connect_bot(name_, KeySource());
        client_->get_session().request_lobby(
            code_.empty() ? protocol::ClientMessage(protocol::CreateLobby{settings_, true})
                          : protocol::JoinLobby{code_, true});
    }

    void update_client(Time now) {
        if (!client_) {
            if (now >= next_attempt_at_) connect_client();
            return;
        }
        try {
            client_factory_.update_client(*client_, now);
        } catch (const std::runtime_error& error) {
            if (!printer_ || !is_failure_transient() ||
                (lost_at_ != never && now - lost_at_ > rejoin_timeout))
                throw;
            if (lost_at_ == never) std::println(stderr, "stampede-cli: {} Reconnecting.", error.what());
            lost_at_ = std::min(lost_at_, now);
            next_attempt_at_ = now + rejoin_interval;
            client_.reset();
        }
    }

    [[nodiscard]] bool is_failure_transient() const {
        using Reason = protocol::Refusal::Reason;
        const Client::Failure* failure = client_->get_failure();
        // A lost seat is requested once more. A refused rejoin is not.
        if (failure == nullptr) return lost_at_ == never;
        if (!failure->refusal) return !failure->changed_certificate;
        return failure->refusal->reason == Reason::shutdown || failure->refusal->reason == Reason::full;
    }

    void begin_hosting(const protocol::LobbyState& lobby) {
        code_ = lobby.code;
        unwrap_or_throw(write_file(get_organiser_file(code_), name_));
        printer_.emplace(client_->get_address(), client_->get_session().get_site_origin(), options_.json);
        if (!options_.json) std::println("Commands:    {}", cup_command_help);
    }

    void handle_console_line(Session& session, Time now) {
        const auto line = console_.take_line();
        if (!line) return;
        next_command_at_ = now + command_interval;
        if (fold_case(*line) == "status") return printer_->print_status(*session.get_lobby());
        if (const auto command = parse_cup_command(*line)) {
            session.send_request(*command);
        } else {
            std::println(stderr, "stampede-cli: {}", command.error());
        }
    }

    const CupOptions& options_;
    protocol::LobbySettings settings_ = options_.settings;
    ClientFactory client_factory_;
    /// Empty until the lobby is open.
    std::string code_;
    std::string name_;
    std::unique_ptr<Client> client_;
    std::optional<CupPrinter> printer_;
    ConsoleReader console_;
    Time joined_at_ = never;
    Time lost_at_ = never;
    Time next_attempt_at_{};
    Time next_command_at_{};
};

}  // namespace

void host_cup(const ServerOptions& server, const CupOptions& options) {
    unwrap_or_throw(protocol::validate_cup_settings(*options.settings.cup, options.settings.seats));
    if (CupHost(server, options).run_until_over() != protocol::CupState::Phase::finished)
        throw std::runtime_error("the cup has ended unfinished");
}

}  // namespace stampede::client
