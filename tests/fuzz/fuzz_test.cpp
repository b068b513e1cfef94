#include <gtest/gtest.h>

#include "support/error_message.hpp"
#include "targets.hpp"

namespace farshore {
namespace {

TEST(Seeds, AreAccepted) {
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const std::string& seed : target.seeds()) {
            EXPECT_NO_THROW(target.feed(seed)) << target.name << ": " << seed;
        }
    }
}

/// Feeds a parser the first of its seeds that has `from`, with `to` in its place.
void feed_changed(std::string_view parser, std::string_view from, std::string_view to) {
    const FuzzTarget& target = fuzz_target(parser);
    for (std::string seed : target.seeds()) {
        if (const std::size_t at = seed.find(from); at != std::string::npos) {
            target.feed(seed.replace(at, from.size(), to));
            return;
        }
    }
    FAIL() << "no seed has " << from;
}

TEST(Findings, AreRefusedByCause) {
    using namespace std::string_view_literals;
    struct Finding {
        std::string_view parser;
        std::string_view from;
        std::string_view to;
        std::string_view cause;
    };
    for (const Finding& finding : std::initializer_list<Finding>{
             {"terrain", "\3\0\0\0\3\0\0\0"sv, "\0\x40\0\0\0\x40\0\0"sv, "cannot hold 16384 x 16384"},
             {"world", "[0, -0.1, 0]", "[0, 1e6, 0]", "bodies[0].centre_of_mass[1]"},
             {"world", "[700, 900, 400]", "[700, 1e30, 400]", "bodies[0].inertia[1]"},
             {"world", R"("drag": [1,)", R"("drag": [1e9,)", "bodies[0].drag[0]"},
             {"world", R"("r", "position": [0,)", R"("r", "position": [-1e9,)", "bodies[0].rudders[0].position[0]"},
             {"replay", "set\t0", "set\t3e38", "value 1 of the action 'set'"},
             {"replay", "set\t0", "set\t-1", "value 1 of the action 'set'"},
             {"replay", "set\t0", "set\t3", "body is 3"},
             {"replay", "set\t0\t0", "set\t0\t9", "actuator is 9"},
             {"replay", "steps\t3", "steps\t-1", "input.replay: its number of steps"},
             {"control", "\n{}", "\n \n", "the line is empty"},
         }) {
        EXPECT_TRUE(fails_with([&] { feed_changed(finding.parser, finding.from, finding.to); }, {finding.cause}))
            << finding.to;
    }
}

}  // namespace
}  // namespace farshore
