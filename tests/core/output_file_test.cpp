#include "farshore/core/output_file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error_message.hpp"
#include "support/temporary_folder.hpp"

namespace farshore {
namespace {

TEST(OutputFile, AppearsOnlyWhenCommitted) {
    const TemporaryFolder folder;
    const auto path = folder.write("report.json", "old");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    {
        OutputFile abandoned(path);
        abandoned.write("half");
    }
    OutputFile file(path);
    file.write("ne");
    file.write("w");
    EXPECT_EQ(contents_of(path), "old");
    file.commit();
    EXPECT_EQ(contents_of(path), "new");
    EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
    EXPECT_EQ(folder.entry_count(), 1);
}

TEST(OutputFile, KeepsLinksAndPipes) {
    const TemporaryFolder folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    write_file(folder / "link", "new");
    EXPECT_EQ(contents_of(folder / "real"), "new");

    const auto pipe = folder / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    check_writable(pipe);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_file(pipe, "piped");
    std::string received(5, ' ');
    EXPECT_EQ(read(reader, received.data(), received.size()), 5);
    close(reader);
    EXPECT_EQ(received, "piped");
}

TEST(OutputFile, AppendsWhereTheStandardOutputDoes) {
    const TemporaryFolder folder;
    const auto log = folder.write("log", "old ");
    const int usual = dup(STDOUT_FILENO);
    const int appending = open(log.c_str(), O_WRONLY | O_APPEND);
    dup2(appending, STDOUT_FILENO);
    write_file("/dev/stdout", "new");
    dup2(usual, STDOUT_FILENO);
    close(appending);
    close(usual);
    EXPECT_EQ(contents_of(log), "old new");
}

TEST(OutputFile, NamesAPathThatCannotBeWritten) {
    const TemporaryFolder folder;
    EXPECT_TRUE(fails_with([&] { write_file(folder / "absent/a.png", "x"); }, {"absent/a.png", "no folder"}));
    EXPECT_TRUE(fails_with([&] { check_writable(folder / "absent/a.png"); }, {"absent/a.png", "no folder"}));
    EXPECT_TRUE(fails_with([&] { check_writable(folder.path()); }, {"directory"}));
    EXPECT_TRUE(fails_with([&] { check_writable(""); }, {"cannot write ''"}));
    check_writable(folder / "a.png");
    EXPECT_EQ(folder.entry_count(), 0);
}

}  // namespace
}  // namespace farshore
