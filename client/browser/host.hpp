// The functions that the page supplies to the module. page/imports.ts implements them.
//
// Text and bytes go to the page as a pointer and a size. They come from it as a `std::string*` that the page
// has obtained from the export `create_string`, and that `take_string` destroys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/core/render/draw_list.hpp"

#define STAMPEDE_IMPORT(name) [[clang::import_module("host"), clang::import_name(#name)]]

namespace stampede::browser::host {

enum class TextConversion : std::uint8_t { nfc, fold_case, upper_case };
/// The bits of `get_character_properties`.
enum CharacterProperty : std::uint8_t {
    combining_mark = 1,
    zero_width = 2,
    wide = 4,
    whitespace = 8,
    visible_symbol = 16
};

STAMPEDE_IMPORT(convertText)
std::string* convert_text(TextConversion conversion, const char* text, std::size_t size);
STAMPEDE_IMPORT(getCharacterProperties) unsigned get_character_properties(char32_t code_point);

/// A line for each of the scheme, the host, the port and the path's segments; null if `text` is not a URL.
STAMPEDE_IMPORT(splitUrl) std::string* split_url(const char* text, std::size_t size);

STAMPEDE_IMPORT(fillRandom) void fill_random(void* bytes, std::size_t size);
/// `secret` is 32 bytes of Ed25519 seed, and `key_pair` is those and then the public key.
STAMPEDE_IMPORT(derivePublicKey) std::string* derive_public_key(const char* secret);
STAMPEDE_IMPORT(signMessage)
std::string* sign_message(const char* key_pair, const char* message, std::size_t size);

/// Null if there is no such item.
STAMPEDE_IMPORT(loadItem) std::string* load_item(const char* key, std::size_t key_size);
/// False if the storage is full.
STAMPEDE_IMPORT(saveItem)
bool save_item(const char* key, std::size_t key_size, const char* value, std::size_t value_size);
/// The content of the file that the player chose last; null if there is none.
STAMPEDE_IMPORT(takeChosenFile) std::string* take_chosen_file();
STAMPEDE_IMPORT(downloadFile)
void download_file(const char* name, std::size_t name_size, const char* content, std::size_t content_size);

/// Opens a WebSocket to the page's origin. Its events arrive through the exports, with this `id`.
STAMPEDE_IMPORT(openSocket) void open_socket(std::uint32_t id);
STAMPEDE_IMPORT(sendMessage) void send_message(std::uint32_t id, const char* bytes, std::size_t size);
STAMPEDE_IMPORT(closeSocket) void close_socket(std::uint32_t id);
STAMPEDE_IMPORT(navigateTo) void navigate_to(const char* url, std::size_t size);

/// `json` is the result of `format_page_model`.
STAMPEDE_IMPORT(showPageModel) void show_page_model(const char* json, std::size_t size);
/// `pixels` is RGBA.
STAMPEDE_IMPORT(loadAtlas) void load_atlas(const std::uint8_t* pixels, int side_length);
/// Starts a frame. `background` is 0xRRGGBB.
STAMPEDE_IMPORT(drawQuads)
void draw_quads(const client::DrawList::Quad* quads, std::size_t count, std::uint32_t background);
/// `colour` is 0xRRGGBBAA.
STAMPEDE_IMPORT(drawText)
void draw_text(const char* text, std::size_t size, int x, int baseline, int font_size, int max_width,
               std::uint32_t colour);
STAMPEDE_IMPORT(playSamples)
void play_samples(const std::int16_t* samples, std::size_t count, unsigned sample_rate, int volume);

/// Takes ownership of a string from the page.
inline std::optional<std::string> take_string(std::string* text) {
    const std::unique_ptr<std::string> owner(text);
    return owner ? std::optional(std::move(*owner)) : std::nullopt;
}

}  // namespace stampede::browser::host
