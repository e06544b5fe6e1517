#pragma once

#include "server/storage/sql.hpp"

namespace stampede::server {

/// Computes what a migration script cannot: the names' index and skeletons, the ratings, the ghosts' sources
/// and the daily archive. It is one transaction, and does nothing unless a migration has requested it.
void rebuild_derived_data(sql::Database& database);

}  // namespace stampede::server
