#include "server/app/options.hpp"

#include <algorithm>
#include <format>

#include <boost/algorithm/string/split.hpp>

#include "common/io/server_info_file.hpp"
#include "common/io/toml_file.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

struct SourcedValues {
    std::string source;
    std::vector<std::string> values;
};

std::optional<std::string> to_option_text(const toml::node& node) {
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    return node.value_exact<std::string>();
}

Result<std::map<std::string, SourcedValues>> read_config_file(const std::filesystem::path& file) {
    const auto table = read_toml(file);
    if (!table) return make_error(table.error());
    std::map<std::string, SourcedValues> values_by_name;
    for (const auto& [key, node] : *table) {
        std::string name = fold_case(key.str());
        std::ranges::replace(name, '_', '-');
        SourcedValues entry{std::format("{}: {}", format_source_location(node), sanitise_text(key.str()))};
        const auto spec = std::ranges::find(get_option_specs(), name, [](const OptionSpec& candidate) {
            return std::string_view(candidate.name);
        });
        if (spec == get_option_specs().end())
            return make_error(entry.source + " is not an option; 'stampede-server --help' lists them");

        const toml::array items = node.is_array() && spec->is_list ? *node.as_array() : toml::array(node);
        for (const toml::node& item : items) {
            const auto text = to_option_text(item);
            if (!text) return make_error(entry.source + " needs text in quotes or a whole number");
            entry.values.push_back(*text);
        }
        if (!values_by_name.emplace(name, entry).second) return make_error(entry.source + " is given twice");
    }
    return values_by_name;
}

}  // namespace

std::string Options::get_database_location() const {
    return database.empty() ? (data_directory / "stampede.db").string() : database;
}

std::string OptionSpec::get_variable_name() const {
    std::string variable_name = "STAMPEDE_" + to_upper_case(name);
    std::ranges::replace(variable_name, '-', '_');
    return variable_name;
}

Result<Options> load_options(const FlagValues& flags,
                             const std::function<std::optional<std::string>(const char*)>& environment,
                             const std::filesystem::path& file) {
    auto values_by_name = file.empty() ? std::map<std::string, SourcedValues>() : read_config_file(file);
    if (!values_by_name) return make_error(values_by_name.error());

    Options options{.data_directory = io::get_default_server_directory()};
    for (const OptionSpec& spec : get_option_specs()) {
        SourcedValues& selected = (*values_by_name)[spec.name];
        if (const auto flag = flags.find(spec.name); flag != flags.end() && !flag->second.empty()) {
            selected = {std::format("--{}", spec.name), flag->second};
        } else if (const auto text = environment(spec.get_variable_name().c_str())) {
            selected = {spec.get_variable_name()};
            boost::split(selected.values, trim_whitespace(*text),
                         [&spec](char character) { return spec.is_list && character == ','; });
        }
        for (const std::string& value : selected.values) {
            if (sql::is_postgres(trim_whitespace(value)) && std::string_view(spec.name) != "database")
                return make_error(std::format("{}: a PostgreSQL URL belongs in --database", selected.source));
            if (const auto applied = spec.apply(options, value); !applied) {
                return make_error(std::format("{}: {}", selected.source, applied.error()));
            }
        }
    }
    if (options.tls.certificate.empty() && !options.tls.key.empty())
        return make_error("--key needs --certificate too");
    if (options.open_access && !options.password.empty())
        return make_error("--access open cannot be combined with a password");
    return options;
}

}  // namespace stampede::server
