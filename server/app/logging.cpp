#include "server/app/logging.hpp"

#include <boost/json/serialize.hpp>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "common/util/text.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t max_queued_lines = 1024;

/// The message, in a form that cannot break out of its line.
class SanitisingFormatter : public spdlog::custom_flag_formatter {
public:
    explicit SanitisingFormatter(bool json) : json_(json) {}

    void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
                spdlog::memory_buf_t& out) override {
        const std::string text = sanitise_text({message.payload.data(), message.payload.size()});
        out.append(json_ ? boost::json::serialize(boost::json::string_view(text)) : text);
    }

    [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<SanitisingFormatter>(json_);
    }

private:
    bool json_;
};

}  // namespace

void start_logging(bool json) {
    spdlog::init_thread_pool(max_queued_lines, 1);
    spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stdout_sink_mt>("stampede"));
    auto formatter = std::make_unique<spdlog::pattern_formatter>();
    formatter->add_flag<SanitisingFormatter>('*', json).set_pattern(
        json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%e%z","level":"%l","message":%*})"
             : "%Y-%m-%d %H:%M:%S %-7l %*");
    spdlog::set_formatter(std::move(formatter));
}

}  // namespace stampede::server
