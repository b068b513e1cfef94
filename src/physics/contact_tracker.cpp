#include "contact_tracker.hpp"

#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <tuple>

#include "simulated_body.hpp"

namespace farshore {
namespace {

/// In the frame's units. A contact lasts until the gap is this wide, so that a rolling body's does not flicker.
constexpr float parting_gap = 0.01F;

bool is_followed(const JPH::Body& body) {
    return SimulatedBody::of(body).signals != nullptr;
}

/// A swept body's contact is ahead of where it stands, so there its spin is left out.
JPH::Vec3 velocity_at(const JPH::Body& body, JPH::Vec3Arg point) {
    const bool spin_counts = body.GetShape()->GetSubType() != JPH::EShapeSubType::Sphere &&
                             body.GetWorldSpaceBounds().GetSqDistanceTo(point) < parting_gap * parting_gap;
    return spin_counts ? body.GetPointVelocity(point) : body.GetLinearVelocity();
}

struct OnlyTriggers final : JPH::BodyFilter {
    bool ShouldCollideLocked(const JPH::Body& body) const override { return body.IsSensor(); }
};

struct EachHit final : JPH::CastShapeCollector {
    explicit EachHit(FunctionRef<void(JPH::BodyID)> visitor) : visit(visitor) {}
    void AddHit(const JPH::ShapeCastResult& hit) override { visit(hit.mBodyID2); }

    FunctionRef<void(JPH::BodyID)> visit;
};

}  // namespace

void ContactTracker::begin_step(std::span<SimulatedBody* const> awake) {
    ++step_;
    seen_.clear();
    starts_.clear();
    for (SimulatedBody* body : awake) {
        body->last_step_awake = step_;
        if (const JPH::Body& jolt = body->jolt(); triggers_ > 0 && !jolt.IsSensor()) {
            starts_.push_back({&jolt, jolt.GetCenterOfMassPosition()});
        }
    }
}

void ContactTracker::note(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold) {
    if (!is_followed(first) && !is_followed(second)) {
        return;
    }
    if (first.IsSensor() || second.IsSensor()) {
        if (first.IsSensor() != second.IsSensor()) {
            add(first, second, {.trigger = true});
        }
        return;
    }
    // Jolt also reports points that are only near. It acts on those that would close within the step.
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const bool first_is_slower = first.GetLinearVelocity().LengthSq() <= second.GetLinearVelocity().LengthSq();
    JPH::Vec3 sum = JPH::Vec3::sZero();
    int touching = 0;
    float speed = 0;
    for (JPH::uint point = 0; point < manifold.mRelativeContactPointsOn1.size(); ++point) {
        const JPH::Vec3 on_first = manifold.GetWorldSpaceContactPointOn1(point);
        const JPH::Vec3 on_second = manifold.GetWorldSpaceContactPointOn2(point);
        const float closing =
            std::max((velocity_at(first, on_first) - velocity_at(second, on_second)).Dot(normal), 0.0F);
        if ((on_second - on_first).Dot(normal) < Simulation::touching_gap + closing * simulation_.last_step()) {
            sum += first_is_slower ? on_first : on_second;
            speed = std::max(speed, closing);
            ++touching;
        }
    }
    if (touching > 0) {
        const SolverFrame& frame = simulation_.frame();
        add(first, second,
            {.contact = {.point = frame.world_point(sum / static_cast<float>(touching)),
                         .normal = -from_jolt(normal),
                         .speed = speed * frame.unit}});
    } else if (manifold.mPenetrationDepth > -parting_gap) {
        add(first, second, {.only_near = true});
    }
}

/// `touch` is as the first body sees it, less the names.
void ContactTracker::add(const JPH::Body& first, const JPH::Body& second, Touch touch) {
    const std::scoped_lock lock(seeing_);
    for (const auto& [listener, other] : {std::pair(&first, &second), {&second, &first}}) {
        touch.listener = SimulatedBody::of(*listener).name;
        touch.contact.other = SimulatedBody::of(*other).name;
        if (is_followed(*listener)) {
            seen_.push_back(touch);
        }
        touch.contact.normal = -touch.contact.normal;
    }
}

/// Jolt only looks for triggers where a body stands at each step, so a fast one would skip a thin trigger.
void ContactTracker::sweep_through_triggers(const Start& start) {
    const JPH::Body& body = *start.body;
    const JPH::Vec3 way = body.GetCenterOfMassPosition() - start.centre;
    if (way.Length() <= body.GetShape()->GetInnerRadius() ||
        body.GetMotionProperties()->GetMotionQuality() != JPH::EMotionQuality::LinearCast ||
        SimulatedBody::of(body).solid().GetType() != JPH::EShapeType::Convex) {
        return;
    }
    JPH::PhysicsSystem& system = simulation_.system();
    const auto enter = [&](JPH::BodyID trigger) {
        add(body, *system.GetBodyLockInterfaceNoLock().TryGetBody(trigger), {.trigger = true});
    };
    EachHit hits(enter);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    const JPH::RShapeCast cast(body.GetShape(), JPH::Vec3::sOne(),
                               JPH::Mat44::sRotationTranslation(body.GetRotation(), start.centre), way);
    system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, start.centre, hits, {}, {}, OnlyTriggers());
}

bool ContactTracker::slept_through_step(const Touch& touch) const {
    return std::ranges::all_of(std::array{touch.listener, touch.contact.other}, [this](BodyId name) {
        const SimulatedBody* const body = simulation_.find(name);
        return body != nullptr && body->last_step_awake != step_;
    });
}

void ContactTracker::end_step() {
    for (const Start& start : starts_) {
        sweep_through_triggers(start);
    }
    // Each pair keeps its hardest contact. Ties go by every field, as the threads leave them in any order.
    std::ranges::sort(seen_, {}, [](const Touch& touch) {
        const auto& [other, point, normal, speed] = touch.contact;
        return std::tuple(touch.listener, other, touch.only_near, -speed, point.x, point.y, point.z, normal.x, normal.y,
                          normal.z);
    });
    seen_.erase(std::ranges::unique(seen_, {}, &Touch::pair).begin(), seen_.end());

    std::erase_if(touching_, [this](const Touch& touch) {
        const bool ends =
            !std::ranges::binary_search(seen_, touch.pair(), {}, &Touch::pair) && !slept_through_step(touch);
        if (ends) {
            news_.push_back({touch, false});
        }
        return ends;
    });
    const std::size_t lasting = touching_.size();
    for (const Touch& touch : seen_) {
        if (!touch.only_near &&
            !std::ranges::binary_search(std::span(touching_).first(lasting), touch.pair(), {}, &Touch::pair)) {
            touching_.push_back(touch);
            news_.push_back({touch, true});
        }
    }
    if (touching_.size() > lasting) {
        std::ranges::sort(touching_, {}, &Touch::pair);
    }
}

void ContactTracker::tell() {
    while (told_ < news_.size()) {
        tell(News(news_[told_++]));
    }
    news_.clear();
    told_ = 0;
}

void ContactTracker::tell(const News& news) {
    const Touch& touch = news.touch;
    const SimulatedBody* const listener = simulation_.find(touch.listener);
    if (!listener) {
        return;
    }
    const std::shared_ptr<ContactSignals<BodyId>> signals = listener->signals;
    if (!news.begins) {
        (touch.trigger ? signals->on_trigger_exit : signals->on_contact_end).emit(touch.contact.other);
    } else if (!simulation_.find(touch.contact.other)) {
        // An earlier listener destroyed it, so this one hears of neither the beginning nor an end.
        const auto untold = std::ranges::equal_range(touching_, touch.pair(), {}, &Touch::pair);
        touching_.erase(untold.begin(), untold.end());
    } else if (touch.trigger) {
        signals->on_trigger_enter.emit(touch.contact.other);
    } else {
        signals->on_contact_begin.emit(touch.contact);
    }
}

}  // namespace farshore
