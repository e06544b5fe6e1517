#include "server/control/cup_coordinator.hpp"

#include <algorithm>
#include <utility>

namespace stampede::server {

void CupCoordinator::resume_standing_cup(LobbyId lobby) {
    const auto handle_result = [this, lobby](Result<std::optional<CupRecord>> record) {
        if (!record) {
            unresumed_lobbies_.insert(lobby);
        } else if (*record && (*record)->organiser.empty()) {
            router_.send_command({lobby, command::ResumeCup{std::move(**record)}});
        }
    };
    store_.find_resumable_cup(directory_.at(lobby).listing.code, handle_result);
}

void CupCoordinator::handle_record(LobbyId lobby, const CupRecord& record) {
    if (!directory_.contains(lobby)) return;
    TrackedCup& cup = cups_[lobby];
    cup.id = record.id;
    cup.revision = record.revision;
    cup.is_in_progress = record.status == CupStatus::open && !record.races.empty();
    changed_lobbies_.insert(lobby);
    // Otherwise a player who came straight back would resume the cup from an older record.
    directory_.at(lobby).has_unsaved_cup = !record.races.empty();
    if (record.races.empty()) router_.close_if_unused(lobby);
}

void CupCoordinator::refresh_changed_tables() {
    for (const LobbyId lobby : auto(changed_lobbies_)) read_table(lobby);
}

void CupCoordinator::poll_tables() {
    for (const LobbyId lobby : std::exchange(unresumed_lobbies_, {})) resume_standing_cup(lobby);
    std::erase_if(cups_, [this](const auto& entry) { return !directory_.contains(entry.first); });
    std::erase_if(changed_lobbies_, [this](LobbyId lobby) { return !cups_.contains(lobby); });
    refresh_changed_tables();
    for (std::size_t count = std::min(polls_per_second, cups_.size()); count > 0; --count) {
        const auto next = cups_.upper_bound(last_polled_lobby_);
        last_polled_lobby_ = (next == cups_.end() ? cups_.begin() : next)->first;
        read_table(last_polled_lobby_);
    }
}

void CupCoordinator::read_table(LobbyId lobby) {
    TrackedCup& cup = cups_.at(lobby);
    if (pending_read_count_ >= max_pending_reads || std::exchange(cup.is_reading, true)) return;
    ++pending_read_count_;
    store_.read_cup_table(cup.id, std::bind_front(&CupCoordinator::handle_table, this, lobby));
}

void CupCoordinator::handle_table(LobbyId lobby, Result<CupTable> table) {
    --pending_read_count_;
    if (!directory_.contains(lobby)) return;
    TrackedCup& cup = cups_.at(lobby);
    cup.is_reading = false;
    if (!table || table->cup_id != cup.id) return;
    const bool is_current = table->revision >= cup.revision;
    router_.send_command({lobby, std::move(*table)});
    if (!is_current) return;
    changed_lobbies_.erase(lobby);
    directory_.at(lobby).has_unsaved_cup = cup.is_in_progress;
    router_.close_if_unused(lobby);
}

}  // namespace stampede::server
