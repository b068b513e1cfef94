#include "farshore/core/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "farshore/core/error.hpp"
#include "farshore/core/function_ref.hpp"

namespace farshore {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int code) {
    if (code == ENOENT && path.has_parent_path()) {
        throw Error("cannot write '{}': there is no folder '{}'", path.string(), path.parent_path().string());
    }
    throw Error("cannot write '{}': {}", path.string(), std::generic_category().message(code));
}

/// Renaming over a device or a pipe would replace it.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

/// The standard output or error, if the path is where that goes. Renaming over it would lose what else is written
/// there.
std::optional<int> standard_stream_at(const fs::path& path) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat named{};
        if (struct stat opened{}; stat(path.c_str(), &named) == 0 && fstat(stream, &opened) == 0 &&
                                  named.st_dev == opened.st_dev && named.st_ino == opened.st_ino) {
            return stream;
        }
    }
    return std::nullopt;
}

constexpr const char* open_files = "/proc/self/fd/";

/// Finds an unused name for `make`, which fails as a system call does. Empty if it fails for another reason.
fs::path make_beside(const fs::path& target, FunctionRef<int(const char*)> make) {
    static std::atomic<unsigned> count = 0;
    while (true) {
        fs::path name = target.parent_path() /
                        (".farshore-" + std::to_string(getpid()) + "-" + std::to_string(count++) + ".partial");
        if (make(name.c_str()) >= 0) {
            return name;
        }
        if (errno != EEXIST) {
            return {};
        }
    }
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    constexpr int flags = O_WRONLY | O_CLOEXEC;
    if (is_stream(path_)) {
        descriptor_ = open(path_.c_str(), flags);
    } else if (const std::optional<int> stream = standard_stream_at(path_)) {
        descriptor_ = fcntl(*stream, F_DUPFD_CLOEXEC, 0);
    } else {
        std::error_code error;
        target_ = fs::weakly_canonical(fs::absolute(path_, error), error);
        if (error || path_.empty()) {
            fail(path_, error ? error.value() : ENOENT);
        }
        if (fs::is_directory(target_, error) || !target_.has_filename()) {
            fail(path_, EISDIR);
        }
        if (fs::exists(target_, error) && access(target_.c_str(), W_OK) != 0) {
            fail(path_, errno);
        }
        // A file with no name leaves nothing behind if the program is killed. Not every file system has them.
        if (access(open_files, X_OK) == 0) {
            descriptor_ = open(target_.parent_path().c_str(), flags | O_TMPFILE, 0666);
        }
        if (descriptor_ < 0) {
            temporary_ = make_beside(
                target_, [&](const char* name) { return descriptor_ = open(name, flags | O_CREAT | O_EXCL, 0666); });
        }
        if (struct stat old{}; descriptor_ >= 0 && stat(target_.c_str(), &old) == 0) {
            fchmod(descriptor_, old.st_mode & ACCESSPERMS);  // A private file stays private.
        }
    }
    if (descriptor_ < 0) {
        fail(path_, errno);
    }
}

OutputFile::~OutputFile() {
    close(descriptor_);
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
    }
}

void OutputFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(written);
        } else if (errno != EINTR) {
            fail(path_, errno);
        }
    }
}

void OutputFile::commit() {
    if (target_.empty()) {
        return;
    }
    if (fsync(descriptor_) != 0) {
        fail(path_, errno);
    }
    if (temporary_.empty()) {
        const std::string nameless = open_files + std::to_string(descriptor_);
        temporary_ = make_beside(target_, [&](const char* name) {
            return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        });
    }
    if (temporary_.empty() || rename(temporary_.c_str(), target_.c_str()) != 0) {
        fail(path_, errno);
    }
    temporary_.clear();
    // So that the new name, too, outlasts a power cut.
    const int folder = open(std::exchange(target_, {}).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    fsync(folder);
    close(folder);
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_file(const fs::path& path, std::string_view text) {
    write_file(path, std::as_bytes(std::span(text)));
}

void check_writable(const fs::path& path) {
    if (!is_stream(path)) {
        const OutputFile trial(path);
    } else if (access(path.c_str(), W_OK) != 0) {  // Opening and closing a pipe would end its reader.
        fail(path, errno);
    }
}

}  // namespace farshore
