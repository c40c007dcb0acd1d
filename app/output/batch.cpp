// Finds the models, names their pictures, and gives each model a thread.
#include "app/output/batch.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>

#include "app/options/folders.hpp"
#include "app/output/memory_budget.hpp"
#include "app/output/save_frames.hpp"
#include "app/terminal.hpp"
#include "base/platform.hpp"
#include "base/spelling.hpp"
#include "base/thread_pool.hpp"
#include "io/output/save.hpp"
#include "io/readers.hpp"

namespace rst::app {
namespace {

namespace fs = std::filesystem;

struct BatchItem {
    fs::path model;
    fs::path picture;
};

std::vector<BatchItem> items_of(const std::vector<fs::path>& models) {
    std::vector<BatchItem> items;
    std::set<fs::path> seen;
    for (const fs::path& model : models) {
        if (seen.insert(fs::absolute(model).lexically_normal()).second) {
            items.push_back({model, model.stem()});
        }
    }
    return items;
}

// By their folders below the one that they share, and by their extensions if those differ.
void tell_apart(const std::vector<BatchItem*>& namesakes) {
    const auto whole = [](const BatchItem* item) {
        return fs::absolute(item->model).lexically_normal();
    };
    const fs::path first = whole(namesakes[0]);
    std::ptrdiff_t shared = std::distance(first.begin(), first.end()) - 1;
    bool is_one_format = true;
    for (const BatchItem* item : namesakes) {
        const fs::path folder = whole(item).parent_path();
        const auto ends = std::mismatch(folder.begin(), folder.end(), first.begin(), first.end());
        shared = std::min(shared, std::distance(folder.begin(), ends.first));
        is_one_format &= io::format_of(item->model) == io::format_of(first);
    }
    for (BatchItem* item : namesakes) {
        const fs::path folder = whole(item).parent_path();
        std::string name;
        for (auto part = std::next(folder.begin(), shared); part != folder.end(); ++part) {
            name += part->has_root_path() ? "" : part->u8string() + "_";
        }
        name += item->picture.u8string() + (is_one_format ? "" : "_" + io::format_of(item->model));
        item->picture = fs::u8path(name);
    }
}

// Names that differ only in letter case are one file on Windows.
void name_pictures(std::vector<BatchItem>& items, const fs::path& folder) {
    std::map<std::string, std::vector<BatchItem*>> by_name;
    for (BatchItem& item : items) {
        by_name[lower_case(item.picture.u8string())].push_back(&item);
    }
    std::set<std::string> taken;
    for (const auto& [name, namesakes] : by_name) {
        taken.insert(namesakes.size() == 1 ? name : "");
    }
    for (const auto& [name, namesakes] : by_name) {
        if (namesakes.size() == 1) {
            continue;
        }
        tell_apart(namesakes);
        for (BatchItem* item : namesakes) {
            const std::string stem = item->picture.u8string();
            for (int n = 2; !taken.insert(lower_case(item->picture.u8string())).second; ++n) {
                item->picture = fs::u8path(stem + "_" + std::to_string(n));
            }
        }
    }
    for (BatchItem& item : items) {
        item.picture = (folder / item.picture).concat(".png");
    }
}

// A file to each thread, but large ones take turns, so that they need not fit in memory together.
void for_each_model(std::vector<BatchItem> items, int threads, const std::string& label,
                    const std::function<void(const BatchItem&, int threads)>& work) {
    constexpr std::uintmax_t large_bytes = 32 << 20;
    const auto large = std::stable_partition(items.begin(), items.end(), [](const BatchItem& item) {
        std::error_code missing;
        return fs::file_size(item.model, missing) < large_bytes;
    });
    Progress progress(label);
    std::mutex counting;
    double done = 0;
    const auto take = [&](const BatchItem& item, int own_threads) {
        work(item, own_threads);
        const std::scoped_lock lock(counting);
        progress.show(++done / static_cast<double>(items.size()));
    };
    const auto small = static_cast<int>(large - items.begin());
    platform::ThreadPool::of(threads).run(
        small, [&](int job, int /*worker*/) { take(items[job], small > 1 ? 1 : threads); });
    std::for_each(large, items.end(), [&](const BatchItem& item) { take(item, threads); });
}

// Any picture's name may be that of another model's texture, so all are known before one is saved.
io::InputFiles inputs_of(const std::vector<BatchItem>& items, const Options& options,
                         const std::shared_ptr<FolderListings>& listings) {
    io::InputFiles inputs;
    inputs.add(options.backdrop.photograph_file);
    std::mutex adding;
    LoadCallbacks callbacks;
    callbacks.on_file = [&](const fs::path& file) {
        const std::scoped_lock lock(adding);
        inputs.add(file);
    };
    callbacks.on_missing_file = [&](const fs::path& path) {
        const std::scoped_lock lock(adding);
        inputs.add_missing(path);
    };
    for_each_model(items, options.settings.threads, "looking for the models' textures",
                   [&](const BatchItem& item, int /*threads*/) {
                       Report report(item.model, callbacks, options.assets);
                       report.listings = listings;
                       io::report_files_of_model(report);
                   });
    return inputs;
}

// The user named none of these files, and any may be a photograph. Returns whether there were any.
bool leave_existing_pictures(std::vector<BatchItem>& items) {
    const auto existing =
        std::stable_partition(items.begin(), items.end(), [](const BatchItem& item) {
            std::error_code missing;
            return !fs::exists(fs::symlink_status(item.picture, missing));
        });
    const auto count = items.end() - existing;
    if (count > 0) {
        print_error(std::runtime_error(
            "'" + existing->picture.u8string() + "'" +
            (count == 1 ? " exists already, and is left as it is; --overwrite replaces it"
                        : " and " + std::to_string(count - 1) +
                              " more exist already, and are left as they are; --overwrite replaces "
                              "them")));
    }
    items.erase(existing, items.end());
    return count > 0;
}

}  // namespace

int save_batch(const Options& options) {
    const FoundFiles models = files_in(options.batch, is_model_path, "holds no model");
    std::vector<BatchItem> items = items_of(models.paths);
    name_pictures(items, options.into);
    if (std::error_code error; !fs::create_directories(options.into, error) && error) {
        io::cannot_save(options.into, platform::cause_of(error) + "; choose another folder");
    }
    const auto listings = std::make_shared<FolderListings>();
    const io::InputFiles inputs = inputs_of(items, options, listings);
    const bool has_left_some = !options.overwrites && leave_existing_pictures(items);
    std::atomic<int> status{has_left_some || models.lacks_some ? error_status : 0};

    Options shared = options;
    shared.task = Task::Save;
    shared.batch.clear();
    MemoryBudget budget(128 << 20);  // Two textures of 4096 by 4096.
    for_each_model(
        items, options.settings.threads, "drawing models", [&](const BatchItem& item, int threads) {
            try {
                Options own = shared;
                own.model = item.model;
                own.outputs.picture = item.picture;
                own.settings.threads = threads;
                inputs.protect_from(item.picture);
                io::check_place(item.picture);
                MemoryBudget::Share share(budget);
                Model model(own, {}, {},
                            [&](const auto& path, const auto& callbacks, const auto& assets) {
                                Report report(path, callbacks, assets);
                                report.listings = listings;
                                report.reserve = [&](std::uint64_t bytes) { share.take(bytes); };
                                return io::load_mesh(report);
                            });
                save_frames(own, model);
            } catch (const std::exception& error) {
                const std::string name = item.model.u8string() + ": ";
                const std::string message = message_of(error);
                print_error(
                    std::runtime_error(message.rfind(name, 0) == 0 ? message : name + message));
                status = error_status;
            }
        });
    return status;
}

}  // namespace rst::app
