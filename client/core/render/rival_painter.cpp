#include "client/core/render/rival_painter.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "client/core/render/effect_painter.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr int max_tag_cells = 10;
/// How far a tag may move from its runner, or from the edge, in units of the canvas.
constexpr int max_tag_shift = 110;
constexpr int max_edge_tag_shift = 56;
/// The world distance over which the starting grid of a race to a finish line closes up.
constexpr double grid_fade_distance = 4000;
constexpr double max_grid_column_spacing = 150;
/// The total width of the grid, in world pixels.
constexpr double max_grid_width = 400;
constexpr std::size_t max_obstacle_rows = 7;

/// In screen pixels.
struct PlacedRival {
    const RunnerView* runner = nullptr;
    double left = 0;
    double ground_y = 0;
};

struct Tag {
    std::string text;
    Rect area;
    Colour colour;
};

class RivalPainter {
public:
    RivalPainter(Canvas& canvas, const Viewport& viewport, const Scene& scene)
        : canvas_(canvas),
          viewport_(viewport),
          scene_(scene),
          width_(sim::runner_width * viewport.rival_scale) {
        for (const RunnerView& rival : scene.rivals) rivals_.push_back({&rival});
        // Lanes go by seat, so that a change of place moves no one.
        std::ranges::sort(rivals_, {}, [](const PlacedRival& rival) { return rival.runner->seat; });

        // Runners at one x in close lanes would cover each other, so they are spread over the columns of a
        // grid. With no finish line, everyone is always at one x, and the grid is permanent.
        const std::size_t count = rivals_.size();
        const double lane_height = viewport.get_lane_y(0, count) - viewport.get_lane_y(1, count);
        const auto column_count =
            static_cast<std::size_t>(std::ceil(canvas.get_line_height() / std::max(lane_height, 1.0)));
        const double fade =
            scene.finish_x ? std::max(1 - std::pow(scene.focused_runner.x / grid_fade_distance, 2), 0.0) : 1;
        column_spacing_ = column_count == 1 || scene.is_idle
                              ? 0
                              : fade * std::min(max_grid_column_spacing,
                                                max_grid_width / static_cast<double>(column_count - 1));
        // As much of the grid as the viewport has room for is behind the focused runner.
        const double room_behind = viewport.to_screen_x(scene.focused_runner.x) / viewport.scale;
        const double grid_left = -std::clamp(room_behind - sim::runner_width, 0.0,
                                             column_spacing_ * static_cast<double>(column_count - 1));
        for (std::size_t lane = 0; lane < count; ++lane) {
            PlacedRival& rival = rivals_[lane];
            rival.ground_y = viewport.get_lane_y(lane, count);
            const double nose_x = rival.runner->x + sim::runner_width + grid_left +
                                  column_spacing_ * static_cast<double>(lane % column_count);
            rival.left = viewport.to_screen_x(nose_x, rival.ground_y) - width_;
        }
    }

    /// A rival whose nose is on this line is level with the focused runner.
    void paint_level_line() {
        if (!scene_.finish_x || column_spacing_ > 0) return;
        const int size = viewport_.to_screen_length(art::texel_size);
        for (int y = viewport_.track_y - size; y > viewport_.horizon_y; y -= 3 * size) {
            canvas_.fill_rect(
                {round_to_pixel(viewport_.to_screen_x(scene_.focused_runner.x + sim::runner_width, y)), y,
                 size, size},
                canvas_.palette.foreground.with_opacity(0.8));
        }
    }

    /// Repeats each obstacle across the field as a faint silhouette, so that rivals have something to jump.
    void paint_obstacle_rows(Colour colour) {
        if (scene_.is_idle || column_spacing_ > 0) return;
        const std::size_t row_count = std::min(rivals_.size(), max_obstacle_rows);
        for (const sim::Obstacle& obstacle : scene_.obstacles) {
            for (const art::PlacedSprite& placed : art::get_obstacle_sprites(obstacle, scene_.tick)) {
                for (std::size_t row = 0; row < row_count; ++row) {
                    const double y = viewport_.get_lane_y(row, row_count);
                    canvas_.draw_sprite(placed.sprite,
                                        viewport_.to_screen_x(obstacle.x, y) +
                                            (placed.x - obstacle.x) * viewport_.rival_scale,
                                        y - placed.y * viewport_.rival_scale, viewport_.rival_scale,
                                        {colour, {.alpha = 0}, {.alpha = 0}});
                }
            }
        }
    }

    void paint_runners() {
        for (const PlacedRival& rival : rivals_ | std::views::reverse) {
            if (is_visible(rival))
                paint_runner(canvas_, scene_, *rival.runner, rival.left, rival.ground_y,
                             viewport_.rival_scale);
        }
    }

    /// Where tags would overlap, the rival who is nearer to the focused runner has priority.
    void place_name_tags() {
        if (scene_.is_idle) return;
        // A tag avoids where each runner stands, and not where it is in a jump, so that a jump moves no tag.
        for (const PlacedRival& rival : rivals_) {
            const int height = round_to_pixel(0.7 * sim::runner_height * viewport_.rival_scale);
            if (is_visible(rival))
                occupied_areas_.push_back({round_to_pixel(rival.left),
                                           round_to_pixel(rival.ground_y) - height, round_to_pixel(width_),
                                           height});
        }
        std::vector<PlacedRival> by_priority = rivals_;
        std::ranges::stable_sort(by_priority, {}, [this](const PlacedRival& rival) {
            return std::pair(!is_visible(rival), std::abs(rival.runner->x - scene_.focused_runner.x));
        });
        for (const PlacedRival& rival : by_priority) place_name_tag(rival);
    }

    void paint_name_tags() {
        for (const Tag& tag : tags_) paint_tag(tag);
    }

private:
    [[nodiscard]] bool is_visible(const PlacedRival& rival) const {
        return rival.left > -width_ && rival.left < canvas_.width;
    }

    /// Adds to `tags_` if there is room, and paints the leader line or the edge marker.
    void place_name_tag(const PlacedRival& rival) {
        const RunnerView& runner = *rival.runner;
        const bool is_behind = !is_visible(rival) && rival.left < 0;
        // With no finish line a crash is final, so a crashed rival behind the viewport gets no tag.
        if (is_behind && runner.pose == art::Sprite::dead && !scene_.finish_x) return;
        const int unit = canvas_.unit;
        const int top = round_to_pixel(rival.ground_y) - 9 * unit;
        // The suffix of a bot or a ghost is left to the standings.
        const std::string name = truncate_to_width(remove_label_suffix(runner.name),
                                                   std::min(max_tag_cells, canvas_.get_column_count() / 4));
        const Colour colour = Colour::from_rgb(art::get_body_rgb(runner.appearance));
        const int leader_y = top + 7 * unit;
        if (!is_visible(rival)) {
            const std::string text = is_behind ? "←" + name : name + "→";
            const int x = is_behind ? unit : canvas_.width - unit;
            if (const auto area = find_tag_area(text, x, top, is_behind ? 1 : -1,
                                                std::min(max_edge_tag_shift * unit, canvas_.width / 8)))
                return tags_.push_back({text, occupied_areas_.emplace_back(*area), colour});
            return canvas_.fill_rect({is_behind ? 0 : canvas_.width - unit, leader_y, unit, 3 * unit},
                                     colour);
        }
        const int left = round_to_pixel(rival.left);
        const int right = left + round_to_pixel(width_);
        const auto before = find_tag_area(name, left - unit, top, -1, max_tag_shift * unit);
        const auto after = find_tag_area(name, right + unit, top, 1, max_tag_shift * unit);
        // A leader line along the lane joins the tag to its runner.
        const int foot_x = (left + right) / 2;
        if (before && (!after || left - before->get_right() <= after->x - right + 8 * unit)) {
            canvas_.fill_rect({before->get_right(), leader_y, foot_x - before->get_right(), unit}, colour);
            tags_.push_back({name, occupied_areas_.emplace_back(*before), colour});
        } else if (after) {
            canvas_.fill_rect({foot_x, leader_y, after->x - foot_x, unit}, colour);
            tags_.push_back({name, occupied_areas_.emplace_back(*after), colour});
        }
    }

    /// The nearest free area on the screen for a tag that extends from `x` in `direction`, 1 or -1, moved in
    /// that direction by at most `max_shift` pixels.
    [[nodiscard]] std::optional<Rect> find_tag_area(const std::string& text, int x, int top, int direction,
                                                    int max_shift) const {
        const int unit = canvas_.unit;
        const int width = get_display_width(text) * canvas_.get_cell_width() + 3 * unit;
        const int initial_x = direction > 0 ? x : x - width;
        Rect area{initial_x, top, width, canvas_.get_line_height() - unit};
        while (area.x >= 0 && area.get_right() <= canvas_.width &&
               std::abs(area.x - initial_x) <= max_shift) {
            const auto other = std::ranges::find_if(
                occupied_areas_, [&area](const Rect& occupied) { return area.intersects(occupied); });
            if (other == occupied_areas_.end()) return area;
            area.x = direction > 0 ? other->get_right() + unit : other->x - unit - width;
        }
        return std::nullopt;
    }

    void paint_tag(const Tag& tag) {
        const bool is_light = 3 * tag.colour.red + 6 * tag.colour.green + tag.colour.blue > 1300;
        canvas_.fill_rounded_rect(tag.area, tag.colour);
        canvas_.draw_text(tag.text, tag.area.x + 2 * canvas_.unit, tag.area.y + canvas_.unit,
                          is_light ? canvas_.palette.ink : canvas_.palette.foreground);
    }

    Canvas& canvas_;
    const Viewport& viewport_;
    const Scene& scene_;
    /// A rival's width in screen pixels.
    double width_;
    /// In world pixels; 0 if the rivals are at their true positions.
    double column_spacing_ = 0;
    /// Indexed by lane.
    std::vector<PlacedRival> rivals_;
    /// The runners, and the tags so far.
    std::vector<Rect> occupied_areas_;
    std::vector<Tag> tags_;
};

}  // namespace

void paint_rivals(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                  const SceneryColours& colours) {
    if (scene.rivals.empty()) return;
    RivalPainter painter(canvas, viewport, scene);
    painter.paint_obstacle_rows(colours.field.blend_with(colours.treeline, 0.4));
    painter.paint_level_line();
    painter.place_name_tags();
    painter.paint_runners();
    painter.paint_name_tags();
}

}  // namespace stampede::client
