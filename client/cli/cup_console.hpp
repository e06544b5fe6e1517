#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/cup.hpp"

namespace stampede::client {

/// The commands that `parse_cup_command` accepts, and `status`.
inline constexpr const char* cup_command_help =
    "status, start, pause, resume, lock, unlock, void [RACE], remove NAME, handover NAME, end";

Result<protocol::CupCommand> parse_cup_command(std::string_view line);

/// Reads lines from standard input on a thread of its own, which lasts until the input or the process ends.
class ConsoleReader {
public:
    static constexpr int max_line_size = 256;

    ConsoleReader();

    /// The next line that is not blank, if one has arrived. Never blocks.
    [[nodiscard]] std::optional<std::string> take_line();

private:
    struct Mailbox;
    std::shared_ptr<Mailbox> mailbox_;
};

}  // namespace stampede::client
