// NDBC's spectral wave density files, and plain tables of two columns.
#include "farshore/marine/spectrum_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "farshore/core/error.hpp"
#include "farshore/core/text_file.hpp"
#include "farshore/core/text_table.hpp"
#include "farshore/marine/sea_settings.hpp"

namespace farshore {
namespace {

bool has_number(const TextCell& cell) {
    return cell.number.has_value();
}

bool in_brackets(const TextCell& cell) {
    return cell.text.starts_with('(');
}

bool mentions(const TextRow& row, std::string_view word) {
    return std::ranges::any_of(
        row.cells, [&](const TextCell& cell) { return lower_case(cell.text).find(word) != std::string::npos; });
}

/// Over the years it has begun "YY MM DD hh", "YYYY MM DD hh", "YYYY MM DD hh mm" and "#YY MM DD hh mm".
bool is_ndbc_header(const TextRow& row) {
    return row.cells.size() > 4 && lower_case(row.cells[0].text).ends_with("yy") &&
           lower_case(row.cells[1].text) == "mm";
}

/// The one heading that begins with any of `starts`.
std::optional<std::size_t> only_column(const TextRow& row, std::initializer_list<std::string_view> starts) {
    const auto matches = [&](const TextCell& cell) {
        return std::ranges::any_of(starts, [&](auto start) { return lower_case(cell.text).starts_with(start); });
    };
    return std::ranges::count_if(row.cells, matches) == 1
               ? std::optional<std::size_t>(std::ranges::find_if(row.cells, matches) - row.cells.begin())
               : std::nullopt;
}

struct Columns {
    std::size_t frequency = 0;
    std::size_t density = 1;
    std::size_t count = 2;
};

class SpectrumReader {
public:
    explicit SpectrumReader(const TextTable& table) : table_(table) {}

    MeasuredSpectrum read(int number) {
        if (number < 1) {
            throw Error("{}: row {} was asked for; rows count from 1", table_.name, number);
        }
        const bool from_ndbc = std::ranges::any_of(table_.rows, [](const TextRow& row) {
            return is_ndbc_header(row) || (is_record(row) && std::ranges::any_of(row.cells, in_brackets));
        });
        from_ndbc ? read_record(number) : read_columns(number);
        if (std::ranges::is_sorted(spectrum_.frequencies, std::greater())) {
            std::ranges::reverse(spectrum_.frequencies);
            std::ranges::reverse(spectrum_.densities);
        }
        try {
            const SeaSpectrum checked({.measured = spectrum_});
        } catch (const Error& error) {
            throw Error("{}: {}", table_.name, error.what());
        }
        return spectrum_;
    }

private:
    /// A row whose year is damaged still counts, so that the rows after it keep their numbers.
    static bool is_record(const TextRow& row) {
        return !row.comment && row.cells.size() > 1 && row.cells[1].number &&
               (row.cells[0].number || row.cells.size() > 6) && row.cells.size() > 3 && row.cells[2].number &&
               row.cells[3].number;
    }

    void read_record(int number) {
        const TextRow* header = nullptr;
        const TextRow* previous = nullptr;
        int records = 0;
        for (const TextRow& row : table_.rows) {
            if (is_ndbc_header(row)) {
                check_kind(row);
                header = &row;
            } else if (is_record(row) && ++records == number) {
                std::ranges::any_of(row.cells, in_brackets) ? read_real_time(row, previous)
                                                            : read_historical(row, header);
                return;
            } else if (is_record(row)) {
                previous = &row;
            }
        }
        throw Error("{}: row {} was asked for, but the file has {} spectra", table_.name, number, records);
    }

    /// NDBC's other files look much the same.
    void check_kind(const TextRow& header) const {
        if (!mentions(header, "spec_") && std::ranges::none_of(header.cells, has_number)) {
            throw Error(
                "{}, line {}: this NDBC file holds no spectral densities; give the station's .data_spec file, or a "
                "historical swden file",
                table_.name, header.line);
        }
    }

    /// The date, perhaps a separation frequency, then "density (frequency)" for each bin.
    void read_real_time(const TextRow& row, const TextRow* previous) {
        const std::size_t first = std::ranges::find_if(row.cells, in_brackets) - row.cells.begin() - 1;
        const bool cut_short =
            previous != nullptr && &row == &table_.rows.back() && row.cells.size() < previous->cells.size();
        if (first < 4 || (row.cells.size() - first) % 2 != 0 || cut_short) {
            throw Error(
                "{}, line {}: the row is cut short; it must be a date, then a density and a (frequency) for each bin",
                table_.name, row.line);
        }
        read_date(row, first);
        for (std::size_t column = first; column < row.cells.size(); column += 2) {
            const std::string_view text = row.cells[column + 1].text;
            const bool closed = text.starts_with('(') && text.ends_with(')');
            const auto frequency = closed ? to_number(text.substr(1, text.size() - 2),
                                                      text.find(',') == std::string_view::npos ? '.' : ',')
                                          : std::nullopt;
            if (!frequency) {
                throw Error("{}, line {}: a frequency is '{:.40}'; it must be a number in brackets", table_.name,
                            row.line, text);
            }
            add_bin(*frequency, row, column);
        }
    }

    /// The date, then a density under each frequency of the header.
    void read_historical(const TextRow& row, const TextRow* header) {
        if (!header || row.cells.size() != header->cells.size()) {
            throw Error(
                "{}, line {}: the row has {} values; it must have a date, then a density for each frequency in the "
                "header",
                table_.name, row.line, row.cells.size());
        }
        const std::size_t first = std::ranges::find_if(header->cells, has_number) - header->cells.begin();
        read_date(row, first);
        for (std::size_t column = first; column < row.cells.size(); ++column) {
            add_bin(table_.number(*header, column, "a frequency"), row, column);
        }
        if (std::ranges::all_of(spectrum_.densities, [](double density) { return density == 99; })) {
            throw Error("{}, line {}: every density is missing (99); choose another row", table_.name, row.line);
        }
    }

    void read_date(const TextRow& row, std::size_t columns) {
        std::array<double, 5> parts{};
        for (std::size_t part = 0; part < std::min(columns, parts.size()); ++part) {
            parts[part] = table_.number(row, part, "a part of the date");
        }
        // Files with two-digit years ended in 1998. A fifth value that is not whole is a separation frequency.
        spectrum_.date =
            fmt::format("{:04.0f}-{:02.0f}-{:02.0f} {:02.0f}:{:02.0f}", parts[0] + (parts[0] < 100 ? 1900 : 0),
                        parts[1], parts[2], parts[3], parts[4] == std::floor(parts[4]) ? parts[4] : 0);
    }

    void read_columns(int number) {
        if (number != 1) {
            throw Error("{}: row {} was asked for, but a table of two columns is one spectrum", table_.name, number);
        }
        Columns columns;
        for (const TextRow& row : table_.rows) {
            // Not a title, though it begins with no number. A title may end with a year or a station's number.
            const bool damaged =
                !row.comment && row.cells.size() >= 2 && row.cells.size() <= columns.count &&
                std::ranges::any_of(row.cells,
                                    [](const TextCell& cell) { return cell.number.value_or(1000) < 1000; }) &&
                (!spectrum_.densities.empty() || (&row != &table_.rows.back() && (&row + 1)->is_data()));
            if (!row.is_data() && !damaged) {
                check_units(row);
                columns = spectrum_.densities.empty() ? columns_under(row).value_or(columns) : columns;
            } else if (row.cells.size() > columns.count) {
                throw Error(
                    "{}, line {}: the row has {} values; a spectrum is two columns, Hz and m²/Hz, or has them headed "
                    "frequency and density, or is an NDBC file with its header",
                    table_.name, row.line, row.cells.size());
            } else {
                add_bin(table_.number(row, columns.frequency, "the frequency"), row, columns.density);
            }
        }
    }

    std::optional<Columns> columns_under(const TextRow& header) const {
        const std::size_t count = header.cells.size();
        const auto frequency = only_column(header, {"freq"});
        if (count == 2) {
            return frequency == 1 ? Columns{1, 0} : Columns{};
        }
        // Where spaces part the cells, a heading may be several of them, and then no row is as long.
        const auto density = only_column(header, {"dens", "spec", "energy", "psd", "s(f)"});
        const bool fits = &header != &table_.rows.back() && (&header + 1)->cells.size() == count;
        return frequency && density && fits ? std::optional(Columns{*frequency, *density, count}) : std::nullopt;
    }

    void check_units(const TextRow& row) const {
        const std::string first = lower_case(row.cells[0].text);
        const bool other = first.starts_with("period") || first.starts_with("omega") || mentions(row, "rad/s");
        if (other && std::ranges::none_of(row.cells, has_number)) {
            throw Error("{}, line {}: the columns are by period or angular frequency; they must be Hz and m²/Hz",
                        table_.name, row.line);
        }
    }

    void add_bin(double frequency, const TextRow& row, std::size_t column) {
        const TextCell none;
        const TextCell& cell = column < row.cells.size() ? row.cells[column] : none;
        if (lower_case(cell.text) == "mm" || cell.number == 999 || cell.number == 9999) {
            throw Error(
                "{}, line {}: the density at {:g} Hz is missing ({}), so the sea is unknown; choose another row",
                table_.name, row.line, frequency, cell.text);
        }
        const double density = table_.number(row, column, "the density");
        if (density < 0 || frequency < 0) {
            throw Error("{}, line {}: the density at {:g} Hz is {:g}; neither may be negative", table_.name, row.line,
                        frequency, density);
        }
        spectrum_.frequencies.push_back(frequency);
        spectrum_.densities.push_back(density);
    }

    const TextTable& table_;
    MeasuredSpectrum spectrum_;
};

}  // namespace

MeasuredSpectrum read_spectrum(const std::filesystem::path& path, int row) {
    return SpectrumReader(read_text_table(path)).read(row);
}

MeasuredSpectrum parse_spectrum(std::string_view bytes, std::string_view name, int row) {
    return SpectrumReader(parse_text_table(bytes, name)).read(row);
}

}  // namespace farshore
