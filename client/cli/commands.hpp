// The subcommands of stampede-cli. Each prints its results, or throws an error with the cause and the remedy.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/protocol/messages.hpp"
#include "common/util/address.hpp"

namespace stampede::client {

struct ServerOptions {
    /// Empty for the local server.
    std::optional<Address> address;
    std::string password;
    /// A certificate fingerprint that may replace the pinned one.
    std::string trust;
    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
};

struct BotsOptions {
    int count = 1;
    std::string name = "Bot";
    int skill = 60;
    /// If absent: one, or all of a cup.
    std::optional<int> races;
    std::optional<double> seconds;
    bool json = false;
};

struct CupOptions {
    /// `cup` is set. The mode and difficulty come from the ServerOptions.
    protocol::LobbySettings settings{.seats = protocol::max_seats, .cup = protocol::CupSettings{}};
    /// The organiser's; generated if empty.
    std::string name;
    bool json = false;
};

struct TopOptions {
    protocol::BoardQuery::Span span = protocol::BoardQuery::Span::all;
    bool bots = false;
};

struct JumpOptions {
    sim::Difficulty difficulty = sim::Difficulty::standard;
    /// Pixels per tick; the difficulty's starting speed if absent.
    std::optional<double> speed;
    /// A full jump if absent.
    std::optional<int> press_ticks;
};

void run_bots(const ServerOptions& server, const BotsOptions& options);
/// Opens a cup, or returns to the one in the lobby of the address. Throws if it ends unfinished.
void host_cup(const ServerOptions& server, const CupOptions& options);
void print_top(const ServerOptions& server, const TopOptions& options);
void verify_replay(const std::filesystem::path& file);
void draw_jump(const JumpOptions& options);

}  // namespace stampede::client
