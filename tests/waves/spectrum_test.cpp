#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "farshore/core/text_table.hpp"
#include "support/error_message.hpp"
#include "support/reference_data.hpp"
#include "support/temporary_folder.hpp"
#include "waves/exact_sea.hpp"

namespace farshore {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Σ a² fⁿ / 2 over every mode, in hertz.
double moment(const SpectralWaves& waves, int n) {
    const SpectralModes modes = waves.modes_at(0);
    double sum = 0;
    for (int patch = 0; patch < patch_count; ++patch) {
        for (std::size_t i = 0; i < (*modes.patches)[patch].size(); ++i) {
            sum += std::pow((*modes.amplitudes)[patch][i], 2) / 2 * std::pow((*modes.patches)[patch].frequency[i], n);
        }
    }
    return sum;
}

TEST(Spectrum, JonswapHasThePublishedPeriods) {
    const SpectralWaves waves({.sea = {.significant_height = 4, .peak_period = 10}});
    EXPECT_NEAR(4 * std::sqrt(moment(waves, 0)), 4, 0.004);
    EXPECT_NEAR(moment(waves, 0) / moment(waves, 1), 8.343, 0.003 * 8.343);
    EXPECT_NEAR(std::sqrt(moment(waves, 0) / moment(waves, 2)), 7.776, 0.003 * 7.776);
}

TEST(Spectrum, TheDefaultWindFollowsTheFetchLaws) {
    const SeaState sea = jonswap_parameters(12.5, 100'000);
    EXPECT_NEAR(sea.peak_frequency, 22 * std::cbrt(9.81 * 9.81 / (12.5 * 100'000)), 1e-12);
    EXPECT_NEAR(sea.alpha, 0.076 * std::pow(12.5 * 12.5 / (100'000 * 9.81), 0.22), 1e-12);
    const SpectralWaves waves;
    EXPECT_NEAR(waves.significant_height(), 2.61, 0.01);
    EXPECT_NEAR(waves.spectrum().peak_period(), 6.71, 0.01);
}

TEST(Spectrum, NoFetchRaisesMoreThanAFullyDevelopedSea) {
    for (const double wind : {0.0, 0.3, 1.0, 3.0, 8.0, 20.0}) {
        // Pierson and Moskowitz's figures are for the wind at 19.5 m.
        const double high_wind = 1.026 * wind;
        double before = 0;
        for (const double fetch : {1e2, 1e3, 1e4, 1e5, 1e6, 1e9}) {
            const SeaSpectrum sea({.wind_speed = wind, .fetch = fetch});
            EXPECT_LE(sea.significant_height(), 0.21 * high_wind * high_wind / 9.81) << wind << " " << fetch;
            EXPECT_LE(sea.peak_period(), 1.001 * two_pi * high_wind / (0.877 * 9.81));
            EXPECT_GE(sea.significant_height(), before * 0.999);
            before = sea.significant_height();
        }
        EXPECT_GE(before, 0.2 * high_wind * high_wind / 9.81);
    }
    EXPECT_LT(SpectralWaves({.sea = {.wind_speed = 1}}).significant_height(), 0.025);
    EXPECT_EQ(SpectralWaves({.sea = {.wind_speed = 0}}).at(3).height_at({1, 2}), 0);
}

TEST(Spectrum, EveryFormOfItHoldsTheSameVariance) {
    for (const double depth : {deep_water, 9.0}) {
        const SeaState sea{.alpha = 0.01, .peak_frequency = 0.9, .spread = depth < 10 ? 150.0 : 10.0, .depth = depth};
        double by_frequency = 0;
        double by_wavenumber = 0;
        for (int ring = 0; ring < 600; ++ring) {
            const double ratio = std::exp(ring * 0.02);
            by_frequency += jonswap(0.1 * ratio, sea) * 0.1 * ratio * 0.02;
            const double k = 0.005 * ratio;
            for (int sector = 0; sector < 120; ++sector) {
                by_wavenumber +=
                    wavenumber_spectrum(k * direction_from(sector * two_pi / 120), sea) * k * k * 0.02 * two_pi / 120;
            }
        }
        EXPECT_NEAR(by_wavenumber / by_frequency, 1, 0.002) << depth;
        EXPECT_GT(wavenumber_spectrum({0.08, 0}, sea), 100 * wavenumber_spectrum({0, 0.08}, sea));
    }
    // With no enhancement it is Pierson and Moskowitz's, whose variance is α g² / 5 ωp⁴.
    const SeaSpectrum plain({.significant_height = 4, .peak_period = two_pi, .gamma = 1});
    EXPECT_NEAR(plain.state().alpha * 9.81 * 9.81 / 5, 1, 1e-4);
}

TEST(Spectrum, DepthFollowsThompsonAndVincentsApproximation) {
    for (const double reduced : {0.3, 0.6, 1.0, 1.5, 2.5}) {
        const double frequency = reduced * std::sqrt(9.81 / 10);
        const SeaState deep{.peak_frequency = frequency};
        const double share = jonswap(frequency, {.peak_frequency = frequency, .depth = 10}) / jonswap(frequency, deep);
        EXPECT_NEAR(share, reduced <= 1 ? reduced * reduced / 2 : 1 - std::pow(std::max(0.0, 2 - reduced), 2) / 2,
                    0.04);
    }
    EXPECT_LT(SeaSpectrum({}, 6).significant_height(), 0.8 * SeaSpectrum({}).significant_height());
}

TEST(Spectrum, DispersionInvertsAtEveryDepth) {
    Random random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        const double k = std::pow(10, random.uniform(-4, 3));
        const double depth = std::pow(10, random.uniform(-2, 4));
        EXPECT_NEAR(wavenumber(wave_frequency(k, depth), depth) / k, 1, 1e-12);
        const double slope = (wave_frequency(k * 1.0001, depth) - wave_frequency(k * 0.9999, depth)) / (0.0002 * k);
        EXPECT_NEAR(group_velocity(k, depth) / slope, 1, 1e-6);
    }
    EXPECT_NEAR(wavelength(10), 156.13, 0.01);
}

TEST(Spectrum, RefusesNonsenseByName) {
    const auto refuses = [](const SpectralWavesSettings& settings, std::initializer_list<std::string_view> phrases) {
        return fails_with([&] { const SpectralWaves waves(settings); }, phrases);
    };
    EXPECT_TRUE(refuses({.sea = {.significant_height = -1, .peak_period = 8}}, {"significant height", "-1"}));
    EXPECT_TRUE(refuses({.sea = {.significant_height = 1, .peak_period = not_a_number}}, {"peak period", "nan"}));
    EXPECT_TRUE(refuses({.sea = {.significant_height = 1, .peak_period = 500}}, {"peak period", "40"}));
    EXPECT_TRUE(refuses({.sea = {.significant_height = 1}}, {"both", "only the height"}));
    EXPECT_TRUE(refuses({.sea = {.peak_period = 5}}, {"both", "only the period"}));
    EXPECT_TRUE(refuses({.sea = {.significant_height = 10, .peak_period = 3}}, {"too steep", "at most 1.41 m"}));
    EXPECT_TRUE(refuses({.sea = {.significant_height = 4, .peak_period = 12}, .depth = 3}, {"depth", "at most"}));
    EXPECT_TRUE(refuses({.sea = {.wind_speed = -2}}, {"wind", "-2"}));
    EXPECT_TRUE(refuses({.sea = {.fetch = 0}}, {"fetch"}));
    EXPECT_TRUE(refuses({.sea = {.from = not_a_number}}, {"bearing"}));
    EXPECT_TRUE(refuses({.sea = {.gamma = 0.5}}, {"gamma"}));
    EXPECT_TRUE(refuses({.sea = {.spread = -1}}, {"spread"}));
    EXPECT_TRUE(refuses({.sea = {.swell = {.height = 5, .shortest = 20}}}, {"swell's height"}));
    EXPECT_TRUE(refuses({.depth = 0}, {"depth"}));
    EXPECT_TRUE(refuses({.depth = not_a_number}, {"depth"}));
    EXPECT_TRUE(refuses({.resolution = 100}, {"resolution", "100"}));
    EXPECT_TRUE(refuses({.loop_period = 5}, {"loop period"}));
    EXPECT_TRUE(
        refuses({.sea = {.significant_height = 0.001, .peak_period = 0.2}, .resolution = 64, .longest_peak_period = 30},
                {"too short"}));
}

constexpr std::string_view real_time =
    "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) spec_3 (freq_3) ... >\n"
    "2020 06 08 03 50 9.999 0.000 (0.080) 4.000 (0.100) 2.000 (0.120) 0.250 (0.140)\n"
    "2020 06 08 02 50 0.161 999.00 (0.080) 999.00 (0.100) 999.00 (0.120) 999.00 (0.140)\n"
    "2020 06 08 01 50 0.161 0.000 (0.080) MM (0.100) 1.000 (0.120) 1.000 (0.140)\n"
    "2020 06 08 00 50 0.161 0.000 (0.080) 1.000 (0.100)";

TEST(SpectrumFile, EveryLayoutGivesTheSameSea) {
    const std::map<std::string_view, std::string_view> dates{
        {real_time, "2020-06-08 03:50"},
        {"YYYY MM DD hh < spec_1 (freq_1) ... >\n2003 01 02 03 0 (.08) 4 (.10) 2 (.12) .25 (.14)\n",
         "2003-01-02 03:00"},
        {"2020 06 08 03 50 MM 0 (0.08) 4 (0.1) 2 (0.12) 0.25 (0.14)\r\n", "2020-06-08 03:50"},
        {"YY MM DD hh   .080   .100   .120   .140\n96 01 01 00    .00   4.00   2.00    .25\n", "1996-01-01 00:00"},
        {"YYYY MM DD hh .080 .100 .120 .140\n2000 01 01 07 .00 4.00 2.00 .25\n", "2000-01-01 07:00"},
        {"YYYY MM DD hh mm .0800 .1000 .1200 .1400\n2005 01 01 07 30 0.00 4.00 2.00 0.25\n", "2005-01-01 07:30"},
        {"#YY  MM DD hh mm .0800 .1000 .1200 .1400\n#yr  mo dy hr mn\n2018 01 01 00 40 0 4 2 0.25\n",
         "2018-01-01 00:40"},
        {"0.08 0\n0.1 4\n0.12 2\n0.14 0.25", ""},
        {"\xEF\xBB\xBFMy buoy\r\n\r\nHz;m2/Hz\r\n0,08;0\r\n0,1;4\r\n0,12;2\r\n0,14;0,25\r\n", ""},
        {"Run 7\nStation 41010\ndensity,frequency\n0,0.08\n4,0.1\n2,0.12\n0.25,0.14\n", ""},
        {"Bin,Frequency (Hz),Spectral density,Note\n1,0.08,0,calm\n2,0.1,4,\n3,0.12,2,\n4,0.14,0.25,\n", ""},
        {"frequency,density\n0.14,0.25\n0.12,2\n0.1,4\n0.08,0\n", ""}};
    for (const auto& [text, date] : dates) {
        const MeasuredSpectrum measured = parse_spectrum(text, "buoy");
        EXPECT_EQ(measured.date, date);
        EXPECT_EQ(measured.frequencies, (std::vector{0.08, 0.1, 0.12, 0.14})) << text;
        EXPECT_EQ(measured.densities, (std::vector{0.0, 4.0, 2.0, 0.25})) << text;
    }
    const SpectralWaves waves({.sea = {.measured = parse_spectrum(real_time, "buoy")}});
    EXPECT_NEAR(waves.significant_height(), 4 * std::sqrt(6.25 * 0.02), 1e-5);
    EXPECT_NEAR(waves.spectrum().peak_period(), 10, 1e-9);
    EXPECT_NEAR(moment(waves, 1) / moment(waves, 0), (0.4 + 0.24 + 0.035) / 6.25, 0.0005);
}

TEST(SpectrumFile, NamesWhatItCannotUse) {
    const auto refuses = [](std::string_view text, int row, std::initializer_list<std::string_view> phrases) {
        return fails_with([&] { parse_spectrum(text, "buoy.txt", row); }, phrases);
    };
    EXPECT_TRUE(refuses(real_time, 2, {"buoy.txt", "line 3", "missing"}));
    EXPECT_TRUE(refuses(real_time, 3, {"line 4", "0.1 Hz", "missing"}));
    EXPECT_TRUE(refuses(real_time, 4, {"line 5", "cut short"}));
    EXPECT_TRUE(refuses(real_time, 5, {"row 5", "4 spectra"}));
    EXPECT_TRUE(refuses(real_time, 0, {"from 1"}));
    EXPECT_TRUE(refuses("YY MM DD hh .08 .10\n96 01 01 00 99.00 99.00\n", 1, {"missing"}));
    EXPECT_TRUE(refuses("YY MM DD hh .08 .10 .12\n96 01 01 00 1 2\n", 1, {"line 2", "each frequency"}));
    EXPECT_TRUE(refuses("#YY MM DD hh mm WVHT SwH\n2020 06 08 03 40 1.1 1.0\n", 1, {".data_spec"}));
    EXPECT_TRUE(
        refuses("#YY MM DD hh mm alpha1_1 (freq_1)\n2020 06 08 03 40 196 (0.1) 200 (0.2)\n", 1, {".data_spec"}));
    EXPECT_TRUE(refuses("freq,density 1,density 2\n0.1,1,2\n0.2,1,2\n", 1, {"line 2", "3 values"}));
    EXPECT_TRUE(refuses("0.1 1\n0.2 -1\n", 1, {"line 2", "negative"}));
    EXPECT_TRUE(refuses("0.1 1\n0.2 nan\n", 1, {"line 2", "nan"}));
    EXPECT_TRUE(refuses("0.1 1\nO.2 1\n0.3 1\n", 1, {"line 2", "O.2"}));
    EXPECT_TRUE(refuses("f,S\nNaN,1\n0.2,1\n0.3,1\n", 1, {"line 2", "NaN"}));
    EXPECT_TRUE(refuses("0.1 1\n0.3 0.1\n0.2 0.1\n", 1, {"buoy.txt", "must rise"}));
    EXPECT_TRUE(refuses("0.1 1 5\n0.2 1 5\n", 1, {"line 1", "two columns"}));
    EXPECT_TRUE(refuses("0.1 1\n0.2 1\n", 2, {"one spectrum"}));
    EXPECT_TRUE(refuses("omega (rad/s),S\n0.5,1\n0.6,1\n", 1, {"Hz"}));
    EXPECT_TRUE(refuses("no numbers here\n", 1, {"buoy.txt", "two or more"}));
    EXPECT_TRUE(fails_with([] { read_spectrum("absent.txt"); }, {"absent.txt"}));
}

TEST(SpectrumReference, BuoySpectraGiveNoaasOwnHeights) {
    const auto folder = reference_data("spectra");
    if (!folder) {
        GTEST_SKIP() << no_reference_data;
    }
    std::map<std::string, double> heights;
    for (const TextRow& row : read_text_table(*folder / "41010.spec").rows) {
        if (row.is_data() && row.cells[5].number) {
            heights[fmt::format("{}-{}-{} {}", row.cells[0].text, row.cells[1].text, row.cells[2].text,
                                row.cells[3].text)] = *row.cells[5].number;
        }
    }
    std::istringstream lines(contents_of(*folder / "41010.data_spec"));
    std::string line;
    std::getline(lines, line);
    Errors errors;
    while (std::getline(lines, line)) {
        const MeasuredSpectrum measured = parse_spectrum(line, "41010");
        if (const auto noaa = heights.find(measured.date.substr(0, 13)); noaa != heights.end()) {
            errors.add(SpectralWaves({.sea = {.measured = measured}, .resolution = 64}).significant_height() -
                       noaa->second);
        }
    }
    EXPECT_GT(errors.count, 100);
    EXPECT_LT(errors.worst, 0.12);
    RecordProperty("worst", std::to_string(errors.worst));
    EXPECT_NEAR(SeaSpectrum({.measured = read_spectrum(*folder / "41010.data_spec")}).significant_height(), 1.12,
                0.005);
}

TEST(SpectrumReference, AgreesWithMhkit) {
    const auto folder = reference_data("reference");
    if (!folder) {
        GTEST_SKIP() << no_reference_data;
    }
    for (const auto& data : nlohmann::json::parse(contents_of(*folder / "mhkit_ValData1_dispersion.json"))) {
        for (std::size_t index = 0; index < data["k"].size(); ++index) {
            EXPECT_NEAR(wavenumber(data["w"][index], data["h"]) / data["k"][index].get<double>(), 1, 1e-6);
        }
    }
    for (const auto& data : nlohmann::json::parse(contents_of(*folder / "mhkit_ValData2_CDiP.json"))) {
        MeasuredSpectrum measured;
        for (const auto& [frequency, density] : data["S"].items()) {
            measured.frequencies.push_back(std::stod(frequency));
            measured.densities.push_back(density);
        }
        const SpectralWaves waves({.sea = {.measured = measured}});
        const auto ratio = [&](double ours, const char* name) { return ours / data["metrics"][name].get<double>(); };
        // MHKiT is given CDIP's own bin widths, which differ from the midpoints' where the spacing changes.
        EXPECT_NEAR(ratio(waves.significant_height(), "Hm0"), 1, 0.005);
        EXPECT_NEAR(ratio(waves.spectrum().peak_period(), "Tp"), 1, 1e-6);
        EXPECT_NEAR(ratio(moment(waves, -1) / moment(waves, 0), "Te"), 1, 0.005);
        EXPECT_NEAR(ratio(moment(waves, 0) / moment(waves, 1), "Tm"), 1, 0.005);
        EXPECT_NEAR(ratio(std::sqrt(moment(waves, 0) / moment(waves, 2)), "T0"), 1, 0.005);
    }
}

}  // namespace
}  // namespace farshore
