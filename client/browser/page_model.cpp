#include "client/browser/page_model.hpp"

#include <format>
#include <utility>

#include "common/util/qr_code.hpp"
#include "common/util/text.hpp"

namespace stampede::browser {
namespace {

/// Boost.JSON would add a fifth to the download, and the model needs only these two functions.
std::string format_json(const std::string& text) {
    std::string json = "\"";
    for (const char character : sanitise_text(text)) {
        if (character == '"' || character == '\\') json += '\\';
        json += character;
    }
    return json + '"';
}

template <typename Element>
std::string format_json(const std::vector<Element>& elements, std::string (*format_element)(const Element&)) {
    std::string json;
    for (const Element& element : elements) json += (json.empty() ? "" : ",") + format_element(element);
    return "[" + json + "]";
}

std::string format_item(const client::MenuModel::Item& item) {
    return std::format(
        R"({{"kind":{},"fieldKind":{},"label":{},"value":{},"options":{},"maxLength":{},"help":{},"isPrimary":{}}})",
        std::to_underlying(item.kind), std::to_underlying(item.field_kind), format_json(item.label),
        format_json(item.value), format_json(item.options, format_json), item.max_length,
        format_json(item.help), item.is_primary);
}

std::string format_row(const client::MenuModel::Row& row) {
    return std::format(R"({{"place":{},"name":{},"detail":{},"isHighlighted":{},"colour":"{}"}})",
                       format_json(row.place), format_json(row.name), format_json(row.detail),
                       row.is_highlighted,
                       row.appearance ? std::format("#{:06x}", art::get_body_rgb(*row.appearance)) : "");
}

std::string format_invitation(const client::Invitation& invitation) {
    const QrCode qr_code(invitation.url);
    return std::format(R"({{"url":{},"qrSize":{},"qrPath":"{}"}})", format_json(invitation.url),
                       qr_code.get_size(), invitation.has_qr_code ? qr_code.format_svg_path() : "");
}

std::string format_menu(const client::MenuModel& menu) {
    return std::format(
        R"({{"title":{},"invitation":{},"paragraphs":{},"table":{},"items":{},"selectedIndex":{},"footer":{}}})",
        format_json(menu.title), menu.invitation.transform(format_invitation).value_or("null"),
        format_json(menu.paragraphs, format_json), format_json(menu.table, format_row),
        format_json(menu.items, format_item), menu.selected_index, format_json(menu.footer, format_json));
}

std::string format_action(const client::ActionButton& button) {
    return std::format(R"({{"action":{},"name":"{}","label":{}}})", std::to_underlying(button.action),
                       client::action_names.at(std::to_underlying(button.action)), format_json(button.label));
}

}  // namespace

std::string format_page_model(const PageModel& model) {
    return std::format(
        R"({{"menu":{},"actions":{},"hint":{},"notice":{},"announcement":{},"chat":{},"lobbyCode":{},"rejoinRequest":"{}","isRacing":{},"isCapturingKey":{}}})",
        model.menu.transform(format_menu).value_or("null"), format_json(model.actions, format_action),
        format_json(model.hint), format_json(model.notice), format_json(model.announcement),
        format_json(model.chat, format_json), format_json(model.lobby_code), model.rejoin_request,
        model.is_racing, model.is_capturing_key);
}

}  // namespace stampede::browser
