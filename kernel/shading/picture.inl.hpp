// The copy from a tile's strips to the picture's rows.

HWY_INLINE std::uint8_t* pixel_of(const cv::Mat& picture, int x, int y) {
    return picture.data + y * picture.step[0] + x * picture.step[1];
}

// The rows of four strips, without their alpha, fill three stores.
HWY_INLINE void write_whole_row(const Color* pixels, int y, std::uint8_t* to) {
    constexpr hn::Full128<std::uint32_t> four_pixels{};
    constexpr hn::Full128<std::uint8_t> bytes{};
    // From its start, this puts twelve bytes at a vector's back; from four on, at its front.
    alignas(16) static constexpr std::array<std::uint8_t, 20> without_alpha{
        0, 0, 0, 0, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const auto to_back = hn::Load(bytes, without_alpha.data());
    const auto to_front = hn::LoadU(bytes, without_alpha.data() + 4);
    for (int x = 0; x < tile_width; x += 4 * strip_width, to += 48) {
        const auto strip = [&](int i, auto order) HWY_ATTR {
            const Color* const four = &pixels[place_in_tile(x + i * strip_width, y)];
            return hn::TableLookupBytes(hn::BitCast(bytes, hn::Load(four_pixels, four)), order);
        };
        hn::StoreU(hn::CombineShiftRightBytes<4>(bytes, strip(1, to_front), strip(0, to_back)),
                   bytes, to);
        hn::StoreU(hn::CombineShiftRightBytes<8>(bytes, strip(2, to_front), strip(1, to_back)),
                   bytes, to + 16);
        hn::StoreU(hn::CombineShiftRightBytes<12>(bytes, strip(3, to_front), strip(2, to_back)),
                   bytes, to + 32);
    }
}

// A tile's rows lie too far apart for the processor to foresee. Asked for before the tile is
// shaded, they arrive in time for write_tile. Unless this is inlined, GCC drops the call.
HWY_INLINE void prefetch_tile(const cv::Rect& rect, const cv::Mat& picture) {
    const std::size_t row_bytes = rect.width * picture.step[1];
    const std::uint8_t* row = pixel_of(picture, rect.x, rect.y);
    for (int y = 0; y < rect.height; ++y, row += picture.step[0]) {
        prefetch_far(row + row_bytes / 3);  // The row's start came with the tile on the left.
        prefetch_far(row + row_bytes - 1);
    }
}

// A copy of a fixed size is a few stores, where one of any size is a call.
template <std::size_t PixelBytes, class Value>
void write_pixels(const Value* pixels, const cv::Rect& rect, const cv::Mat& picture) {
    std::uint8_t* row = pixel_of(picture, rect.x, rect.y);
    const std::size_t step = picture.step;
    const cv::Size size = rect.size();
    for (int y = 0; y < size.height; ++y, row += step) {
        if (size.width != tile_width) {
            for (int x = 0; x < size.width; ++x) {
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
