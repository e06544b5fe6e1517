#include <algorithm>
#include <format>

#include <boost/json/value.hpp>

#include "common/art/palette.hpp"
#include "common/art/sprites.hpp"
#include "common/util/hash.hpp"
#include "server/web/resources.hpp"

namespace stampede::server {
namespace {

constexpr sim::Tick chunk_ticks = 10 * sim::ticks_per_second;
/// The length of course that the viewer can show behind the runner.
constexpr sim::Pixels view_behind = 250;

json::array make_pieces_resource(const sim::Obstacle& obstacle) {
    // Ticks 0 and 10 give the two frames of a bird's animation.
    const auto first = art::get_obstacle_sprites(obstacle, 0);
    const auto second = art::get_obstacle_sprites(obstacle, 10);
    json::array pieces;
    for (std::size_t index = 0; index < first.size(); ++index) {
        pieces.push_back(
            {{"x", first[index].x},
             {"y", first[index].y},
             {"sprites", {static_cast<int>(first[index].sprite), static_cast<int>(second[index].sprite)}}});
    }
    return pieces;
}

}  // namespace

json::object make_replays_resource(const RequestContext& context) {
    json::array runs;
    for (const StoredRun& run : load_race_runs(context.database, context.id))
        runs.push_back({{"run_id", run.id}, {"name", run.name}, {"replay_hex", to_hex(run.replay)}});
    if (runs.empty()) throw HttpError(404, "There is no such race.", "id");
    return {{"runs", runs}};
}

json::object make_playback_resource(const RequestContext& context) {
    const StoredRun selected_run = require_run(context);
    const sim::Tick length = selected_run.facts.outcome.ticks;
    const auto from = static_cast<sim::Tick>(context.query.get_number("from", 0, 0, length));
    const sim::Tick to = std::min(from + chunk_ticks, length);
    const sim::Course course(selected_run.facts.course);

    json::array runners;
    json::array pieces;
    for (const StoredRun& run : load_race_runs(context.database, selected_run.race_id)) {
        const auto replay = replay::decode_replay(run.replay);
        if (!replay)
            throw HttpError(500, std::format("Run {} cannot be played: {}.", run.id, replay.error()));
        json::array frames;
        frames.reserve(static_cast<std::size_t>(to - from + 1) * 5);
        sim::Runner runner;
        sim::replay_keys(runner, replay->keys, std::min(from, replay->keys.get_length()), course);
        const sim::Pixels left = course.get_speed_curve().get_x(runner.progress) - view_behind;
        for (sim::Tick tick = from; tick <= to; ++tick) {
            if (runner.tick < std::min(tick, replay->keys.get_length()))
                sim::step_runner(runner, replay->keys.at(tick), course);
            if (runner.tick == replay->keys.get_length()) runner.status = replay->outcome.status;
            frames.insert(frames.end(), {course.get_speed_curve().get_x(runner.progress), runner.body.height,
                                         static_cast<int>(art::select_runner_sprite(runner)),
                                         runner.body.keys.to_bits(), sim::compute_score(runner, course)});
        }
        if (run.id == selected_run.id) {
            for (const sim::Obstacle& obstacle : course.find_obstacles_between(
                     left, course.get_speed_curve().get_x(runner.progress) + sim::view_distance)) {
                for (json::value& piece : make_pieces_resource(obstacle)) pieces.push_back(std::move(piece));
            }
        }
        json::object runner_resource{
            {"run_id", run.id},
            {"name", run.name},
            {"colour", std::format("#{:06x}", art::get_rival_colour(runners.size()))}};
        runner_resource["frames"] = std::move(frames);
        runners.emplace_back(std::move(runner_resource));
    }
    if (course.get_finish() != sim::Course::endless) {
        const auto flag = static_cast<int>(art::Sprite::flag);
        pieces.push_back({{"x", course.get_speed_curve().get_x(course.get_finish()) + sim::runner_width},
                          {"y", 0},
                          {"sprites", {flag, flag}}});
    }
    json::object resource{{"from", from}, {"to", to}, {"ticks", length}};
    resource["pieces"] = std::move(pieces);
    resource["runners"] = std::move(runners);
    return resource;
}

}  // namespace stampede::server
