// Slow to compile: include it only in the file that parses a program's options.
#pragma once

#include <cstdio>
#include <format>
#include <optional>
#include <print>

#include <CLI/CLI.hpp>

#include "common/util/text.hpp"

namespace stampede {

inline constexpr int usage_error_status = 2;

/// Quotes only option names, because any other argument may be a secret whose option was omitted or mistyped.
inline std::string describe_extra_argument(const CLI::App& app, const std::vector<std::string>& arguments) {
    const std::vector<std::string> extras = app.remaining(true);
    const auto extra = std::ranges::find_first_of(arguments, extras);
    if (extra != arguments.end() && extra->starts_with("--"))
        return std::format("{} is not an option",
                           sanitise_text(extra->substr(0, extra->find_first_of("= "))));
    return std::format("argument {} was not expected; a value needs its option, and quotes if it has spaces",
                       extra - arguments.begin());
}

/// Returns nullopt if the program should run. After --help, --version or a usage error, prints the output and
/// returns the exit status.
inline std::optional<int> parse_command_line(CLI::App& app, int argument_count, char** arguments) {
    app.set_version_flag("--version", STAMPEDE_RELEASE);
    app.set_help_all_flag("--help-all", "Print the help of every command and exit");
    try {
        app.parse(argument_count, arguments);
    } catch (const CLI::Success& success) {
        return app.exit(success);
    } catch (const CLI::ExtrasError&) {
        std::println(stderr, "{0}: {1}. See '{0} --help'.", app.get_name(),
                     describe_extra_argument(app, {arguments, arguments + argument_count}));
        return usage_error_status;
    } catch (const CLI::ParseError& error) {
        std::println(stderr, "{0}: {1}. See '{0} --help'.", app.get_name(),
                     sanitise_text(redact_credentials(error.what())));
        return usage_error_status;
    }
    return std::nullopt;
}

/// Adds an option that assigns the value of `parse(text)` to `target`. An error from `parse` becomes a usage
/// error.
template <typename Target, typename Parse>
CLI::Option* add_parsed_option(CLI::App& app, const std::string& names, Target& target, Parse parse,
                               const std::string& help) {
    const auto assign = [&target, parse](const std::string& text) {
        auto value = parse(text);
        if (!value) throw CLI::ValidationError(value.error());
        target = std::move(*value);
    };
    return app.add_option_function<std::string>(names, assign, help);
}

}  // namespace stampede
