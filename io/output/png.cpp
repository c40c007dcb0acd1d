// Writes PNG's chunks round ISA-L's igzip, which is several times as fast as libpng with zlib.
#include "io/output/png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <opencv2/core/utility.hpp>
#include <string_view>

namespace rst::io {
namespace {

constexpr std::size_t band_bytes = 256 << 10;  // So that the rows stay in the cache.
constexpr uchar up_filter = 2;

void append_big_endian(std::uint32_t value, std::vector<uchar>& bytes) {
    for (const unsigned shift : {24, 16, 8, 0}) {
        bytes.push_back(static_cast<uchar>(value >> shift));
    }
}

void append_chunk(std::string_view type, const uchar* data, std::uint32_t size,
                  std::vector<uchar>& file) {
    append_big_endian(size, file);
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data, data + size);
    append_big_endian(crc32_gzip_refl(0, &file[file.size() - size - 4], size + 4), file);
}

// Takes the row above from each row, and puts red first, or the high byte of a 16-bit value. Both
// steps are loops over bytes with no branch, which compilers turn into vector code.
class UpFilter {
public:
    explicit UpFilter(const cv::Mat& picture)
        : picture_(picture),
          size_(picture.cols * picture.elemSize()),
          apart_(std::min<std::size_t>(picture.elemSize() - 1, 2)),
          differences_(size_ + 2 * apart_),
          from_after_(size_),
          from_before_(size_) {
        for (std::size_t i = 0; i < size_; i += picture.elemSize()) {
            from_after_[i] = from_before_[i + apart_] = 0xFF;
        }
    }

    // Returns the end of what it wrote.
    uchar* write_row(int y, uchar* out) {
        // These are local copies, as a store through `out` could otherwise change any member.
        const std::size_t size = size_;
        uchar* const own = &differences_[apart_];
        const uchar* const before = own - apart_;
        const uchar* const after = own + apart_;
        const uchar* const takes_after = from_after_.data();
        const uchar* const takes_before = from_before_.data();
        const uchar* const row = picture_.ptr(y);
        if (y == 0) {
            std::copy_n(row, size, own);
        } else {
            std::transform(row, row + size, picture_.ptr(y - 1), own,
                           [](uchar a, uchar b) { return static_cast<uchar>(a - b); });
        }
        *out++ = up_filter;
        for (std::size_t i = 0; i < size; ++i) {
            out[i] =
                static_cast<uchar>((after[i] & takes_after[i]) | (before[i] & takes_before[i]) |
                                   (own[i] & ~(takes_after[i] | takes_before[i])));
        }
        return out + size;
    }

private:
    const cv::Mat& picture_;
    std::size_t size_;   // Of a row, in bytes.
    std::size_t apart_;  // How far apart the two bytes of a pixel are that change places.
    std::vector<uchar> differences_, from_after_, from_before_;
};

}  // namespace

std::vector<uchar> encode_png(const cv::Mat& picture) {
    const int type = picture.type();
    if (picture.empty() ||
        (type != CV_8UC1 && type != CV_8UC3 && type != CV_8UC4 && type != CV_16UC1)) {
        return {};
    }
    std::vector<uchar> file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'}, header;
    append_big_endian(picture.cols, header);
    append_big_endian(picture.rows, header);
    const uchar bits = type == CV_16UC1 ? 16 : 8;
    const uchar color_type = type == CV_8UC4 ? 6 : type == CV_8UC3 ? 2 : 0;
    for (const uchar field : {bits, color_type, uchar{0}, uchar{0}, uchar{0}}) {
        header.push_back(field);
    }
    append_chunk("IHDR", header.data(), 13, file);

    const std::size_t row_bytes = picture.cols * picture.elemSize();
    const auto band_rows = static_cast<int>(band_bytes / (row_bytes + 1) + 1);
    // These need no zeros, and a std::vector would write them.
    cv::AutoBuffer<uchar> band(band_rows * (row_bytes + 1)), packed(band_bytes),
        level(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = level.data();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;

    UpFilter filter(picture);
    for (int y = 0; y < picture.rows;) {
        uchar* end = band.data();
        for (const int last = std::min(y + band_rows, picture.rows); y < last; ++y) {
            end = filter.write_row(y, end);
        }
        stream->next_in = band.data();
        stream->avail_in = static_cast<std::uint32_t>(end - band.data());
        stream->end_of_stream = y == picture.rows ? 1 : 0;
        do {
            stream->next_out = packed.data();
            stream->avail_out = band_bytes;
            if (isal_deflate(stream.get()) != COMP_OK) {
                return {};
            }
            if (stream->avail_out < band_bytes) {
                append_chunk("IDAT", packed.data(),
                             static_cast<std::uint32_t>(band_bytes - stream->avail_out), file);
            }
        } while (stream->avail_in > 0 ||
                 (y == picture.rows && stream->internal_state.state != ZSTATE_END));
    }
    append_chunk("IEND", header.data(), 0, file);
    return file;
}

}  // namespace rst::io
