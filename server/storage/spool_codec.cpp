#include "server/storage/spool_codec.hpp"

#include <chrono>
#include <utility>

#include <spool.pb.h>

#include "common/protocol/proto_conversion.hpp"
#include "common/util/overloaded.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {
namespace {

constexpr std::uint32_t spool_version = 1;

void encode_cup(pb::Spool::Cup& target, const CupRecord& source) {
    target.set_id(source.id);
    target.set_revision(source.revision);
    target.set_code(source.code);
    target.set_settings(protocol::encode_settings(source.settings));
    target.set_organiser(source.organiser);
    target.set_status(std::to_underlying(source.status));
    target.set_locked(source.is_locked);
    target.set_paused(source.is_paused);
    for (const CupRecord::Race& race : source.races) {
        pb::Spool::Cup::Race& added = *target.add_races();
        added.set_race_id(race.race_id);
        added.set_advance_count(race.advance_count);
        added.set_voided(race.is_voided);
    }
    for (const CupRecord::Entrant& entrant : source.entrants) {
        pb::Spool::Cup::Entrant& added = *target.add_entrants();
        added.set_key(entrant.key);
        added.set_removed(entrant.is_removed);
    }
}

CupRecord decode_cup(const pb::Spool::Cup& source, protocol::ProtoReader& reader) {
    CupRecord cup{
        source.id(),        source.revision(),
        source.code(),      protocol::decode_settings(source.settings()).value_or(protocol::LobbySettings{}),
        source.organiser(), reader.read_enum(static_cast<int>(source.status()), CupStatus::cancelled),
        source.locked(),    source.paused()};
    reader.require_valid(cup.settings.cup.has_value());
    for (const auto& race : source.races())
        cup.races.push_back({race.race_id(), race.advance_count(), race.voided()});
    for (const auto& entrant : source.entrants()) cup.entrants.push_back({entrant.key(), entrant.removed()});
    return cup;
}

void encode_record(pb::Spool::Record& output, const DatedRecord& dated_record) {
    output.set_at(dated_record.timestamp.time_since_epoch().count());
    std::visit(Overloaded{
                   [&](const NameClaim& source) {
                       output.mutable_claim()->set_key(source.key);
                       output.mutable_claim()->set_name(source.name);
                   },
                   [&](const RunRecord& source) {
                       pb::Spool::Run& target = *output.mutable_run();
                       target.set_id(source.id);
                       target.set_race_id(source.race_id);
                       target.set_seeding(std::to_underlying(source.seeding));
                       target.set_kind(std::to_underlying(source.kind));
                       target.set_key(source.key);
                       target.set_name(source.name);
                       target.set_place(source.place);
                       target.set_replay(replay::encode_replay(source.replay));
                       target.set_source_run_id(source.source_run_id);
                       target.set_leader_key(source.leader_key);
                   },
                   [&](const RaceEnd& source) {
                       output.mutable_race_end()->set_race_id(source.race_id);
                       output.mutable_race_end()->set_quick(source.quick);
                   },
                   [&](const SeriesWin& source) {
                       pb::Spool::SeriesWin& target = *output.mutable_series_win();
                       target.set_race_id(source.race_id);
                       target.set_key(source.key);
                       target.set_races(source.races);
                       target.set_points(source.points);
                   },
                   [&](const LevelChange& source) {
                       output.mutable_level()->set_key(source.key);
                       output.mutable_level()->set_level(source.level);
                   },
                   [&](const CupRecord& source) { encode_cup(*output.mutable_cup(), source); },
               },
               dated_record.record);
}

Record decode_record(const pb::Spool::Record& input, protocol::ProtoReader& reader) {
    using Body = pb::Spool::Record;
    switch (input.body_case()) {
        case Body::kClaim: return NameClaim{input.claim().key(), input.claim().name()};
        case Body::kRun: {
            const pb::Spool::Run& source = input.run();
            const auto replay = replay::decode_replay(source.replay());
            reader.require_valid(replay.has_value());
            return RunRecord{source.id(),
                             source.race_id(),
                             reader.read_enum(static_cast<int>(source.seeding()), Seeding::daily),
                             reader.read_enum(static_cast<int>(source.kind()), protocol::EntrantKind::ghost),
                             source.key(),
                             source.name(),
                             source.place(),
                             replay.value_or(replay::Replay{}),
                             source.source_run_id(),
                             source.leader_key()};
        }
        case Body::kRaceEnd: return RaceEnd{input.race_end().race_id(), input.race_end().quick()};
        case Body::kSeriesWin: {
            const pb::Spool::SeriesWin& source = input.series_win();
            return SeriesWin{source.race_id(), source.key(), source.races(), source.points()};
        }
        case Body::kLevel: return LevelChange{input.level().key(), input.level().level()};
        case Body::kCup: return decode_cup(input.cup(), reader);
        case Body::BODY_NOT_SET: break;
    }
    reader.require_valid(false);
    return {};
}

}  // namespace

Bytes encode_batch(std::span<const DatedRecord> records) {
    pb::Spool message;
    message.set_version(spool_version);
    for (const DatedRecord& dated_record : records) encode_record(*message.add_records(), dated_record);
    return message.SerializeAsString();
}

DecodedBatch decode_batch(BytesView bytes) {
    pb::Spool message;
    DecodedBatch batch{.complete = protocol::parse_proto(message, bytes)};
    if (message.version() != spool_version) return {};
    // The parser keeps the records before an error, and the last of them may be partial.
    if (!batch.complete && !message.records().empty()) message.mutable_records()->RemoveLast();
    for (const auto& record : message.records()) {
        protocol::ProtoReader reader;
        DatedRecord dated_record{Timestamp(std::chrono::seconds(record.at())), decode_record(record, reader)};
        if (reader.is_valid()) batch.records.push_back(std::move(dated_record));
        batch.complete = batch.complete && reader.is_valid();
    }
    return batch;
}

}  // namespace stampede::server
