// The copy from a tile's strips to the picture's rows.
#if defined(RST_PICTURE_INL) == defined(RST_TOGGLE)
#ifdef RST_PICTURE_INL
#undef RST_PICTURE_INL
#else
#define RST_PICTURE_INL
#endif

#include <hwy/cache_control.h>
#include <array>
#include <cstring>
#include <opencv2/core/mat.hpp>

#include "pipeline/lanes/lanes.inl.hpp"
#include "pipeline/outputs/sample_buffer.hpp"

RST_BEGIN_LANES

HWY_INLINE std::uint8_t* pixel_of(const cv::Mat& picture, int x, int y) {
    return picture.data + y * picture.step[0] + x * picture.step[1];
}

HWY_INLINE void write_whole_row(const Color* pixels, int y, std::uint8_t* to) {
    constexpr hn::Full128<std::uint32_t> four_pixels{};
    constexpr hn::Full128<std::uint8_t> bytes{};
    constexpr std::size_t packed_bytes = std::size_t{3} * strip_width;
    alignas(16) static constexpr std::array<std::uint8_t, 16> without_alpha{0, 1, 2,  4,  5,  6,
                                                                            8, 9, 10, 12, 13, 14};
    for (int x = 0; x < tile_width; x += strip_width, to += packed_bytes) {
        const auto packed = hn::TableLookupBytes(
            hn::BitCast(bytes, hn::Load(four_pixels, &pixels[place_in_tile(x, y)])),
            hn::Load(bytes, without_alpha.data()));
        // Each store writes four bytes too many, which must not reach another thread's tile.
        if (x + strip_width < tile_width) {
            hn::StoreU(packed, bytes, to);
        } else {
            std::memcpy(to, &packed, packed_bytes);
        }
    }
}

// A tile's rows lie too far apart for the processor to foresee. Asked for before the tile is
// rendered, they arrive in time for write_tile. Unless this is inlined, GCC drops the call.
HWY_INLINE void prefetch_tile(const cv::Rect& rect, const cv::Mat& picture) {
    const std::size_t row_bytes = rect.width * picture.step[1];
    const std::uint8_t* row = pixel_of(picture, rect.x, rect.y);
    for (int y = 0; y < rect.height; ++y, row += picture.step[0]) {
        hwy::Prefetch(row + row_bytes / 3);  // The row's start came with the tile on the left.
        hwy::Prefetch(row + row_bytes - 1);
    }
}

// A copy of a fixed size is a few stores, where one of any size is a call.
template <std::size_t PixelBytes, class Value>
void write_pixels(const Value* pixels, const cv::Rect& rect, const cv::Mat& picture) {
    std::uint8_t* row = pixel_of(picture, rect.x, rect.y);
    const std::size_t step = picture.step;
    for (int y = 0; y < rect.height; ++y, row += step) {
        if (rect.width != tile_width) {
            for (int x = 0; x < rect.width; ++x) {
                std::memcpy(row + x * PixelBytes, &pixels[place_in_tile(x, y)], PixelBytes);
            }
        } else if constexpr (PixelBytes == 3) {
            write_whole_row(pixels, y, row);
        } else {
            for (int x = 0; x < tile_width; x += strip_width) {
                std::memcpy(row + x * PixelBytes, &pixels[place_in_tile(x, y)],
                            strip_width * PixelBytes);
            }
        }
    }
}

inline void write_tile(const Color* pixels, const cv::Rect& rect, const cv::Mat& picture) {
    (picture.channels() == 3 ? write_pixels<3, Color> : write_pixels<4, Color>)(pixels, rect,
                                                                                picture);
}

// Of any width.
template <std::size_t PixelBytes>
void fill_pixels(Color color, const cv::Rect& rect, const cv::Mat& picture) {
    constexpr std::size_t tile_bytes = tile_width * PixelBytes;
    std::array<std::uint8_t, tile_bytes + 1> packed;
    for (int x = 0; x < tile_width; ++x) {
        std::memcpy(&packed[x * PixelBytes], &color, sizeof color);
    }
    std::uint8_t* row = pixel_of(picture, rect.x, rect.y);
    const std::size_t step = picture.step;
    const std::size_t bytes = rect.width * PixelBytes;
    for (int y = rect.height; y > 0; --y, row += step) {
        std::size_t at = 0;
        for (; at + tile_bytes <= bytes; at += tile_bytes) {
            std::memcpy(row + at, packed.data(), tile_bytes);
        }
        if (at < bytes) {
            std::memcpy(row + at, packed.data(), bytes - at);
        }
    }
}

inline void fill_tile(Color color, const cv::Rect& rect, const cv::Mat& picture) {
    (picture.channels() == 3 ? fill_pixels<3> : fill_pixels<4>)(color, rect, picture);
}

RST_END_LANES
#endif
