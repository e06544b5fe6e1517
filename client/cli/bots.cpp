#include <cmath>
#include <format>
#include <print>
#include <vector>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "client/cli/client_factory.hpp"
#include "client/core/session/bot.hpp"
#include "common/crypto/crypto.hpp"
#include "common/io/program.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

/// More concurrent handshakes would only queue at the server.
constexpr int max_concurrent_handshakes = 48;
/// Bots are updated round-robin in time slices, each at least every `max_slices * slice_duration` (100 ms).
constexpr std::size_t bots_per_slice = 400;
constexpr Time slice_duration = 10ms;
constexpr std::size_t max_slices = 10;

struct BotClient {
    explicit BotClient(const Bot::Config& config) : bot(config) {}

    std::string name;
    Bot bot;
    std::unique_ptr<Client> client;
};

void print_report(const Bot::Report& report, const std::string& name, bool as_json) {
    const sim::Outcome& outcome = report.outcome;
    if (as_json) {
        const boost::json::object line{
            {"run_id", report.run_id},
            {"name", name},
            {"seed", std::to_string(report.course.seed)},
            {"score", outcome.score},
            {"time_ms", outcome.time_ms > 0 ? boost::json::value(outcome.time_ms) : nullptr},
            {"ticks", outcome.ticks},
            {"place", report.place},
            {"transport", report.udp_down ? "websocket" : "udp"},
            {"overruled", report.overruled}};
        std::println("{}", boost::json::serialize(line));
    } else {
        std::println("{:>4}  {:<20}  {:>14}  run {}{}", format_ordinal(report.place), name,
                     format_result({report.course.mode, outcome}), report.run_id,
                     report.overruled ? "  (overruled)" : "");
    }
    std::fflush(stdout);
}

class BotRunner {
public:
    BotRunner(const ServerOptions& server, const BotsOptions& options)
        : server_(server), options_(options), client_factory_(server) {
        unwrap_or_throw(
            parse_player_name(std::format("{}-{}", trim_whitespace(options.name), options.count)));
    }

    void run_until_done() {
        const std::size_t slice_count =
            std::min(1 + static_cast<std::size_t>(options_.count) / bots_per_slice, max_slices);
        for (std::size_t round = 0; finished_count_ < options_.count; ++round) {
            const Time slice_end = get_steady_time() + slice_duration;
            for (std::size_t index = round % slice_count; index < bot_clients_.size(); index += slice_count)
                update_bot(*bot_clients_[index]);
            start_more_bots(slice_end);
            client_factory_.get_transport().run_for(slice_end - get_steady_time());
        }
        if (options_.json || server_.address) return;
        std::println("\nJoin:         stampede --join {0}\nLeaderboard:  http://{0}/",
                     client_factory_.get_address().format_authority());
    }

private:
    /// Creating a bot writes its key durably. After one bot, this stops at `deadline`, so that racing bots do
    /// not miss their input deadlines.
    void start_more_bots(Time deadline) {
        std::erase_if(connecting_, [](const BotClient* bot_client) {
            return !bot_client->client || bot_client->client->get_session().is_online();
        });
        // The first bot connects alone, to detect an error that would affect every bot.
        const int max_connecting = bot_clients_.size() == connecting_.size() ? 1 : max_concurrent_handshakes;
        while (std::ssize(bot_clients_) < options_.count && std::ssize(connecting_) < max_connecting) {
            Bot::Config config{.skill = options_.skill,
                               .race_count = options_.races.value_or(1),
                               .seed = generate_random_u64(),
                               .completes_cup = !options_.races};
            if (options_.seconds)
                config.max_input_ticks =
                    static_cast<sim::Tick>(std::lround(*options_.seconds * sim::ticks_per_second));
            BotClient& bot_client = *bot_clients_.emplace_back(std::make_unique<BotClient>(config));
            bot_client.name = std::format("{}-{}", trim_whitespace(options_.name), bot_clients_.size());
            bot_client.client =
                client_factory_.connect_bot(bot_client.name, bot_client.bot.make_key_source());
            const std::string& code = client_factory_.get_address().code;
            bot_client.client->get_session().request_lobby(
                code.empty() ? protocol::ClientMessage(protocol::QuickRace{server_.mode, server_.difficulty})
                             : protocol::JoinLobby{code});
            connecting_.push_back(&bot_client);
            if (get_steady_time() >= deadline) return;
        }
    }

    void update_bot(BotClient& bot_client) {
        if (!bot_client.client) return;
        const Time now = get_steady_time();
        // Before the client's update: a stopping server saves the run and then closes the connection.
        if (const auto report = bot_client.bot.update(bot_client.client->get_session(), now))
            print_report(*report, bot_client.name, options_.json);
        if (bot_client.bot.is_done()) {
            bot_client.client.reset();
            ++finished_count_;
            return;
        }
        try {
            client_factory_.update_client(*bot_client.client, now);
        } catch (const std::runtime_error&) {
            report_last_runs();
            throw;
        }
    }

    /// Prints the other bots' saved runs before one bot's failure ends the process.
    void report_last_runs() {
        client_factory_.get_transport().run_for(100ms);
        for (const auto& bot_client : bot_clients_) {
            const auto report = bot_client->client ? bot_client->bot.update(bot_client->client->get_session(),
                                                                            get_steady_time())
                                                   : std::nullopt;
            if (report) print_report(*report, bot_client->name, options_.json);
        }
    }

    const ServerOptions& server_;
    const BotsOptions& options_;
    ClientFactory client_factory_;
    std::vector<std::unique_ptr<BotClient>> bot_clients_;
    std::vector<const BotClient*> connecting_;
    int finished_count_ = 0;
};

}  // namespace

void run_bots(const ServerOptions& server, const BotsOptions& options) {
    BotRunner(server, options).run_until_done();
}

}  // namespace stampede::client
