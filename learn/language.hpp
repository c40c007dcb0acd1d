// The languages that --check speaks.
#pragma once

namespace rst::learn {

enum class Language { English, Chinese };

}  // namespace rst::learn
