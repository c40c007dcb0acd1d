// The copy from a tile's strips to the picture's rows.

constexpr std::size_t pixel_bytes = 3;

HWY_INLINE void write_whole_row(const Color* pixels, int y, std::uint8_t* to) {
    constexpr hn::Full128<std::uint32_t> four_pixels;
    constexpr hn::Full128<std::uint8_t> bytes;
    alignas(16) static constexpr std::array<std::uint8_t, 16> without_alpha{0, 1, 2,  4,  5,  6,
                                                                            8, 9, 10, 12, 13, 14};
    for (int x = 0; x < tile_width; x += strip_width, to += strip_width * pixel_bytes) {
        const auto packed = hn::TableLookupBytes(
            hn::BitCast(bytes, hn::Load(four_pixels, &pixels[place_in_tile(x, y)])),
            hn::Load(bytes, without_alpha.data()));
        // Each store writes four bytes too many, which must not reach another thread's tile.
        if (x + strip_width < tile_width) {
            hn::StoreU(packed, bytes, to);
        } else {
            std::memcpy(to, &packed, strip_width * pixel_bytes);
        }
    }
}

// A tile's rows lie too far apart for the processor to foresee. Asked for before the tile is
// rendered, they arrive in time for write_tile. Unless this is inlined, GCC drops the call.
HWY_INLINE void prefetch_tile(cv::Rect rect, const cv::Mat& picture) {
    const std::size_t row_bytes = rect.width * pixel_bytes;
    for (int y = 0; y < rect.height; ++y) {
        const std::uint8_t* row = picture.ptr(rect.y + y, rect.x);
        hwy::Prefetch(row + row_bytes / 3);  // The row's start came with the tile on the left.
        hwy::Prefetch(row + row_bytes - 1);
    }
}

void write_tile(const Color* pixels, cv::Rect rect, cv::Mat& picture) {
    std::uint8_t* row = picture.ptr(rect.y, rect.x);
    const std::size_t step = picture.step;
    for (int y = 0; y < rect.height; ++y, row += step) {
        if (rect.width == tile_width) {
            write_whole_row(pixels, y, row);
            continue;
        }
        for (int x = 0; x < rect.width; ++x) {
            std::memcpy(row + x * pixel_bytes, &pixels[place_in_tile(x, y)], pixel_bytes);
        }
    }
}

void fill_tile(Color color, cv::Rect rect, cv::Mat& picture) {
    std::array<std::uint8_t, tile_width * pixel_bytes> packed;
    for (int x = 0; x < tile_width; ++x) {
        std::memcpy(&packed[x * pixel_bytes], &color, pixel_bytes);
    }
    std::uint8_t* row = picture.ptr(rect.y, rect.x);
    const std::size_t step = picture.step;
    for (int y = 0; y < rect.height; ++y, row += step) {
        if (rect.width == tile_width) {
            std::memcpy(row, packed.data(), packed.size());  // Of a fixed size, it is a few stores.
        } else {
            std::memcpy(row, packed.data(), rect.width * pixel_bytes);
        }
    }
}
