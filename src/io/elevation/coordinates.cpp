#include "elevation/coordinates.hpp"

#include <cpl_string.h>
#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <array>
#include <cmath>
#include <memory>
#include <numbers>

#include "farshore/core/error.hpp"

namespace farshore {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// A grid in its map's own coordinates.
struct MapGrid {
    DVec2 column_step;
    DVec2 row_step;
    DVec2 corner;
    DVec2 far_corner;

    explicit MapGrid(const Raster& raster) {
        const std::array<double, 6>& transform = raster.georeference->transform;
        column_step = {transform[1], transform[4]};
        row_step = {transform[2], transform[5]};
        corner = {transform[0], transform[3]};
        far_corner =
            corner + column_step * static_cast<double>(raster.columns) + row_step * static_cast<double>(raster.rows);
    }

    DVec2 centre() const { return (corner + far_corner) / 2.0; }
    GroundFrame scaled(DVec2 metres_per_unit) const {
        return {.column_step = column_step * metres_per_unit, .row_step = row_step * metres_per_unit};
    }
};

/// East and north, from the ellipsoid's two radii of curvature.
DVec2 metres_per_radian(const OGRSpatialReference& crs, double latitude) {
    const double squared_eccentricity = crs.GetSquaredEccentricity();
    const double w = 1 - squared_eccentricity * std::pow(std::sin(latitude), 2);
    const double prime_vertical = crs.GetSemiMajor() / std::sqrt(w);
    return {prime_vertical * std::cos(latitude), prime_vertical * (1 - squared_eccentricity) / w};
}

GroundFrame geographic_frame(const MapGrid& grid, const OGRSpatialReference& crs) {
    const double radians_per_unit = crs.GetAngularUnits(nullptr);
    const double latitude = grid.centre().y * radians_per_unit;
    if (std::abs(latitude) >= std::numbers::pi / 2) {
        return {};
    }
    GroundFrame frame = grid.scaled(metres_per_radian(crs, latitude) * radians_per_unit);
    frame.note = fmt::format("its cells are in degrees, and are measured at the centre, latitude {:.4g}",
                             latitude / radians_per_degree);
    return frame;
}

/// How many metres of ground a step on the map covers at the grid's centre; not finite off the edge of the map.
DVec2 ground_lengths(const MapGrid& grid, const OGRSpatialReference& crs) {
    OGRSpatialReference globe;
    globe.CopyGeogCSFrom(&crs);
    globe.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    const std::unique_ptr<OGRCoordinateTransformation> unproject(OGRCreateCoordinateTransformation(&crs, &globe));
    const auto length = [&](DVec2 step) -> double {
        std::array ends{grid.centre() - step / 2.0, grid.centre() + step / 2.0};
        for (DVec2& end : ends) {
            if (!unproject || unproject->Transform(1, &end.x, &end.y) == 0) {
                return missing;
            }
            end *= globe.GetAngularUnits(nullptr);
        }
        const DVec2 turn{std::remainder(ends[1].x - ends[0].x, 2 * std::numbers::pi), ends[1].y - ends[0].y};
        const double latitude = (ends[0].y + ends[1].y) / 2;
        // A step across a pole is no straight line in longitude and latitude.
        return std::abs(turn.x) < 0.1 ? glm::length(turn * metres_per_radian(globe, latitude)) : missing;
    };
    return {length(grid.column_step), length(grid.row_step)};
}

GroundFrame projected_frame(const MapGrid& grid, const OGRSpatialReference& crs) {
    const char* unit_name = nullptr;
    const double unit = crs.GetLinearUnits(&unit_name);
    GroundFrame frame = grid.scaled(DVec2(unit));
    frame.map_unit = unit;
    if (unit != 1) {
        frame.note = fmt::format("its cells are converted to metres from its unit, the {}", unit_name);
    }
    if (crs.IsProjected() == 0) {
        return frame;
    }

    // A survey's projection is within a few per cent of the ground, and its users know the cell size by the file's
    // figure. A world map's can be several times out.
    const char* const method = crs.GetAttrValue("PROJECTION");
    const bool mercator = method != nullptr && std::string_view(method).starts_with("Mercator");
    const DVec2 scale = ground_lengths(grid, crs) / DVec2(glm::length(frame.column_step), glm::length(frame.row_step));
    const double error = std::max(std::abs(scale.x - 1), std::abs(scale.y - 1));
    if (std::isfinite(scale.x + scale.y) && error > (mercator ? 0.01 : 0.05)) {
        frame.column_step *= scale.x;
        frame.row_step *= scale.y;
        frame.note =
            fmt::format("its projection stretches the ground {:.3g} times at the centre, which is undone", 1 / scale.x);
    }
    return frame;
}

bool looks_like_degrees(const MapGrid& grid, double relief) {
    const DVec2 low = glm::min(grid.corner, grid.far_corner);
    const DVec2 high = glm::max(grid.corner, grid.far_corner);
    const double cell = glm::length(grid.row_step);
    if (low.x < -180 - cell || high.x > 360 + cell || low.y < -90 - cell || high.y > 90 + cell) {
        return false;
    }
    if (high.x - low.x >= 360 - cell && low.y <= cell - 90 && high.y >= 90 - cell) {
        return true;
    }
    // A laboratory's or a model's grid in metres fits these bounds too, so it takes two signs of the three.
    const int signs = int{cell < 0.01} + int{relief > glm::distance(low, high)} + int{low != DVec2(0)};
    return cell <= 0.25 && signs >= 2;
}

std::string wkt_of(const OGRSpatialReference& crs) {
    return crs.exportToWkt(static_cast<const char* const*>(nullptr));
}

}  // namespace

GroundFrame ground_frame(const Raster& raster, double relief) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const MapGrid grid(raster);
    OGRSpatialReference crs;
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    if (crs.importFromWkt(raster.georeference->crs_wkt.c_str()) == OGRERR_NONE) {
        // Without its database, GDAL takes a map's code for a plain local grid, and so a world map's cells for metres.
        if (crs.IsLocal() != 0 && OGRSpatialReference().importFromEPSG(4326) != OGRERR_NONE) {
            throw Error(
                "its coordinate system cannot be looked up, as PROJ has no proj.db; set PROJ_DATA to its folder");
        }
        GroundFrame frame = crs.IsGeographic() != 0 ? geographic_frame(grid, crs) : projected_frame(grid, crs);
        if (crs.IsVertical() != 0) {
            frame.height_unit = crs.GetTargetLinearUnits("VERT_CS", static_cast<const char**>(nullptr));
        }
        return frame;
    }
    if (!looks_like_degrees(grid, relief)) {
        GroundFrame frame = grid.scaled(DVec2(1));
        frame.note = "it names no coordinate system; its cells are taken as metres (if not, give --cell-size M)";
        return frame;
    }
    crs.importFromWkt(wgs84_wkt().c_str());
    GroundFrame frame = geographic_frame(grid, crs);
    frame.note = fmt::format(
        "it names no coordinate system; its cells are taken as degrees, at latitude {:.4g} (if not, give --cell-size "
        "M)",
        grid.centre().y);
    return frame;
}

std::string wgs84_wkt() {
    return SRS_WKT_WGS84_LAT_LONG;
}

EsriProjection parse_esri_projection(const std::string& text) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", 0));
    EsriProjection projection;
    OGRSpatialReference crs;
    if (crs.importFromWkt(text.c_str()) == OGRERR_NONE || crs.importFromESRI(lines.List()) == OGRERR_NONE) {
        projection.crs_wkt = wkt_of(crs);
    }
    for (const char* const line : lines) {
        const CPLStringList words(CSLTokenizeString(line));
        if (words.size() == 2 && lower_case(words[0]) == "zunits" && lower_case(words[1]) != "no") {
            projection.height_unit = words[1];
        }
    }
    return projection;
}

}  // namespace farshore
