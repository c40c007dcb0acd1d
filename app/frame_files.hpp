// From the frames of one run to its files.
#pragma once

#include <mutex>
#include <vector>

#include "app/options.hpp"
#include "app/output_files.hpp"
#include "app/terminal.hpp"
#include "scene/scene.hpp"

namespace rst::app {

class FrameFiles {
public:
    // Throws if any of the files would overwrite an input.
    FrameFiles(const Options& options, InputFiles model_files);

    std::size_t count() const { return count_; }
    // The Frame::Map values that a frame needs, but for its colour.
    int wanted_maps() const;

    // Several threads may save at once.
    void save(std::size_t number, const Frame& frame);
    void finish();

private:
    std::filesystem::path numbered(const std::filesystem::path& path, std::size_t number) const;

    const Options& options_;
    InputFiles inputs_;
    std::size_t count_;
    bool may_miss_;
    std::mutex counting_;
    std::size_t saved_ = 0;
    std::vector<std::size_t> missed_;  // The frames that show nothing.
    Progress progress_{"drawing frames"};
};

}  // namespace rst::app
