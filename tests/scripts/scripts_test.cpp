#include <gtest/gtest.h>

#include <sstream>

#include "support/error_message.hpp"
#include "support/process.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

/// The fake program's exit status, which ./run must pass on.
constexpr int program_status = 2;

/// A clone of the scripts, on a machine whose PATH holds only the basic commands and the fakes that a test adds.
class Scripts : public testing::Test {
protected:
    Scripts() {
        for (const char* const name :
             {"run", "check", "tools", "environment.yml", "environment-check.yml", "CMakePresets.json"}) {
            fs::copy(source / name, clone / name, fs::copy_options::recursive);
        }
        fs::create_directory(fakes / "bin");
        std::istringstream paths(
            run_process({"bash", "-c",
                         "type -P bash cat chmod cp cut df dirname env flock getconf grep ln mkdir mv "
                         "nproc readlink realpath rm sed sha256sum sleep sort tail touch"})
                .out);
        for (std::string path; std::getline(paths, path);) {
            fs::create_symlink(path, fakes / "bin" / fs::path(path).filename());
        }
        replace("uname", "echo Linux x86_64");
        replace("df", "echo Avail; echo 100000");
        add_fake("micromamba");
    }

    void add_fake(const std::string& name) const { fs::create_symlink(fake_tool, fakes / "bin" / name); }

    void replace(const std::string& name, const std::string& script) const {
        fs::remove(fakes / "bin" / name);
        fs::permissions(fakes.write("bin/" + name, "#!/bin/sh\n" + script + "\n"), fs::perms::owner_all);
    }

    /// Takes the installer off PATH, and has curl serve it from a local file.
    void offer_download() {
        fs::remove(fakes / "bin/micromamba");
        add_fake("curl");
        fs::copy(fake_tool, fakes / "release");
        settings.environment["FARSHORE_MICROMAMBA_SHA256"] = run_process({"sha256sum", fake_tool}).out.substr(0, 64);
    }

    ProcessResult run() const { return run_process({clone / "run"}, settings); }
    ProcessResult check() const { return run_process({clone / "check"}, settings); }

    /// The calls to the fakes that began so.
    std::vector<std::string> calls(std::string_view start) const {
        std::vector<std::string> found;
        std::istringstream log(contents_of(fakes / "calls"));
        for (std::string line; std::getline(log, line);) {
            if (line.starts_with(start)) {
                found.push_back(line);
            }
        }
        return found;
    }

    void expect_refusal(std::initializer_list<std::string_view> phrases) const {
        const ProcessResult result = run();
        EXPECT_EQ(result.status, 1);
        EXPECT_TRUE(mentions(result.err, phrases));
        EXPECT_TRUE(calls("farshore").empty());
    }

    const fs::path source = FARSHORE_SOURCE;
    const fs::path fake_tool = source / "tests/scripts/fakes/tool";
    TemporaryFolder clone;
    TemporaryFolder fakes;
    TemporaryFolder home{"farshore-home"};
    ProcessSettings settings{.folder = fakes.path(),
                             .environment{{"PATH", fakes / "bin"},
                                          {"HOME", home.path()},
                                          {"FAKES", fakes.path()},
                                          {"XDG_CACHE_HOME", std::nullopt},
                                          {"FARSHORE_CACHE", std::nullopt},
                                          {"FARSHORE_MICROMAMBA_URL", std::nullopt},
                                          {"FARSHORE_MICROMAMBA_SHA256", std::nullopt}}};
};

TEST_F(Scripts, RunSetsUpOnceAndLeavesStdoutToTheProgram) {
    const ProcessResult first = run_process({clone / "run", "two words", "--flag"}, settings);
    EXPECT_EQ(first.status, program_status);
    EXPECT_EQ(first.out, fs::canonical(fakes.path()).string() + "\ntwo words\n--flag\n");
    EXPECT_TRUE(mentions(first.err, {".cache/farshore/env-", "GB on disk", "minutes", "Linking packages"}));

    EXPECT_EQ(run().err, "");
    EXPECT_EQ(calls("cmake -S").size(), 1);
    ASSERT_EQ(calls("micromamba").size(), 1);
    EXPECT_TRUE(mentions(calls("micromamba")[0], {"--channel conda-forge gxx=", " jolt-physics="}));
    for (const std::string_view unwanted : {"clang", "embree", "gtest", "nodefaults", "#"}) {
        EXPECT_FALSE(mentions(calls("micromamba")[0], {unwanted}));
    }
}

TEST_F(Scripts, EnvRunsACommandWithTheCompilerAndLibraries) {
    settings.environment["CMAKE_PREFIX_PATH"] = "mine";
    const ProcessResult result =
        run_process({clone / "tools/env", "bash", "-c", R"(echo "$PWD $CXX $CMAKE_PREFIX_PATH"; exit 3)"}, settings);
    EXPECT_EQ(result.status, 3);
    EXPECT_TRUE(mentions(result.out, {fs::canonical(fakes.path()).string(), "/bin/g++ ", "farshore/env-", ":mine\n"}));
    for (const char* const tool : {"tools/env", "tools/package"}) {
        EXPECT_EQ(run_process({clone / tool}, settings).status, 2);
        EXPECT_TRUE(mentions(run_process({clone / tool, "--help"}, settings).out, {"Example"}));
    }
}

TEST_F(Scripts, ClonesShareAnEnvironmentUntilItsPackagesChange) {
    run();
    const TemporaryFolder other;
    fs::copy(clone.path(), other.path(), fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    std::ofstream(other / "environment.yml", std::ios::app) << "# A comment changes nothing.\n";
    EXPECT_EQ(run_process({other / "run"}, settings).status, program_status);
    EXPECT_EQ(calls("micromamba").size(), 1);

    std::ofstream(other / "environment.yml", std::ios::app) << "  - extra=1\n";
    run_process({other / "run"}, settings);
    run();
    EXPECT_EQ(calls("micromamba create").size(), 2);
    EXPECT_EQ(calls("cmake -S").size(), 3);
}

TEST_F(Scripts, CheckAddsItsToolsAndShowsSkipsAndFailures) {
    run();
    const ProcessResult result = check();
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(mentions(result.out, {"skipped: no display", "lvp_icd"}));
    run();
    fakes.write("failing", "");
    EXPECT_EQ(check().status, 1);
    ASSERT_EQ(calls("micromamba").size(), 2);
    EXPECT_TRUE(mentions(calls("micromamba")[1], {"install", "gtest="}));
    EXPECT_EQ(run_process({clone / "check", "--al"}, settings).status, 2);
}

TEST_F(Scripts, MambaOrCondaWillDo) {
    fs::remove(fakes / "bin/micromamba");
    add_fake("conda");
    EXPECT_EQ(run().status, program_status);
    add_fake("mamba");
    EXPECT_EQ(check().status, 0);
    EXPECT_EQ(calls("conda create").size(), 1);
    EXPECT_EQ(calls("mamba install").size(), 1);
}

TEST_F(Scripts, MicromambaIsDownloadedOnce) {
    offer_download();
    EXPECT_EQ(run().status, program_status);
    EXPECT_EQ(check().status, 0);
    EXPECT_EQ(calls("micromamba").size(), 2);
    ASSERT_EQ(calls("curl").size(), 1);
    EXPECT_TRUE(mentions(calls("curl")[0], {"https://github.com/mamba-org/micromamba-releases/releases/download/"}));
}

TEST_F(Scripts, ADownloadWithTheWrongChecksumIsNeverRun) {
    offer_download();
    std::ofstream(fakes / "release", std::ios::app) << "\n";
    expect_refusal({"checksum", "discarded"});
    fs::remove(fakes / "release");
    expect_refusal({"could not be downloaded"});
    fs::remove(fakes / "bin/curl");
    expect_refusal({"curl or wget"});
    EXPECT_TRUE(calls("micromamba").empty());
}

TEST_F(Scripts, AnInterruptedSetUpIsMadeAgain) {
    for (const auto& [script, signal] : {std::pair("run", SIGINT), std::pair("check", SIGKILL)}) {
        fakes.write("stall", "");
        Process interrupted({clone / script}, settings);
        ASSERT_TRUE(wait_until([&] { return mentions(interrupted.err(), {"Linking"}) || !interrupted.running(); }));
        interrupted.signal(signal);
        EXPECT_EQ(interrupted.wait().status, 128 + signal);
        fs::remove(fakes / "stall");
        const std::size_t before = calls("micromamba create").size();
        EXPECT_EQ(run().status, program_status);
        EXPECT_EQ(calls("micromamba create").size(), before + 1);
    }
}

TEST_F(Scripts, TwoRunsAtOnceSetUpOnce) {
    fakes.write("stall", "");
    Process first({clone / "run"}, settings);
    Process second({clone / "run"}, settings);
    ASSERT_TRUE(
        wait_until([&] { return mentions(first.err() + second.err(), {"waiting for another"}) || !first.running(); }));
    fs::remove(fakes / "stall");
    EXPECT_EQ(first.wait().status, program_status);
    EXPECT_EQ(second.wait().status, program_status);
    EXPECT_EQ(calls("micromamba").size(), 1);
    EXPECT_EQ(calls("cmake -S").size(), 1);
}

TEST_F(Scripts, AFailedSetUpOrBuildStopsTheRun) {
    fakes.write("offline", "");
    expect_refusal({"could not be installed"});
    fs::rename(fakes / "offline", fakes / "broken");
    expect_refusal({"step 1 of 2", "error: no such member", "the build failed"});
}

TEST_F(Scripts, AnUnfitMachineIsToldWhyBeforeAnyDownload) {
    replace("df", "echo Avail; echo ' 900'");
    expect_refusal({"GB", "900 MB free", "FARSHORE_CACHE"});
    replace("grep", "exit 1");
    expect_refusal({"AVX2"});
    replace("uname", "echo Darwin arm64");
    expect_refusal({"Darwin arm64", "Linux on x86-64"});
    EXPECT_TRUE(calls("micromamba").empty());
}

TEST_F(Scripts, TheEnvironmentAvoidsAHomeWithASpace) {
    settings.environment["HOME"] = fakes.path();
    settings.environment["TMPDIR"] = fakes.path();
    expect_refusal({"space", "FARSHORE_CACHE"});
    settings.environment["TMPDIR"] = home.path();
    EXPECT_EQ(run().status, program_status);
    EXPECT_TRUE(mentions(calls("micromamba").at(0), {home.path().filename().string() + "/farshore-"}));
}

TEST_F(Scripts, CiInstallsWhatIsMissingAndFindsTheReferenceData) {
    const fs::path script = clone.write("inner/.ci/run", contents_of(source / ".ci/run"));
    fs::permissions(clone.write("inner/check", "#!/bin/sh\necho \"$1 $FARSHORE_REFERENCE_DATA\"\n"),
                    fs::perms::owner_all);
    settings.environment["FARSHORE_REFERENCE_DATA"] = std::nullopt;
    replace("sudo", R"(exec "$@")");
    add_fake("apt-get");
    add_fake("Xvfb");
    EXPECT_EQ(run_process({"bash", script}, settings).out, "--all \n");
    EXPECT_TRUE(mentions(calls("apt-get install").at(0), {"xvfb xdotool"}));

    for (const char* const name : {"xdotool", "python3", "g++", "cmake", "ninja", "git", "xz"}) {
        add_fake(name);
    }
    clone.write("shared/data/any", "");
    EXPECT_TRUE(run_process({"bash", script}, settings).out.ends_with("/inner/../shared/data\n"));
    EXPECT_EQ(calls("apt-get install").size(), 1);
}

}  // namespace
}  // namespace farshore
