// Reads the student's code for what no call can tell: how main() uses a function, and whether one
// is written.
#pragma once

#include "homework.hpp"

namespace selftest {

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

bool has(const std::string& code, const std::string& part) {
    return code.find(part) != std::string::npos;
}

// The code without comments, and with spaces only between words.
std::string read_code(const std::string& path) {
    std::ostringstream file;
    file << std::ifstream(path).rdbuf();
    const std::string text = file.str();
    std::string code;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text.compare(i, 2, "//") == 0) {
            i = std::min(text.find('\n', i), text.size());
        } else if (text.compare(i, 2, "/*") == 0) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (!std::isspace(static_cast<unsigned char>(text[i]))) {
            const bool starts_word = !code.empty() && is_in_word(code.back()) &&
                                     is_in_word(text[i]) && !is_in_word(text[i - 1]);
            code.append(starts_word ? " " : "") += text[i];
        }
    }
    return code;
}

std::vector<std::string> words_of(std::string code) {
    std::replace_if(
        code.begin(), code.end(), [](char c) { return !is_in_word(c); }, ' ');
    std::istringstream stream(code);
    return {std::istream_iterator<std::string>(stream), {}};
}

// What stands between the bracket at `open` and its partner.
std::string bracketed(const std::string& code, size_t open) {
    const char close = code[open] == '(' ? ')' : '}';
    size_t end = open + 1;
    for (int depth = 1; end < code.size(); ++end) {
        depth += (code[end] == code[open]) - (code[end] == close);
        if (depth == 0) {
            break;
        }
    }
    return code.substr(open + 1, end - open - 1);
}

// A function's name with brackets after it: a call, a declaration or a definition.
struct Mention {
    std::string arguments, body;
    bool is_definition = false;
};

std::vector<Mention> mentions_of(const std::string& function, const std::string& code) {
    std::vector<Mention> found;
    for (size_t at = code.find(function + '('); at != std::string::npos;
         at = code.find(function + '(', at + 1)) {
        if (at > 0 && is_in_word(code[at - 1])) {
            continue;
        }
        const std::string arguments = bracketed(code, at + function.size());
        size_t next = std::min(at + function.size() + arguments.size() + 2, code.size());
        next += code.compare(next, 5, "const") == 0 ? 5 : 0;
        const bool is_definition = code[next] == '{';
        found.push_back({arguments, is_definition ? bracketed(code, next) : "", is_definition});
    }
    return found;
}

// The starter's matrices and insideTriangle use none of their parameters, and its
// rasterize_triangle only fetches the vertices. Its shaders look nothing up, and light nothing.
bool is_unwritten(const std::string& function, const Mention& definition) {
    const std::string& body = definition.body;
    if (function == "rasterize_triangle" && has(body, "toVector4()")) {
        return std::count(body.begin(), body.end(), ';') == 1 && has(body, "=");
    }
    if (has(function, "_shader") && has(body, "lights")) {
        return !has(body, "getColor") &&
               (function == "bump_fragment_shader" ? !has(body, "texture")
                                                   : has(body, "lights){}"));
    }
    const std::vector<std::string> used = words_of(body);
    std::istringstream parameters(definition.arguments);
    for (std::string parameter; std::getline(parameters, parameter, ',');) {
        const std::vector<std::string> words =
            words_of(parameter.substr(0, parameter.find_first_of("=[")));
        if (words.size() > 1 && std::count(used.begin(), used.end(), words.back()) > 0) {
            return false;
        }
    }
    return true;
}

bool is_unwritten(const Homework& homework, const std::string& row) {
    const std::string function = row == "bilinear" ? "getColorBilinear" : row;
    bool is_defined = false;
    for (const Mention& mention : mentions_of(function, homework.main_code + homework.other_code)) {
        if (mention.is_definition && !is_unwritten(function, mention)) {
            return false;
        }
        is_defined = is_defined || mention.is_definition;
    }
    return is_defined;
}

// The lecture's planes are negative, and some students change main()'s calls to suit. This gives
// the sign in the first call, and then the other one if a later call has it.
std::vector<float> signs_of_planes(const Homework& homework) {
    const bool names_negatives =
        has(homework.main_code, "=-0.1") && has(homework.main_code, "=-50");
    std::vector<float> signs;
    for (const Mention& call : mentions_of("get_projection_matrix", homework.main_code)) {
        const bool is_negative =
            has(call.arguments, ",-") || (names_negatives && !has(call.arguments, ",50"));
        const float sign = is_negative ? -1 : 1;
        if (!has(call.arguments, " ") && !has(call.arguments, "float,") &&
            std::count(signs.begin(), signs.end(), sign) == 0) {
            signs.push_back(sign);
        }
    }
    return signs.empty() ? std::vector<float>{1} : signs;
}

// A method that main() calls on its rasterizer, and that neither the starter has nor the tests
// call.
std::string own_method(const Homework& homework) {
    const std::string known =
        " clear draw frame_buffer load_colors load_indices load_positions set_fragment_shader "
        "set_model set_projection set_texture set_vertex_shader set_view " +
        homework.setup.substr(0, homework.setup.find_first_of("(= ")) + ' ';
    const std::string& code = homework.main_code;
    for (size_t at = code.find("r."); at != std::string::npos; at = code.find("r.", at + 1)) {
        const std::string name = code.substr(at + 2, code.find_first_of("(=", at) - at - 2);
        if (at > 0 && has(";{}) ", {code[at - 1]}) && !has(known, ' ' + name + ' ')) {
            return name;
        }
    }
    return "";
}

}  // namespace selftest
