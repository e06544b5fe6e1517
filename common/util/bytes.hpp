#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stampede {

/// Binary data, in the type that Protobuf, Beast and SQLite all take without a copy.
using Bytes = std::string;
using BytesView = std::string_view;

/// Appends `value` as 4 big-endian bytes.
inline void append_u32(Bytes& bytes, std::uint32_t value) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes.push_back(static_cast<char>(value >> shift));
}

/// Reads a big-endian integer from the first 4 bytes. `bytes` must have at least 4.
inline std::uint32_t read_u32(BytesView bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

/// For C APIs that take `unsigned char*`.
inline const unsigned char* as_unsigned_bytes(BytesView bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* as_writable_bytes(Bytes& bytes) {
    return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace stampede
