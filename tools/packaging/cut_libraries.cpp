// cut_libraries FILE UNWANTED...
//
// Edits the shared library FILE so that it loads without the UNWANTED ones. What it took from them becomes weak, and so
// null. That is safe only if the code that used them never runs. Nothing in the file moves.

#include <elf.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace {

using Names = std::set<std::string, std::less<>>;

class Library {
public:
    explicit Library(const std::filesystem::path& path) : path_(path), bytes_(std::filesystem::file_size(path)) {
        std::ifstream(path, std::ios::binary).read(bytes_.data(), std::ssize(bytes_));
        if (!std::string_view(bytes_.data(), bytes_.size()).starts_with(ELFMAG)) {
            throw std::runtime_error(path.string() + " is not a shared library");
        }
    }

    void save() const {
        std::ofstream file(path_, std::ios::binary);
        if (!file.write(bytes_.data(), std::ssize(bytes_)).flush()) {
            throw std::runtime_error("cannot write " + path_.string());
        }
    }

    void add_exports(Names& names) {
        for (const Elf64_Sym& symbol : table<Elf64_Sym>(SHT_DYNSYM)) {
            if (symbol.st_shndx != SHN_UNDEF) {
                names.emplace(text(symbol.st_name));
            }
        }
    }

    /// Stops loading these libraries, or asking them for versions.
    void drop(const Names& libraries) {
        const auto entries = table<Elf64_Dyn>(SHT_DYNAMIC);
        const auto spare = std::ranges::remove_if(entries, [&](const Elf64_Dyn& entry) {
            return entry.d_tag == DT_NEEDED && libraries.contains(text(entry.d_un.d_val));
        });
        std::ranges::fill(spare, Elf64_Dyn{});
        drop_versions(libraries);
    }

    void weaken_imports(const Names& names) {
        for (Elf64_Sym& symbol : table<Elf64_Sym>(SHT_DYNSYM)) {
            if (symbol.st_shndx == SHN_UNDEF && names.contains(text(symbol.st_name))) {
                symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
            }
        }
    }

private:
    template <class T>
    T& at(std::size_t offset) {
        return *reinterpret_cast<T*>(&bytes_.at(offset));
    }

    std::span<Elf64_Shdr> sections() {
        const auto& header = at<Elf64_Ehdr>(0);
        return {&at<Elf64_Shdr>(header.e_shoff), header.e_shnum};
    }

    Elf64_Shdr& section(Elf64_Word type) {
        const auto all = sections();
        const auto found = std::ranges::find(all, type, &Elf64_Shdr::sh_type);
        if (found == all.end()) {
            throw std::runtime_error(path_.string() + " has no section of type " + std::to_string(type));
        }
        return *found;
    }

    template <class T>
    std::span<T> table(Elf64_Word type) {
        return {&at<T>(section(type).sh_offset), section(type).sh_size / sizeof(T)};
    }

    std::string_view text(std::size_t offset) {
        return &at<char>(sections()[section(SHT_DYNSYM).sh_link].sh_offset + offset);
    }

    /// The versions that a file needs are a linked list, with a node for each library. The nodes that stay move up it.
    void drop_versions(const Names& libraries) {
        Elf64_Shdr& needs = section(SHT_GNU_verneed);
        std::vector<char> kept;
        const auto append = [&](const auto& record) {
            const auto* const bytes = reinterpret_cast<const char*>(&record);
            kept.insert(kept.end(), bytes, bytes + sizeof record);
        };
        std::size_t node = needs.sh_offset;
        std::size_t last_node = needs.sh_offset;
        for (auto remaining = needs.sh_info; remaining > 0; --remaining, node += at<Elf64_Verneed>(node).vn_next) {
            const auto need = at<Elf64_Verneed>(node);
            const std::span versions(&at<Elf64_Vernaux>(node + need.vn_aux), need.vn_cnt);
            if (libraries.contains(text(need.vn_file))) {
                for (const Elf64_Vernaux& version : versions) {
                    std::ranges::replace(table<Elf64_Versym>(SHT_GNU_versym), version.vna_other, VER_NDX_GLOBAL);
                }
                --needs.sh_info;
                continue;
            }
            last_node = needs.sh_offset + kept.size();
            append(Elf64_Verneed{need.vn_version, need.vn_cnt, need.vn_file, sizeof need,
                                 static_cast<Elf64_Word>(sizeof need + versions.size_bytes())});
            std::ranges::for_each(versions, append);
        }
        std::ranges::copy(kept, &at<char>(needs.sh_offset));
        at<Elf64_Verneed>(last_node).vn_next = 0;
        std::ranges::find(table<Elf64_Dyn>(SHT_DYNAMIC), DT_VERNEEDNUM, &Elf64_Dyn::d_tag)->d_un.d_val = needs.sh_info;
    }

    std::filesystem::path path_;
    std::vector<char> bytes_;
};

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::filesystem::path> paths(argv + 1, argv + argc);
    if (paths.size() < 2) {
        throw std::runtime_error("usage: cut_libraries FILE UNWANTED...");
    }
    Names libraries;
    Names symbols;
    for (const std::filesystem::path& unwanted : std::span(paths).subspan(1)) {
        libraries.insert(unwanted.filename().string());
        Library(unwanted).add_exports(symbols);
    }
    Library library(paths.front());
    library.drop(libraries);
    library.weaken_imports(symbols);
    library.save();
} catch (const std::exception& error) {
    std::fprintf(stderr, "cut_libraries: %s\n", error.what());
    return 1;
}
