#include <format>
#include <map>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/art/font.hpp"
#include "common/art/sprites.hpp"
#include "server/web/embedded.hpp"
#include "server/web/routes.hpp"

namespace stampede::server {
namespace {

constexpr int asset_max_age = 600;

/// The image is black. The style sheet uses it as a mask, so that it takes the colours of the page.
std::string render_svg(const art::Bitmap& bitmap) {
    std::string foreground_path;
    std::string tint;
    for (int row = 0; row < bitmap.get_height(); ++row) {
        for (int column = 0; column < bitmap.get_width(); ++column) {
            const char texel = bitmap.at(column, row);
            if (texel == art::Bitmap::foreground || texel == art::Bitmap::tint) {
                (texel == art::Bitmap::foreground ? foreground_path : tint) +=
                    std::format("M{} {}h1v1h-1z", column, row);
            }
        }
    }
    return std::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" shape-rendering="crispEdges">)"
        R"(<path d="{}"/><path opacity=".5" d="{}"/></svg>)",
        bitmap.get_width(), bitmap.get_height(), foreground_path, tint);
}

std::string make_sprites_json() {
    json::array sprites;
    for (int index = 0; index < art::sprite_count; ++index) {
        const auto& rows = art::get_bitmap(static_cast<art::Sprite>(index)).rows;
        sprites.emplace_back(json::array(rows.begin(), rows.end()));
    }
    return json::serialize(json::object{{"cell", art::texel_size}, {"sprites", sprites}});
}

std::map<std::string, HttpResponse, std::less<>> build_assets() {
    std::map<std::string, HttpResponse, std::less<>> assets;
    const auto add_asset = [&assets](const std::string& path, const char* content_type,
                                     std::string_view body) {
        assets[path] = {.content_type = content_type, .body = std::string(body), .max_age = asset_max_age};
    };
    const EmbeddedFiles& files = get_embedded_files();
    add_asset("/openapi.json", "application/json", files.at("assets/openapi.json"));
    add_asset("/assets/style.css", "text/css; charset=utf-8", files.at("assets/style.css"));
    add_asset("/assets/sprites.json", "application/json", make_sprites_json());
    add_asset("/assets/countdown.js", "text/javascript; charset=utf-8", files.at("assets/countdown.js"));
    add_asset("/assets/logo.svg", "image/svg+xml", render_svg(art::rasterise_text("STAMPEDE")));
    for (const auto& [name, sprite] :
         {std::pair{"runner", art::Sprite::run_a}, std::pair{"dead", art::Sprite::dead},
          std::pair{"cactus", art::Sprite::cactus_large_a}, std::pair{"bird", art::Sprite::bird_up}}) {
        add_asset(std::format("/assets/{}.svg", name), "image/svg+xml", render_svg(art::get_bitmap(sprite)));
    }
    return assets;
}

}  // namespace

std::optional<HttpResponse> find_asset(std::string_view path) {
    static const auto assets = build_assets();
    const auto found = assets.find(path);
    if (found == assets.end()) return std::nullopt;
    return found->second;
}

}  // namespace stampede::server
