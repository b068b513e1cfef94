#pragma once

#include "farshore/ui/canvas.hpp"
#include "scenes/space/stage.hpp"

namespace farshore::space {

inline constexpr Ink backing_ink{0.02F, 0.035F, 0.055F, 0.66F};
inline constexpr Ink own_ink{0.48F, 0.9F, 1, 1};
inline constexpr Ink hostile_ink{1, 0.33F, 0.26F, 1};
inline constexpr Ink warm_ink{1, 0.76F, 0.32F, 1};
inline constexpr Ink plain_ink{0.93F, 0.97F, 1, 1};

/// The title, the pause and the end of a game, whichever the battle is at.
void paint_screens(const Canvas& canvas, const Battle& battle, InputDevice device);

/// Sights, target marks, instruments, and news of hits given and taken.
class Hud : public Script {
public:
    Hud(Entity entity, const Battle& battle, const Stage& stage);

    /// Where the lead pipper is in this frame, in points.
    std::optional<ScreenMark> pipper() const;

private:
    struct Blow {
        Vec3 from{0};
        float fresh = 0;
    };

    void late_update(float dt) override;
    void react(const Incident& incident);
    void paint(const Canvas& canvas) const;
    void paint_fighter(const Canvas& canvas, const View& view, std::size_t slot) const;
    void paint_sights(const Canvas& canvas) const;
    void paint_blows(const Canvas& canvas, const View& view) const;
    void paint_news(const Canvas& canvas) const;

    const Battle& battle_;
    const Stage& stage_;
    /// Each of these runs down from 1.
    float hit_ = 0;
    float kill_ = 0;
    float wave_ = 0;
    float hurt_ = 0;
    std::array<Blow, 6> blows_{};
    int score_ = 0;
    int prize_ = 0;
    Connection on_incident_;
    Connection on_paint_;
};

/// The radar and the gauges, on the dashboard's screens.
void paint_instruments(const Canvas& canvas, const Battle& battle, const View& view);

}  // namespace farshore::space
