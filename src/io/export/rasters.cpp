#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <cpl_error.h>
#include <cpl_vsi.h>
#include <fmt/format.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>

#include "elevation/sidecar.hpp"
#include "export/writers.hpp"
#include "farshore/core/tasks.hpp"

namespace farshore {
namespace {

/// A GeoTIFF in memory, which GDAL encodes in memory too: it would write a path in place, and with files beside it.
class Draft {
public:
    explicit Draft(IVec2 size) {
        static std::once_flag registered;
        std::call_once(registered, [] {
            GDALRegister_MEM();
            GDALRegister_GTiff();
        });
        dataset_.reset(GDALCreate(GDALGetDriverByName("MEM"), "", size.x, size.y, 1, GDT_Float32, nullptr));
        check(dataset_ != nullptr);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { VSIRmdirRecursive(folder_.c_str()); }

    GDALDatasetH handle() const { return dataset_.get(); }

    void set_row(int row, std::span<float> values) const {
        const int count = static_cast<int>(values.size());
        check(GDALRasterIO(GDALGetRasterBand(handle(), 1), GF_Write, 0, row, count, 1, values.data(), count, 1,
                           GDT_Float32, 0, 0) == CE_None);
    }

    void encode(OutputFile& file, std::vector<const char*> options, const Progress& progress) const {
        options.push_back(nullptr);
        const std::string path = folder_ + "/raster";
        Relay relay{progress};
        GDALDatasetH copy = GDALCreateCopy(GDALGetDriverByName("GTiff"), path.c_str(), handle(), FALSE, options.data(),
                                           Relay::call, &relay);
        const bool closed = copy != nullptr && GDALClose(copy) == CE_None;
        if (relay.thrown) {
            std::rethrow_exception(relay.thrown);
        }
        check(closed);
        vsi_l_offset size = 0;
        const GByte* bytes = VSIGetMemFileBuffer(path.c_str(), &size, FALSE);
        file.write(std::as_bytes(std::span(bytes, size)));
    }

private:
    /// An exception must not pass through GDAL.
    struct Relay {
        const Progress& progress;
        std::exception_ptr thrown{};

        static int call(double done, const char*, void* self) {
            auto& relay = *static_cast<Relay*>(self);
            try {
                relay.progress(done);
            } catch (...) {
                relay.thrown = std::current_exception();
            }
            return relay.thrown ? FALSE : TRUE;
        }
    };

    static void check(bool succeeded) {
        if (!succeeded) {
            throw std::runtime_error(std::string("the raster could not be encoded: ") + CPLGetLastErrorMsg());
        }
    }

    CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
    std::string folder_ = fmt::format("/vsimem/farshore-{}", fmt::ptr(this));
    std::unique_ptr<void, CPLErr (*)(GDALDatasetH)> dataset_{nullptr, GDALClose};
};

/// The survey's own, unless some ground is now at that height.
float no_data_marker(const HeightField& field) {
    const float usual = field.no_data_value.value_or(-32767);
    return std::ranges::count(field.heights, usual) == 0 ? usual : std::numeric_limits<float>::lowest();
}

/// Without a georeference, the middle is at 0, 0 of a map in metres.
std::array<double, 6> transform_of(const HeightField& field) {
    const DVec2 cell = field.cell_size;
    return field.georeference
               ? field.georeference->transform
               : std::array{-cell.x * field.columns / 2, cell.x, 0.0, cell.y * field.rows / 2, 0.0, -cell.y};
}

void place(const Draft& draft, const HeightField& field) {
    std::array<double, 6> transform = transform_of(field);
    GDALSetGeoTransform(draft.handle(), transform.data());
    GDALSetMetadataItem(draft.handle(), cell_size_tag, cell_size_text(field.cell_size, transform).c_str(), nullptr);
    OGRSpatialReference crs;
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    if (field.georeference && crs.importFromWkt(field.georeference->crs_wkt.c_str()) == OGRERR_NONE) {
        // The heights are metres now, whatever they were.
        if (crs.IsVertical() != 0 && crs.GetTargetLinearUnits("VERT_CS", static_cast<const char**>(nullptr)) != 1) {
            crs.StripVertical();
        }
        GDALSetSpatialRef(draft.handle(), OGRSpatialReference::ToHandle(&crs));
    }
}

}  // namespace

void write_geotiff(OutputFile& file, const HeightField& field, const Progress& progress) {
    const Draft draft({field.columns, field.rows});
    GDALRasterBandH band = GDALGetRasterBand(draft.handle(), 1);
    GDALSetRasterUnitType(band, "m");
    place(draft, field);
    const float marker = no_data_marker(field);
    if (!field.no_data.empty() || field.no_data_value) {
        GDALSetRasterNoDataValue(band, marker);
    }
    std::vector<float> row(field.columns);
    for (std::size_t index = 0; index < field.heights.size();) {
        const auto z = static_cast<int>(index / row.size());
        for (float& value : row) {
            value = !field.no_data.empty() && field.no_data[index] ? marker : field.heights[index];
            ++index;
        }
        draft.set_row(z, row);
    }
    const std::string threads = fmt::format("NUM_THREADS={}", thread_count());
    draft.encode(file, {"COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=3", "TILED=YES", threads.c_str()}, progress);
}

void write_exr(OutputFile& file, const HeightField& field, const Progress& progress) {
    Imf::StdOSStream stream;
    {
        // Godot, for one, takes heights from red.
        Imf::Header header(field.columns, field.rows);
        header.channels().insert("R", Imf::Channel(Imf::FLOAT));
        header.zipCompressionLevel() = 1;
        // OpenEXR has one pool of threads for the whole process, which is left as it is if that is large enough.
        const int threads = thread_count() > 1 ? thread_count() : 0;
        if (Imf::globalThreadCount() < threads) {
            Imf::setGlobalThreadCount(threads);
        }
        Imf::OutputFile image(stream, header, threads);
        Imf::FrameBuffer buffer;
        buffer.insert("R", Imf::Slice::Make(Imf::FLOAT, field.heights.data(), header.dataWindow()));
        image.setFrameBuffer(buffer);
        constexpr int strip_rows = 512;
        for (int row = 0; row < field.rows; row += strip_rows) {
            progress(row, field.rows);
            image.writePixels(std::min(strip_rows, field.rows - row));
        }
    }
    file.write(stream.str());
}

}  // namespace farshore
