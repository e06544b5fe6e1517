#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/screen.hpp"

namespace stampede::browser {

/// Everything that the page shows as HTML rather than on the canvas. page/page_model.ts has the same fields.
struct PageModel {
    std::optional<client::MenuModel> menu;
    std::vector<client::ActionButton> actions;
    std::string hint;
    std::string notice;
    /// For screen readers.
    std::string announcement;
    /// For screen readers: the chat that a spectator sees on the canvas.
    std::vector<std::string> chat;
    /// The code for the page's address; empty outside a lobby that is joined by code.
    std::string lobby_code;
    /// For `LaunchOptions::rejoin_request` after a reload: the encoded message in hexadecimal, or empty.
    std::string rejoin_request;
    /// The player has a live runner, so the page must not reload.
    bool is_racing = false;
    bool is_capturing_key = false;

    bool operator==(const PageModel&) const = default;
};

std::string format_page_model(const PageModel& model);

}  // namespace stampede::browser
