#include "client/cli/cup_console.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <format>
#include <mutex>
#include <thread>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::client {

Result<protocol::CupCommand> parse_cup_command(std::string_view line) {
    using CupAction = protocol::CupCommand::Action;
    // In the order of `CupAction`.
    constexpr std::array<std::string_view, 9> verbs{"start", "pause",  "resume",   "lock", "unlock",
                                                    "void",  "remove", "handover", "end"};
    line = trim_whitespace(line);
    const std::string_view verb = line.substr(0, line.find(' '));
    const std::string_view argument = trim_whitespace(line.substr(verb.size()));
    const auto index = static_cast<std::size_t>(std::ranges::find(verbs, fold_case(verb)) - verbs.begin());
    if (index == verbs.size())
        return make_error(
            std::format("'{}' is not a command; choose {}", sanitise_text(verb), cup_command_help));

    protocol::CupCommand command{static_cast<CupAction>(index)};
    if (command.action == CupAction::remove_racer || command.action == CupAction::hand_over) {
        if (argument.empty()) return make_error(std::format("'{}' needs a name", verb));
        command.name = argument;
    } else if (command.action == CupAction::void_race && !argument.empty()) {
        command.race = parse_number<int>(argument).value_or(0);
        if (command.race < 1)
            return make_error(std::format("'{}' is not a race's number", sanitise_text(argument)));
    } else if (!argument.empty()) {
        return make_error(std::format("'{}' takes no argument", verb));
    }
    return command;
}

struct ConsoleReader::Mailbox {
    std::mutex mutex;
    std::condition_variable line_consumed;
    std::optional<std::string> line;

    void put_line(std::string_view text) {
        if (text.empty()) return;
        std::unique_lock lock(mutex);
        line_consumed.wait(lock, [this] { return !line; });
        line = text;
    }
};

ConsoleReader::ConsoleReader() : mailbox_(std::make_shared<Mailbox>()) {
#ifdef SIGTTIN
    // In a shell's background job the read then fails, instead of stopping the process.
    std::signal(SIGTTIN, SIG_IGN);
#endif
    // Detached, since a blocked read cannot be cancelled portably.
    std::thread([mailbox = mailbox_] {
        std::string line;
        for (int character = std::getchar(); character != EOF; character = std::getchar()) {
            if (character == '\n') {
                mailbox->put_line(trim_whitespace(std::exchange(line, {})));
            } else if (std::ssize(line) < max_line_size) {
                line += static_cast<char>(character);
            }
        }
        mailbox->put_line(trim_whitespace(line));
    }).detach();
}

std::optional<std::string> ConsoleReader::take_line() {
    const std::scoped_lock lock(mailbox_->mutex);
    mailbox_->line_consumed.notify_one();
    return std::exchange(mailbox_->line, std::nullopt);
}

}  // namespace stampede::client
