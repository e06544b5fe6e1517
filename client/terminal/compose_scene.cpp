#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "client/core/ui/race_presenter.hpp"
#include "client/terminal/block_sprites.hpp"
#include "client/terminal/compose.hpp"
#include "common/sim/random.hpp"
#include "common/util/text.hpp"

namespace stampede::terminal {
namespace {

using art::Sprite;

/// World pixels per quadrant, chosen so that the original game's 600 pixels span 80 columns.
constexpr double quadrant_width = 3.75;
constexpr double quadrant_height = 7.5;

CellColour get_obstacle_colour(const sim::Obstacle& obstacle) {
    if (obstacle.height == sim::middle_bird_height) return CellColour::blue;
    return obstacle.height == sim::high_bird_height ? CellColour::magenta : CellColour::green;
}

void draw_bitmap(Grid& grid, const art::Bitmap& bitmap, int left, int top, CellColour colour) {
    for (int row = 0; row < bitmap.get_height(); ++row) {
        for (int column = 0; column < bitmap.get_width(); ++column) {
            if (bitmap.at(column, row) == art::Bitmap::foreground)
                grid.set_quadrant(left + column, top + row, colour);
        }
    }
}

class SceneComposer {
public:
    SceneComposer(Grid& grid, const client::Scene& scene, int ground_row)
        : grid_(grid),
          scene_(scene),
          ground_row_(ground_row),
          // Aligned to a cell, so that the runner's glyphs are the same at any width. Extra columns extend
          // the viewport behind the runner, never ahead.
          focus_x_(2 *
                   (grid.get_column_count() - static_cast<int>(sim::view_distance / quadrant_width / 2))) {}

    void draw_layers() {
        draw_sky();
        if (!scene_.is_idle) draw_skyline();
        draw_ground();
        if (scene_.finish_x) draw_finish_gate(to_quadrant_x(*scene_.finish_x));
        if (!scene_.is_idle) draw_rivals();
        draw_effects();
        draw_runner(scene_.focused_runner, CellColour::black);
        for (const sim::Obstacle& obstacle : scene_.obstacles) {
            for (const art::PlacedSprite& placed : art::get_obstacle_sprites(obstacle, scene_.tick))
                draw_sprite(placed.sprite, to_quadrant_x(placed.x), obstacle.height,
                            get_obstacle_colour(obstacle));
        }
        // The eye marks a crash, so there the runner is in front of the obstacle.
        if (scene_.focused_runner.pose == Sprite::dead) draw_runner(scene_.focused_runner, CellColour::black);
        if (!scene_.is_idle) draw_name_tags();
    }

private:
    [[nodiscard]] int to_quadrant_x(double x) const {
        return focus_x_ + static_cast<int>(std::lround((x - scene_.focused_runner.x) / quadrant_width));
    }

    [[nodiscard]] int to_quadrant_y(double height) const {
        return 2 * (ground_row_ + 1) - static_cast<int>(std::lround(height / quadrant_height));
    }

    void draw_sprite(Sprite sprite, int left, double height, CellColour colour) {
        const art::Bitmap& bitmap = get_block_bitmap(sprite);
        draw_bitmap(grid_, bitmap, left, to_quadrant_y(height) - bitmap.get_height(), colour);
    }

    void draw_runner(const client::RunnerView& runner, CellColour colour) {
        const int left = to_quadrant_x(runner.x);
        const int bottom = to_quadrant_y(runner.height);
        if (runner.pose != Sprite::stand) {
            for (int level = 1; level <= runner.boost; ++level)
                grid_.write_text(left / 2 - level, bottom / 2 - 2, "≡",
                                 get_boost_colour(runner.boost, scene_.max_boost));
        }
        compose_runner(grid_, runner, left, bottom, colour);
    }

    /// Each effect is a fan of characters that spreads from the runner.
    void draw_effects() {
        struct Style {
            const char* symbol;
            CellColour colour;
            int radius;
        };
        constexpr auto styles = std::to_array<Style>({{".", CellColour::yellow, 3},
                                                      {"+", CellColour::cyan, 6},
                                                      {"°", CellColour::red, 4},
                                                      {"*", CellColour::red, 5},
                                                      {"*", CellColour::yellow, 14}});
        for (const client::Effect& effect : scene_.effects) {
            const Style& style = styles.at(std::to_underlying(effect.kind));
            const double radius = 3 + style.radius * effect.age;
            const double flattening = effect.kind == client::Effect::Kind::dust ? 0.1 : 0.5;
            for (const double angle : {0.5, 1.2, 1.9, 2.6, 3.1}) {
                grid_.write_text(focus_x_ / 2 + 2 + static_cast<int>(radius * std::cos(angle)),
                                 to_quadrant_y(effect.height) / 2 - 1 -
                                     static_cast<int>(flattening * radius * std::sin(angle)),
                                 style.symbol, style.colour);
            }
        }
    }

    /// The outline of the biome's mountains.
    void draw_skyline() {
        constexpr int texels_per_quadrant = 5;
        // In quadrants, above the highest bird.
        constexpr int base_height = 14;
        const art::Biome biome = art::find_biomes_at(scene_.focused_runner.x).current;
        const art::Bitmap& ridge = art::get_scenery(biome).ridge_bitmap;
        // It moves by whole cells, so that few frames have to send it again.
        const int start =
            scene_.reduced_motion ? 0 : 2 * static_cast<int>(0.02 * scene_.focused_runner.x / quadrant_width);
        std::optional<int> previous_y;
        for (int x = 0; x < 2 * grid_.get_column_count(); ++x) {
            int row = 0;
            while (row < ridge.get_height() &&
                   ridge.at((start + x) * 3 / 2 % ridge.get_width(), row) == art::Bitmap::transparent)
                ++row;
            const int y = to_quadrant_y(0) - base_height - (ridge.get_height() - row) / texels_per_quadrant;
            const int from_y = std::exchange(previous_y, y).value_or(y);
            for (int step_y = std::min(y, from_y + 1); step_y <= std::max(y, from_y - 1); ++step_y)
                grid_.set_quadrant(x, step_y, get_biome_colour(biome));
        }
    }

    void draw_finish_gate(int left) {
        draw_sprite(Sprite::flag, left, 0, CellColour::black);
        grid_.write_text(left / 2 - 1, ground_row_ - 7, " FINISH ", CellColour::red, true);
    }

    /// A cell has one colour, so of several overlapping rivals only the highest placed is drawn.
    void draw_rivals() {
        std::vector<const client::RunnerView*> drawn;
        for (const client::RunnerView& rival : scene_.rivals) {
            const bool is_hidden = std::ranges::any_of(drawn, [&rival](const client::RunnerView* other) {
                return std::abs(other->x - rival.x) < sim::runner_width &&
                       std::abs(other->height - rival.height) < sim::runner_height;
            });
            if (!is_hidden) draw_runner(*drawn.emplace_back(&rival), get_runner_colour(rival.appearance));
        }
    }

    /// Calls `draw_slot(hash, slot_x)` for each visible slot of a background layer. `hash` is in [0, 1000);
    /// `spacing` and `slot_x` are in quadrants; `speed` is relative to the ground's.
    template <typename Draw>
    void for_each_slot(int spacing, double speed, Draw draw_slot) {
        const auto start = static_cast<int>(scene_.focused_runner.x * speed / quadrant_width) - focus_x_;
        for (int slot = start / spacing - 2; slot * spacing - start < 2 * grid_.get_column_count(); ++slot) {
            draw_slot(static_cast<int>(sim::mix_hash(static_cast<std::uint64_t>(spacing),
                                                     static_cast<std::uint64_t>(slot)) %
                                       1000),
                      slot * spacing - start);
        }
    }

    void draw_sky() {
        const double parallax = scene_.reduced_motion ? 0 : 1;
        if (scene_.darkness < 0.5) {
            for_each_slot(70, 0.1 * parallax, [&](int hash, int slot_x) {
                draw_sprite(Sprite::cloud, slot_x + hash % 40, 195, CellColour::grey);
            });
            return;
        }
        // The background is always white, so night changes only the sky's sprites.
        for_each_slot(18, 0.02 * parallax, [&](int hash, int slot_x) {
            grid_.write_text((slot_x + hash % 14) / 2, ground_row_ - 7 - hash % 7, hash % 3 == 0 ? "+" : "·",
                             CellColour::blue);
        });
        draw_sprite(Sprite::moon, grid_.get_column_count() * 4 / 3, 150, CellColour::yellow);
    }

    void draw_ground() {
        for (int column = 0; column < grid_.get_column_count(); ++column)
            grid_.write_text(column, ground_row_ + 1, "▔");
        for_each_slot(22, 1, [&](int hash, int slot_x) {
            grid_.write_text((slot_x + hash % 16) / 2, ground_row_ + 1, "▀");
        });
        for (const client::BoostPad& pad : scene_.boost_pads) {
            for (int column = to_quadrant_x(pad.left) / 2; column < to_quadrant_x(pad.right) / 2; ++column)
                grid_.write_text(column, ground_row_ + 1, ">", CellColour::cyan, true);
        }
    }

    struct NameTag {
        std::string text;
        CellColour colour = CellColour::black;
        int column = 0;
    };

    /// The tags of the nearest rivals that fit in one row, each at its rival's column. A rival outside the
    /// viewport gets an arrow.
    [[nodiscard]] std::vector<NameTag> select_name_tags() const {
        constexpr int max_tag_width = 10;
        std::vector<client::RunnerView> rivals = scene_.rivals;
        std::ranges::stable_sort(rivals, {}, [this](const client::RunnerView& rival) {
            return std::abs(rival.x - scene_.focused_runner.x);
        });
        std::vector<NameTag> tags;
        int free_columns = grid_.get_column_count();
        for (const client::RunnerView& rival : rivals) {
            const int column = to_quadrant_x(rival.x) / 2;
            if (column < -6 && rival.pose == Sprite::dead && !scene_.finish_x) continue;
            std::string text =
                std::format("{}{}{}", column < -6 ? "←" : "",
                            truncate_to_width(client::remove_label_suffix(rival.name), max_tag_width),
                            column >= grid_.get_column_count() ? "→" : "");
            free_columns -= get_display_width(text) + 1;
            if (free_columns < 0) break;
            tags.push_back({std::move(text), get_runner_colour(rival.appearance), column});
        }
        return tags;
    }

    /// Draws name tags below the ground, in the order of the rivals' positions.
    void draw_name_tags() {
        std::vector<NameTag> tags = select_name_tags();
        std::ranges::stable_sort(tags, {}, &NameTag::column);
        // Each tag moves right, past the previous one, and then left as far as the right edge requires.
        int limit = 0;
        for (NameTag& tag : tags) {
            tag.column = std::max(tag.column, limit);
            limit = tag.column + get_display_width(tag.text) + 1;
        }
        limit = grid_.get_column_count() + 1;
        for (const NameTag& tag : tags | std::views::reverse) {
            limit = std::min(tag.column, limit - 1 - get_display_width(tag.text));
            grid_.write_text(limit, ground_row_ + 2, tag.text, tag.colour);
        }
    }

    Grid& grid_;
    const client::Scene& scene_;
    int ground_row_;
    int focus_x_;
};

}  // namespace

void compose_runner(Grid& grid, const client::RunnerView& runner, int left, int bottom, CellColour colour) {
    const art::Bitmap& bitmap = get_block_bitmap(runner.pose);
    const int top = bottom - bitmap.get_height();
    const int head_column = (left + bitmap.get_width()) / 2 - 2;
    grid.write_text(head_column, top / 2 - 1, get_hat_symbol(runner.appearance),
                    get_runner_colour(runner.appearance));
    draw_bitmap(grid, bitmap, left, top, colour);
    if (runner.pose == Sprite::dead) grid.write_text(head_column, (top + 1) / 2, "x", colour, true);
}

void compose_scene(Grid& grid, const client::Scene& scene, int ground_row) {
    SceneComposer(grid, scene, ground_row).draw_layers();
}

}  // namespace stampede::terminal
