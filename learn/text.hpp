// Sentences for students and teachers, each in English and in Chinese.
#pragma once

#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace rst::learn {

enum class Language { English, Chinese };

// Numbers get one decimal.
template <typename... Parts>
std::string joined(const Parts&... parts) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << std::fixed << std::setprecision(1);
    (stream << ... << parts);
    return stream.str();
}

struct Text {
    std::string english;
    std::string chinese;

    bool empty() const { return english.empty(); }
    const std::string& in(Language language) const {
        return language == Language::Chinese ? chinese : english;
    }

    // Adds a further sentence.
    Text& operator+=(const Text& more) {
        english += (empty() || more.empty() ? "" : " ") + more.english;
        chinese += more.chinese;
        return *this;
    }
    friend Text operator+(Text text, const Text& more) { return text += more; }
};

// An error that a student may meet. what() gives it in English.
struct Error : std::runtime_error {
    explicit Error(const Text& text) : runtime_error(text.english), in_chinese(text.chinese) {}
    std::runtime_error in_chinese;
};

struct Remark {
    std::string tag;
    Text text;
};

}  // namespace rst::learn
