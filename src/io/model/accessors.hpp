#pragma once

#include "model/gltf_file.hpp"

namespace farshore {

/// An array of a glTF file, read in place an element at a time.
class Accessor {
public:
    Accessor(GltfFile& file, const Json& entry);

    std::size_t count() const { return count_; }
    int width() const { return values_.width; }
    std::size_t sparse_count() const { return sparse_at_.size(); }
    /// Four numbers of an element, from `first` on; zero past its width. Throws if there is no such element, or a
    /// number is out of range.
    glm::dvec4 at(std::size_t element, int first = 0) const;
    /// A number that must be whole and under `limit`.
    std::size_t index_at(std::size_t element, std::size_t limit, int component = 0) const;

private:
    /// Numbers of one type, `width` to an element.
    struct Numbers {
        int type = 0;
        int width = 1;
        bool normalised = false;
        std::string_view bytes{};  ///< With none, all are zero.
        std::size_t stride = 0;

        /// Points it at the object's view, which must hold `count` elements.
        void attach(GltfFile& file, const Json& object, std::size_t count);
        double at(std::size_t element, int component) const;
    };

    std::string path_;
    std::size_t count_;
    Numbers values_;
    std::vector<double> sparse_at_;  ///< The elements that `sparse_values_` replace, in order.
    Numbers sparse_values_;
};

/// Checks each of a file's accessors once.
class Accessors {
public:
    explicit Accessors(GltfFile& file) : file_(file) {}

    /// Its elements must have from `least` to `most` numbers.
    const Accessor& get(const Json& reference, int least, int most);
    /// Null if the object has no such key.
    const Accessor* find(const Json& object, std::string_view key, int least, int most);

private:
    GltfFile& file_;
    std::map<std::size_t, Accessor> checked_;
    std::size_t sparse_elements_ = 0;
};

}  // namespace farshore
