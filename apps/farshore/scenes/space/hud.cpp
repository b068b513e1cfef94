#include "scenes/space/hud.hpp"

#include <algorithm>
#include <cmath>

#include "farshore/ui/ui.hpp"

namespace farshore::space {
namespace {

constexpr std::array<Vec2, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The size on the screen of something at a distance.
float apparent(float metres, double distance, const View& view, Vec2 screen) {
    return metres * screen.y / (2 * std::tan(view.field_of_view / 2) * std::max(static_cast<float>(distance), 1.0F));
}

/// The canopy ends below the score and above the dashboard.
ScreenMark mark_on_canopy(const View& view, const DVec3& point, Vec2 screen) {
    const ScreenMark mark = mark_on_screen(view, point, screen, 28);
    const Vec2 out = mark.position - screen / 2.0F;
    const float room = out.y > 0 ? 0.27F * screen.y : 0.39F * screen.y;
    return std::abs(out.y) <= room ? mark
                                   : ScreenMark{screen / 2.0F + out * (room / std::abs(out.y)), false, mark.direction};
}

void paint_arrow(const Canvas& canvas, const ScreenMark& mark, Ink ink, float size) {
    const Vec2 ahead = mark.direction * size;
    const Vec2 aside(-ahead.y, ahead.x);
    for (const float side : {-0.75F, 0.75F}) {
        canvas.polygon(
            {mark.position + ahead, mark.position - 0.7F * ahead + side * aside, mark.position - 0.2F * ahead}, ink);
    }
}

}  // namespace

Hud::Hud(Entity entity, const Battle& battle, const Stage& stage)
    : Script(entity),
      battle_(battle),
      stage_(stage),
      on_incident_(battle.on_incident.connect([this](const Incident& incident) { react(incident); })),
      on_paint_(app().ui().on_paint.connect([this](const Canvas& canvas) { paint(canvas); })) {}

void Hud::react(const Incident& incident) {
    using Kind = Incident::Kind;
    if (incident.kind == Kind::fighter_struck) {
        hit_ = 1;
    } else if (incident.kind == Kind::kill) {
        kill_ = 1;
        prize_ = battle_.tally.score - score_;
    } else if (incident.kind == Kind::wave) {
        wave_ = 1;
    } else if (incident.kind == Kind::player_struck) {
        hurt_ = 1;
        *std::ranges::min_element(blows_, {}, &Blow::fresh) = {incident.outward, 1};
    }
    score_ = battle_.tally.score;
}

void Hud::late_update(float dt) {
    const auto run_down = [&](float& share, float seconds) {
        share = std::max(share - (battle_.phase == Phase::paused ? 0 : dt / seconds), 0.0F);
    };
    run_down(hit_, 0.2F);
    run_down(kill_, 1.2F);
    run_down(wave_, 2.5F);
    run_down(hurt_, 0.5F);
    for (Blow& blow : blows_) {
        run_down(blow.fresh, 1.2F);
    }
}

std::optional<ScreenMark> Hud::pipper() const {
    const auto lead = battle_.lead();
    if (!lead) {
        return std::nullopt;
    }
    const DVec3 shown =
        stage_.shown_fighter(*battle_.locked).position + (lead->point - battle_.target()->pose.position);
    return mark_on_screen(app().view(), shown, app().screen_size());
}

void Hud::paint(const Canvas& canvas) const {
    if (app().ui().modal) {
        return;
    }
    const View view = app().view();
    if (battle_.phase != Phase::lost) {
        paint_instruments(canvas, battle_, view);
    }
    if (battle_.phase == Phase::flying) {
        paint_blows(canvas, view);
        for (std::size_t slot = 0; slot < max_fighters; ++slot) {
            if (battle_.fighters[slot]) {
                paint_fighter(canvas, view, slot);
            }
        }
        paint_sights(canvas);
        paint_news(canvas);
    }
    paint_screens(canvas, battle_, app().input().last_device());
}

void Hud::paint_fighter(const Canvas& canvas, const View& view, std::size_t slot) const {
    const bool locked = battle_.locked == slot;
    const DVec3 position = stage_.shown_fighter(slot).position;
    const double range = glm::distance(position, view.pose.position);
    const ScreenMark mark = mark_on_canopy(view, position, canvas.size());
    const Ink ink = locked ? warm_ink : faded(hostile_ink, 0.85F);
    const TextStyle caption{.size = locked ? 13.0F : 11.0F, .ink = ink, .anchor = Vec2(0.5F)};
    if (!mark.in_view) {
        paint_arrow(canvas, mark, ink, locked ? 15 : 9);
        if (locked) {
            canvas.print(mark.position - mark.direction * Vec2(42, 28), caption, "{:.0f} m", range);
            // And again by the reticle, where the eye is.
            paint_arrow(canvas, {canvas.size() / 2.0F + mark.direction * 62.0F, false, mark.direction},
                        faded(ink, 0.8F), 7);
        }
        return;
    }
    const float half = std::clamp(apparent(8.5F, range, view, canvas.size()), locked ? 16.0F : 11.0F, 110.0F);
    const float arm = std::min(0.45F * half, 14.0F);
    for (const Vec2 way : diagonals) {
        const Vec2 corner = mark.position + way * half;
        canvas.lines({corner - Vec2(way.x * arm, 0), corner, corner - Vec2(0, way.y * arm)}, ink, locked ? 2 : 1.2F);
    }
    canvas.print(mark.position + Vec2(0, half + 11), caption, "{:.0f} m", range);
    if (locked) {
        const Armour& armour = battle_.target()->armour;
        const Vec2 top = mark.position - Vec2(0, half + 6);
        canvas.gauge(top - Vec2(24, 9), top + Vec2(24, -5), armour.shield / armour.full, own_ink);
        canvas.gauge(top - Vec2(24, 3), top + Vec2(24, 0), armour.hull / armour.full, hostile_ink);
    }
}

void Hud::paint_sights(const Canvas& canvas) const {
    const Vec2 middle = canvas.size() / 2.0F;
    const View view = app().view();
    Ink ink = own_ink;
    if (const auto mark = pipper(); mark && mark->in_view) {
        const float seconds = battle_.lead()->seconds;
        const bool in_reach = seconds < battle_.bolts.settings().lifetime;
        const float tolerance = apparent(fighter_radius, seconds * battle_.bolts.settings().speed, view, canvas.size());
        const bool lined_up = in_reach && glm::distance(mark->position, middle) < tolerance;
        ink = lined_up ? Ink(0.45F, 1, 0.5F, 1) : ink;
        const Ink lead_ink = lined_up ? ink : faded(warm_ink, in_reach ? 1 : 0.4F);
        const Vec2 at = mark->position;
        canvas.polygon({at + Vec2(0, -8), at + Vec2(8, 0), at + Vec2(0, 8), at + Vec2(-8, 0)}, lead_ink, 1.8F);
        if (const auto target = view.world_to_screen(stage_.shown_fighter(*battle_.locked).position, canvas.size());
            target && glm::distance(*target, at) > 12) {
            canvas.line(at + 10.0F * glm::normalize(*target - at), glm::mix(at, *target, 0.8F), faded(lead_ink, 0.35F));
        }
    }

    canvas.circle(middle, 1.6F, ink);
    for (int quarter = 0; quarter < 4; ++quarter) {
        const float angle = quarter * pi / 2;
        canvas.arc(middle, 21, {angle + 0.35F, angle + pi / 2 - 0.35F}, faded(ink, 0.85F), 1.5F);
        canvas.line(middle + clockwise_from_up(angle) * 15.0F, middle + clockwise_from_up(angle) * 28.0F, ink, 1.5F);
    }
    if (const Vec2 stick = battle_.player.stick(); glm::length(stick) > 0.03F) {
        canvas.circle(middle + stick * 70.0F, 3, faded(own_ink, std::min(3 * glm::length(stick), 0.6F)), 1);
    }
    const float kill = std::max(2 * kill_ - 1, 0.0F);
    for (const Vec2 way : diagonals) {
        canvas.line(middle + way * 8.0F, middle + way * 14.0F, faded(plain_ink, hit_), 2);
        canvas.line(middle + way * (30 - 10 * kill), middle + way * (40 - 10 * kill), faded(hostile_ink, kill), 2.5F);
    }
}

void Hud::paint_blows(const Canvas& canvas, const View& view) const {
    const Vec2 size = canvas.size();
    if (hurt_ > 0) {
        const Ink glow =
            faded(battle_.armour.shield > 0 ? Ink(0.2F, 0.55F, 1, 1) : Ink(1, 0.1F, 0.05F, 1), 0.32F * hurt_ * hurt_);
        const float depth = 0.14F * size.y;
        canvas.fade({0, 0}, {depth, size.y}, glow, {1, 0});
        canvas.fade({size.x - depth, 0}, size, glow, {-1, 0});
        canvas.fade({0, 0}, {size.x, 0.6F * depth}, glow, {0, 1});
    }
    for (const auto& [from, fresh] : blows_) {
        const Vec2 way = mark_on_screen(view, view.pose.position + DVec3(from), size).direction;
        const float angle = std::atan2(way.x, -way.y);
        canvas.arc(size / 2.0F, 105, {angle - 0.28F, angle + 0.28F}, faded(hostile_ink, 0.8F * fresh), 4);
    }
}

void Hud::paint_news(const Canvas& canvas) const {
    const Vec2 size = canvas.size();
    const Tally& tally = battle_.tally;
    const std::array<std::pair<std::string_view, int>, 4> figures{
        {{"WAVE", tally.wave}, {"HOSTILES", battle_.hostiles()}, {"KILLS", tally.kills}, {"SCORE", tally.score}}};
    Vec2 pen(size.x / 2 - 138, 16);
    canvas.box(pen - Vec2(44, 8), pen + Vec2(320, 42), backing_ink, 6);
    for (const auto& [label, figure] : figures) {
        canvas.text(pen, {.size = 11, .ink = faded(own_ink, 0.9F), .anchor = {0.5F, 0}, .spacing = 2}, label);
        canvas.print(pen + Vec2(0, 14), {.size = 22, .ink = plain_ink, .anchor = {0.5F, 0}}, "{}", figure);
        pen.x += 92;
    }

    const Vec2 banner(size.x / 2, 0.24F * size.y);
    const auto headline = [](Ink ink) { return TextStyle{.size = 32, .ink = ink, .anchor = Vec2(0.5F), .spacing = 8}; };
    const auto byline = [](Ink ink) { return TextStyle{.size = 14, .ink = ink, .anchor = Vec2(0.5F), .spacing = 3}; };
    if (battle_.hostiles() == 0) {
        canvas.text(banner, headline(own_ink), "WAVE CLEARED");
        canvas.print(banner + Vec2(0, 30), byline(plain_ink), "NEXT IN {:.0f}", std::ceil(battle_.seconds_to_wave));
    } else if (const float shown = std::min(3 * wave_, 1.0F); shown > 0) {
        canvas.print(banner, headline(faded(plain_ink, shown)), "WAVE {}", tally.wave);
        canvas.print(banner + Vec2(0, 30), byline(faded(hostile_ink, shown)), "{} HOSTILES INBOUND",
                     battle_.hostiles());
    } else if (battle_.armour.shield <= 0) {
        const float pulse = 0.7F + 0.3F * std::sin(9 * battle_.seconds_in_phase);
        canvas.text(banner, byline(faded(hostile_ink, pulse)), "SHIELD DOWN");
    }
    canvas.print(size / 2.0F + Vec2(44, -30 + 14 * kill_),
                 {.size = 16, .ink = faded(warm_ink, std::min(2 * kill_, 1.0F))}, "+{}", prize_);
}

}  // namespace farshore::space
