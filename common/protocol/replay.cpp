#include "common/protocol/replay.hpp"

#include <format>
#include <utility>

#include <replay.pb.h>

#include "common/protocol/proto_conversion.hpp"
#include "common/util/hash.hpp"

namespace stampede::replay {
namespace {

constexpr BytesView magic = "STAMPEDE";
constexpr std::size_t header_size = magic.size() + 4 + 4;
constexpr std::size_t checksum_size = 8;

Bytes compute_file_checksum(BytesView content) {
    return compute_sha256(content).substr(0, checksum_size);
}

/// Validates the size, header and checksum of `file`, and returns its body.
Result<BytesView> extract_body(BytesView file) {
    if (file.size() > max_file_size) {
        return make_error(std::format("the replay is too large: the limit is {} bytes", max_file_size));
    }
    if (!magic.starts_with(file.substr(0, magic.size()))) return make_error("this is not a Stampede replay");
    if (file.size() < header_size) return make_error("the replay is cut off inside its header");
    if (const std::uint32_t version = read_u32(file.substr(magic.size())); version > format_version) {
        return make_error(
            std::format("the replay is from a newer release (format {}; this one reads {}); update Stampede",
                        version, format_version));
    }
    const std::size_t body_size = read_u32(file.substr(magic.size() + 4));
    const std::size_t checked_size = header_size + body_size;
    if (file.size() < checked_size + checksum_size) {
        return make_error(std::format("the replay is cut off: it has {} of {} bytes", file.size(),
                                      checked_size + checksum_size));
    }
    if (file.substr(checked_size) != compute_file_checksum(file.substr(0, checked_size))) {
        return make_error("the replay has been edited or damaged: its checksum does not match");
    }
    return file.substr(header_size, body_size);
}

std::string format_outcome(const sim::Outcome& outcome) {
    constexpr std::array statuses{"running", "finished", "crashed", "stopped"};
    return std::format("{} at tick {}, score {}, {} ms, {} crashes",
                       statuses.at(std::to_underlying(outcome.status)), outcome.ticks, outcome.score,
                       outcome.time_ms, outcome.crashes);
}

}  // namespace

Bytes encode_replay(const Replay& replay) {
    pb::Replay body;
    body.set_rules_version(replay.course.rules_version);
    protocol::fill_proto(*body.mutable_course(), replay.course);
    protocol::fill_proto(*body.mutable_keys(), replay.keys);
    body.set_status(protocol::convert_enum<pb::Status>(replay.outcome.status));
    body.set_score(replay.outcome.score);
    body.set_time_ms(replay.outcome.time_ms);
    body.set_crashes(replay.outcome.crashes);

    Bytes file(magic);
    append_u32(file, format_version);
    append_u32(file, static_cast<std::uint32_t>(body.ByteSizeLong()));
    body.AppendToString(&file);
    return file + compute_file_checksum(file);
}

Result<Replay> decode_replay(BytesView file) {
    const auto bytes = extract_body(file);
    if (!bytes) return make_error(bytes.error());
    pb::Replay body;
    protocol::ProtoReader reader;
    reader.require_valid(protocol::parse_proto(body, *bytes) && body.rules_version() > 0);
    Replay replay{reader.read_course(body.course()), reader.read_keys(body.keys(), sim::max_run_ticks)};
    if (reader.is_valid() && sim::find_rule_set(replay.course.mode, body.rules_version()) == nullptr) {
        return make_error(
            std::format("the replay is from a newer release (rules {}; this one has {}); update Stampede",
                        body.rules_version(), replay.course.rules_version));
    }
    replay.course.rules_version = body.rules_version();
    replay.outcome = {reader.read_enum(body.status(), sim::Status::stopped), replay.keys.get_length(),
                      body.score(), body.time_ms(), body.crashes()};
    if (!reader.is_valid())
        return make_error("the replay has been edited or damaged: it holds impossible values");
    return replay;
}

Result<> verify_replay(const Replay& replay, const sim::Course& course) {
    sim::Runner runner;
    sim::replay_keys(runner, replay.keys, replay.keys.get_length(), course);
    if (runner.is_running()) runner.status = sim::Status::stopped;
    const sim::Outcome outcome = sim::make_outcome(runner, course);
    if (outcome == replay.outcome) return {};
    return make_error(std::format("the replay has been edited: it records '{}', but its keys give '{}'",
                                  format_outcome(replay.outcome), format_outcome(outcome)));
}

Result<Replay> decode_verified_replay(BytesView file) {
    return decode_replay(file).and_then([](const Replay& replay) {
        return verify_replay(replay, sim::Course(replay.course)).transform([&] { return replay; });
    });
}

}  // namespace stampede::replay
