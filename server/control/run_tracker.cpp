#include "server/control/run_tracker.hpp"

#include <utility>

#include "common/util/format.hpp"

namespace stampede::server {
namespace {

/// Adds the rating in `update` to the result of that run, and reports it in a chat line, since `player` may
/// be in another race by now.
void send_rating_update(Player& player, const protocol::RunSaved& update) {
    player.send_message(protocol::Chat{.name = "Your rating",
                                       .text = format_rating(update.rating.value(), update.rating_change)});
    std::optional<protocol::RunSaved>& saved = player.membership.last_saved_run;
    if (!saved || saved->run_id != update.run_id) return;
    saved->rating = update.rating;
    saved->rating_change = update.rating_change;
    player.send_message(*saved);
}

}  // namespace

void RunTracker::handle_record(event::RecordProduced produced, Time now) {
    if (const auto* run = std::get_if<RunRecord>(&produced.record)) {
        Player* player = players_.find_player(run->key);
        if (player != nullptr && player->membership.lobby == produced.lobby) {
            player->membership.unsaved_runs[run->id] = produced.race;
            player->membership.finished_at = now;
        }
    } else if (const auto* change = std::get_if<LevelChange>(&produced.record)) {
        if (Player* player = players_.find_player(change->key)) player->identity.level = change->level;
    }
    if (produced.should_store) store_.save_record(std::move(produced.record));
}

void RunTracker::handle_receipt(Receipt receipt) {
    Player* player = players_.find_player(receipt.key);
    if (player == nullptr) return;
    if (receipt.is_rating_update) return send_rating_update(*player, receipt.saved);
    const auto unsaved_run = player->membership.unsaved_runs.extract(receipt.saved.run_id);
    if (!unsaved_run) return;
    receipt.saved.race = unsaved_run.mapped();
    player->send_message(receipt.saved);
    player->membership.last_saved_run = std::move(receipt.saved);
}

}  // namespace stampede::server
