#include "client/desktop/sfml/window.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

#include <SFML/Graphics.hpp>

#include "client/core/render/texture_atlas.hpp"
#include "client/desktop/sfml/event_translator.hpp"
#include "common/io/display.hpp"

namespace stampede::desktop {
namespace {

using client::DrawList;
using client::TextureAtlas;

constexpr const char* window_title = "Stampede";

sf::Color to_sfml_colour(client::Colour colour) {
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

sf::Vector2f to_vector(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

/// 1280 by 720, scaled by the integer multiple of 1920 by 1080 that fits `desktop`, and clamped to `desktop`.
sf::Vector2u get_default_size(sf::Vector2u desktop) {
    const unsigned scale = std::max(std::min(desktop.x / 1920, desktop.y / 1080), 1U);
    return {std::min(1280 * scale, desktop.x), std::min(720 * scale, desktop.y)};
}

// Adapters for the API differences between SFML 2 and 3.
#if SFML_VERSION_MAJOR >= 3

void open_window(sf::RenderWindow& window, bool fullscreen) {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    window.create(fullscreen ? desktop : sf::VideoMode(get_default_size(desktop.size)), window_title,
                  fullscreen ? sf::State::Fullscreen : sf::State::Windowed);
}

void read_events(sf::Window& window, EventTranslator& translator) {
    while (const auto event = window.pollEvent()) translator.translate_event(*event);
}

bool allocate_texture(sf::Texture& texture, unsigned side) {
    return texture.resize({side, side});
}

bool open_font(sf::Font& font, const std::filesystem::path& file) {
    return font.openFromFile(file);
}

sf::Text make_text(const sf::Font& font, const sf::String& text, unsigned size) {
    return {font, text, size};
}

#else

void open_window(sf::RenderWindow& window, bool fullscreen) {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const sf::Vector2u size = get_default_size({desktop.width, desktop.height});
    window.create(fullscreen ? desktop : sf::VideoMode(size.x, size.y), window_title,
                  fullscreen ? sf::Style::Fullscreen : sf::Style::Default);
    // With no window manager, SFML 2 uses the screen's width to centre both axes, which puts the bottom of
    // the window off screen.
    const sf::Vector2i margin(sf::Vector2u(desktop.width, desktop.height) - size);
    if (!fullscreen && window.getPosition().y > margin.y) window.setPosition(margin / 2);
}

void read_events(sf::Window& window, EventTranslator& translator) {
    for (sf::Event event{}; window.pollEvent(event);) translator.translate_event(event);
}

bool allocate_texture(sf::Texture& texture, unsigned side) {
    return texture.create(side, side);
}

bool open_font(sf::Font& font, const std::filesystem::path& file) {
    return font.loadFromFile(file.string());
}

sf::Text make_text(const sf::Font& font, const sf::String& text, unsigned size) {
    return {text, font, size};
}

#endif

}  // namespace

struct Window::Impl {
    void open_native_window() {
        open_window(window, fullscreen);
        window.setVerticalSyncEnabled(vsync);
    }

    /// Null if no system font has `character`. The lookup is slow, so its result is cached.
    const sf::Font* find_font(char32_t character) {
        const auto [entry, is_new] = font_by_character.try_emplace(character);
        if (is_new) {
            const std::filesystem::path file = platform::find_font_for(character);
            if (fonts.contains(file) || open_font(fonts[file], file)) entry->second = &fonts[file];
        }
        return entry->second;
    }

    void draw_quads(std::span<const DrawList::Quad> quads) {
        vertices.clear();
        for (const auto& [destination, source, colour] : quads) {
            for (const auto& [corner_x, corner_y] :
                 {std::pair{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}) {
                // NOLINTNEXTLINE(modernize-use-emplace): in SFML 3 a vertex has no constructor
                vertices.push_back(sf::Vertex{
                    to_vector(destination.x + corner_x * destination.width,
                              destination.y + corner_y * destination.height),
                    to_sfml_colour(colour),
                    to_vector(source.x + corner_x * source.width, source.y + corner_y * source.height)});
            }
        }
        window.draw(vertices.data(), vertices.size(), sf::PrimitiveType::Triangles, sf::RenderStates(&atlas));
    }

    void draw_fallback_text(const DrawList::FallbackText& fallback) {
        const sf::Font* font = find_font(fallback.text.front());
        if (font == nullptr) return;
        sf::Text text = make_text(*font, sf::String::fromUtf32(fallback.text.begin(), fallback.text.end()),
                                  static_cast<unsigned>(fallback.font_size));
        text.setFillColor(to_sfml_colour(fallback.colour));
        text.setPosition(to_vector(fallback.x, fallback.baseline - fallback.font_size));
        window.draw(text);
    }

    bool fullscreen = false;
    bool vsync = false;
    sf::RenderWindow window;
    sf::Texture atlas;
    EventTranslator translator;
    std::vector<sf::Vertex> vertices;
    std::map<std::filesystem::path, sf::Font> fonts;
    std::map<char32_t, const sf::Font*> font_by_character;
};

Window::Window(bool fullscreen, bool vsync) {
    // SFML's warnings concern optional features, such as vertical sync.
    sf::err().rdbuf(nullptr);
    impl_ = std::make_unique<Impl>();
    impl_->fullscreen = fullscreen;
    impl_->vsync = vsync;
    impl_->open_native_window();
    if (!allocate_texture(impl_->atlas, TextureAtlas::side_length))
        throw std::runtime_error("OpenGL does not work on this display; try stampede-tty");
    impl_->atlas.update(TextureAtlas::get_instance().pixels.data());
}

Window::~Window() = default;

void Window::set_fullscreen(bool fullscreen) {
    impl_->fullscreen = fullscreen;
    impl_->open_native_window();
}

void Window::set_vsync(bool vsync) {
    if (std::exchange(impl_->vsync, vsync) != vsync) impl_->window.setVerticalSyncEnabled(vsync);
}

int Window::get_width() const {
    return static_cast<int>(impl_->window.getSize().x);
}

int Window::get_height() const {
    return static_cast<int>(impl_->window.getSize().y);
}

std::vector<Event> Window::poll_events() {
    read_events(impl_->window, impl_->translator);
    return impl_->translator.take_events();
}

void Window::present_frame(const DrawList& draw_list) {
    sf::RenderWindow& window = impl_->window;
    const sf::Vector2f size = to_vector(get_width(), get_height());
    window.setView(sf::View(size / 2.0F, size));
    window.clear(to_sfml_colour(draw_list.background));
    const std::span quads(draw_list.quads);
    std::size_t drawn_count = 0;
    for (const DrawList::FallbackText& text : draw_list.fallback_texts) {
        impl_->draw_quads(quads.subspan(drawn_count, text.preceding_quad_count - drawn_count));
        impl_->draw_fallback_text(text);
        drawn_count = text.preceding_quad_count;
    }
    impl_->draw_quads(quads.subspan(drawn_count));
    window.display();
}

}  // namespace stampede::desktop
