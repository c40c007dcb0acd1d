// The few things that standard C++ cannot do.
#pragma once

#include <string>

namespace rst::app {

bool stderr_is_terminal();

// Makes a write past the file size limit fail as a full disk does, instead of ending the program.
void survive_file_size_limit();

// Opens an OpenCV window, or reports that there is no display: by throwing where OpenCV throws,
// and by printing the same line and exiting with status 2 where it aborts, as it does on Qt.
void open_window(const std::string& name);

}  // namespace rst::app
