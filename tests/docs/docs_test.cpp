#include <gtest/gtest.h>

#include <algorithm>
#include <span>
#include <vector>

#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path root = FARSHORE_SOURCE;

/// Without their indentation.
Lines lines_of(const fs::path& path) {
    Lines lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        lines.push_back(line.erase(0, line.find_first_not_of(' ')));
    }
    return lines;
}

std::vector<fs::path> files_in(std::initializer_list<const char*> folders, std::string_view extension) {
    std::vector<fs::path> files;
    for (const char* folder : folders) {
        for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
            if (path.extension() == extension) {
                files.push_back(path);
            }
        }
    }
    return files;
}

TEST(Docs, EveryCppBlockIsAnExcerptOfACompiledFile) {
    std::vector<Lines> sources;
    for (const fs::path& path : files_in({"examples", "tests"}, ".cpp")) {
        sources.push_back(lines_of(path));
    }
    std::vector<fs::path> pages = files_in({"docs"}, ".md");
    pages.push_back(root / "README.md");
    const auto opens = [](const std::string& line) { return line.starts_with("```cpp") || line.starts_with("```c++"); };
    int blocks = 0;
    for (const fs::path& page : pages) {
        const Lines lines = lines_of(page);
        for (auto fence = lines.begin(); (fence = std::find_if(fence, lines.end(), opens)) != lines.end(); ++fence) {
            const std::span block(fence + 1, std::find(fence + 1, lines.end(), "```"));
            EXPECT_TRUE(std::ranges::any_of(
                sources, [&](const Lines& source) { return !std::ranges::search(source, block).empty(); }))
                << page.string() << ":" << fence - lines.begin() + 1
                << ": copy this block, line for line, from an example or from tests/docs/compiled/snippets.cpp";
            ++blocks;
        }
    }
    EXPECT_GT(blocks, 0);
}

TEST(Docs, EveryExampleIsShortAndInTheIndex) {
    const std::string index = contents_of(root / "docs/examples.md");
    for (const fs::path& path : files_in({"examples"}, ".cpp")) {
        EXPECT_LT(lines_of(path).size(), 100) << path;
        EXPECT_NE(index.find(path.lexically_relative(root).string()), std::string::npos) << path;
    }
}

}  // namespace
}  // namespace farshore
