// Sorts the command line into flags and file names.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "app/options/options.hpp"

namespace rst::app {

struct CommandLine {
    Options options;              // As the flags alone leave them.
    std::set<std::string> given;  // Each flag by its full name, such as "--rotate".
    std::vector<std::filesystem::path> files;
    bool names_a_shader = false;  // By a bare word after a file.
};

// Takes GNU's spellings: -r20, --size=9x9, a name cut short, flags after files, and -- before
// names that begin with a dash. Throws std::invalid_argument for an unknown flag or a bad value.
CommandLine read_command_line(const std::vector<std::string>& arguments);

}  // namespace rst::app
