#include "commands/arguments.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "farshore/core/require.hpp"
#include "farshore/core/text_file.hpp"

namespace farshore {
namespace {

template <class Number>
bool read_number(std::string_view text, Number& number) {
    while (text.starts_with(' ')) {
        text.remove_prefix(1);
    }
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() && std::isfinite(number);
}

}  // namespace

std::size_t find_choice(std::string_view flag, std::string_view text, std::initializer_list<std::string_view> choices) {
    const auto* found = std::ranges::find(choices, lower_case(text));
    if (found == choices.end()) {
        throw Error("{} is '{}'; it must be {} or {}", flag, text,
                    fmt::to_string(fmt::join(choices.begin(), choices.end() - 1, ", ")), *(choices.end() - 1));
    }
    return found - choices.begin();
}

double parse_number(std::string_view flag, std::string_view text) {
    double number = 0;
    if (!read_number(text, number)) {
        throw Error("{} is '{}'; it must be a number", flag, text);
    }
    return number;
}

std::vector<double> parse_numbers(std::string_view flag, std::string_view text, double low, double high) {
    if (text.empty()) {
        throw Error("{} is empty; it must be numbers, parted by commas", flag);
    }
    std::vector<double> numbers;
    for (const auto word : std::views::split(text, ',')) {
        require_within(flag, numbers.emplace_back(parse_number(flag, {word.begin(), word.end()})), low, high);
    }
    return numbers;
}

template <class Number>
glm::vec<2, Number> parse_pair(std::string_view flag, std::string_view form, std::string_view text) {
    const std::size_t split = text.find_first_of(form.find(',') == std::string_view::npos ? "xX" : ",");
    glm::vec<2, Number> pair(0);
    if (split == std::string_view::npos || !read_number(text.substr(0, split), pair.x) ||
        !read_number(text.substr(split + 1), pair.y)) {
        throw Error("{} is '{}'; it must be two {}numbers, {}", flag, text, std::is_integral_v<Number> ? "whole " : "",
                    form);
    }
    return pair;
}

template IVec2 parse_pair<int>(std::string_view, std::string_view, std::string_view);
template DVec2 parse_pair<double>(std::string_view, std::string_view, std::string_view);

}  // namespace farshore
