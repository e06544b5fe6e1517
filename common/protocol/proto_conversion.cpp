#include "common/protocol/proto_conversion.hpp"

#include "common/util/text.hpp"

namespace stampede::protocol {

Time ProtoReader::read_time(std::uint64_t milliseconds) {
    // The bound keeps sums and differences of times from overflowing.
    constexpr std::uint64_t max_milliseconds = 100ULL * 365 * 24 * 3600 * 1000;
    require_valid(milliseconds < max_milliseconds);
    return std::chrono::milliseconds(milliseconds % max_milliseconds);
}

sim::KeyLog ProtoReader::read_keys(const Numbers& encoded_runs, sim::Tick max_length) {
    sim::KeyLog log;
    for (const std::uint32_t encoded_run : encoded_runs) {
        const sim::Tick ticks = read_number(encoded_run >> 2U, 1, max_length - log.get_length());
        if (!is_valid_) break;
        log.append(sim::Keys::from_bits(encoded_run), ticks);
    }
    return log;
}

void fill_proto(Numbers& to, const sim::KeyLog& keys) {
    sim::KeyLog::Change current{.tick = 1};
    const auto append_run_before = [&](sim::Tick tick) {
        if (tick > current.tick)
            to.Add(static_cast<std::uint32_t>(tick - current.tick) << 2U | current.keys.to_bits());
    };
    for (const auto& change : keys.get_changes()) {
        append_run_before(change.tick);
        current = change;
    }
    append_run_before(keys.get_length() + 1);
}

sim::CourseSpec ProtoReader::read_course(const pb::Course& from) {
    return {read_mode(from.mode()), read_difficulty(from.difficulty()), from.seed()};
}

void fill_proto(pb::Course& to, const sim::CourseSpec& from) {
    fill_game(to, from);
    to.set_seed(from.seed);
}

LobbySettings ProtoReader::read_settings(const pb::LobbySettings& from) {
    return {.mode = read_mode(from.mode()),
            .difficulty = read_difficulty(from.difficulty()),
            .seed = from.has_seed() ? std::optional(from.seed()) : std::nullopt,
            .seats = read_number(from.seats(), 1, max_seats),
            .bots = read_number(from.bots(), 0, max_seats - 1),
            .listed = from.listed(),
            .hold = from.hold(),
            .cup = read_cup_settings(from)};
}

void fill_proto(pb::LobbySettings& to, const LobbySettings& from) {
    fill_game(to, from);
    if (from.seed) to.set_seed(*from.seed);
    to.set_seats(from.seats);
    to.set_bots(from.bots);
    to.set_listed(from.listed);
    to.set_hold(from.hold);
    if (from.cup) fill_proto(*to.mutable_cup(), *from.cup);
}

Bytes encode_settings(const LobbySettings& settings) {
    pb::LobbySettings out;
    fill_proto(out, settings);
    return out.SerializeAsString();
}

std::optional<LobbySettings> decode_settings(BytesView bytes) {
    pb::LobbySettings in;
    ProtoReader reader;
    if (!parse_proto(in, bytes)) return std::nullopt;
    return reader.finish_reading(reader.read_settings(in));
}

BoardQuery ProtoReader::read_query(const pb::BoardQuery& from) {
    require_valid(from.search().size() <= BoardQuery::max_search_size);
    return {read_mode(from.mode()),
            read_difficulty(from.difficulty()),
            read_enum(from.span(), BoardQuery::Span::rating),
            from.bots(),
            from.around_me(),
            read_number(from.page(), -BoardQuery::max_page, BoardQuery::max_page),
            sanitise_text(from.search())};
}

void fill_proto(pb::BoardQuery& to, const BoardQuery& from) {
    fill_game(to, from);
    to.set_span(convert_enum<pb::BoardQuery::Span>(from.span));
    to.set_bots(from.bots);
    to.set_around_me(from.around_me);
    to.set_page(from.page);
    to.set_search(from.search);
}

std::string sanitise_field(std::string_view text) {
    constexpr std::size_t max_text_length = 600;
    return sanitise_text(text.substr(0, max_text_length));
}

Versions read_versions(const pb::Versions& from) {
    constexpr std::size_t max_release_length = 32;
    return {from.protocol(), from.rules(), sanitise_text(from.release().substr(0, max_release_length))};
}

void fill_proto(pb::Versions& to, const Versions& from) {
    to.set_protocol(from.protocol);
    to.set_rules(from.rules);
    to.set_release(from.release);
}

}  // namespace stampede::protocol
