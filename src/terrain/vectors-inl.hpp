// Highway includes this once for each instruction set.
#if defined(FARSHORE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARSHORE_VECTORS_INL
#undef FARSHORE_VECTORS_INL
#else
#define FARSHORE_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace farshore::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector's worth of some arrays. Unless it is whole, only `count` values are there, and other lanes read as zero.
template <bool Whole>
struct Slice {
    std::size_t first;
    std::size_t count;

    template <class D>
    HWY_INLINE hn::Vec<D> load(D d, const hn::TFromD<D>* values) const {
        return Whole ? hn::LoadU(d, values + first) : hn::LoadN(d, values + first, count);
    }
    template <class D>
    HWY_INLINE void store(hn::Vec<D> vector, D d, hn::TFromD<D>* values) const {
        Whole ? hn::StoreU(vector, d, values + first) : hn::StoreN(vector, d, values + first, count);
    }
};

/// Calls `visit(slice)` along `count` values. Only the last slice is masked, which is very slow on some processors.
template <class D, class Visit>
HWY_INLINE void for_each_slice(D d, std::size_t count, const Visit& visit) {
    std::size_t first = 0;
    for (; first + hn::Lanes(d) <= count; first += hn::Lanes(d)) {
        visit(Slice<true>{first, hn::Lanes(d)});
    }
    if (first < count) {
        visit(Slice<false>{first, count - first});
    }
}

}  // namespace farshore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
