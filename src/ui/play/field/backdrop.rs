//! Animates and draws the backdrop: the `Place` behind the field, or an attack's motif.

use bevy::prelude::*;

use super::{
    canvas::Canvases,
    motifs,
    perspective::Perspective,
    places::{self, Moment},
    stage_look::StageLook,
};
use crate::{
    bullets::{TICKS_PER_SECOND, TickClock},
    game::{Arena, Boss, Phase, Run},
    render::{BulletView, Palette, SyncSet},
    ui::play::runs::RunLeft,
};

/// About how long a stage takes to reach its boss.
const STAGE_SECONDS: f32 = 100.0;
/// The ending shows the stages' backdrops in reverse order, each for this long.
const ENDING_SECONDS: f32 = 3.5;
/// A backdrop takes this long to fade in.
const FADE_SECONDS: f32 = 1.2;

#[derive(Resource, Default)]
struct Journey {
    moment: Moment,
    /// The stage whose backdrop is shown. `age` is the seconds for which it has been.
    stage: Option<usize>,
    age: f32,
    /// The latest attack, and how far its motif has faded in, from 0 to 1.
    attack: (usize, f32),
    last_tick: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Journey>()
        .add_observer(|_: Trigger<RunLeft>, mut journey: ResMut<Journey>| *journey = default())
        .add_systems(
            PostUpdate,
            (travel, draw.run_if(has_place)).chain().run_if(resource_exists::<Run>).in_set(SyncSet),
        );
}

/// Swarm and Thrash have no backdrop.
fn has_place(arena: Option<Res<Arena>>) -> bool {
    arena.is_some_and(|it| it.is_field())
}

fn travel(
    mut journey: ResMut<Journey>,
    run: Res<Run>,
    clock: Res<TickClock>,
    bosses: Query<&Boss>,
) {
    let tick = clock.now() as f32 + clock.blend();
    let seconds =
        (tick - std::mem::replace(&mut journey.last_tick, tick)).max(0.0) / TICKS_PER_SECOND as f32;
    let stage = match journey.stage {
        Some(shown) if run.phase == Phase::Ending => {
            shown.saturating_sub((journey.age > ENDING_SECONDS).into())
        }
        _ => run.stage,
    };
    if journey.stage.replace(stage) != Some(stage) {
        journey.age = 0.0;
    }
    journey.age += seconds;
    let Journey { moment, age, attack, .. } = &mut *journey;
    *attack = match bosses.iter().find(|boss| boss.attack_name.is_some()) {
        Some(boss) => (boss.attacks.start, (attack.1 + seconds / FADE_SECONDS).min(1.0)),
        None => (attack.0, (attack.1 - seconds / FADE_SECONDS).max(0.0)),
    };
    moment.alarm += (f32::from(!bosses.is_empty()) - moment.alarm) * (seconds * 0.6).min(1.0);
    moment.time += seconds * (1.0 + 0.7 * moment.alarm);
    moment.progress = (*age / STAGE_SECONDS).min(1.0);
}

fn draw(
    journey: Res<Journey>,
    stage_look: StageLook,
    palette: Res<Palette>,
    mut canvases: ResMut<Canvases>,
    view: Single<&BulletView>,
) {
    let place = stage_look.content.place_of(journey.stage.unwrap_or(0));
    // The tint is paled, or the red and violet backdrops would be far darker than the green ones.
    let tint = palette[places::tint(place)].to_linear();
    let pale = tint.to_vec3().lerp(Vec3::ONE, 0.3 * (1.0 - tint.luminance()).powi(2));
    let color = pale * (journey.age / FADE_SECONDS).min(1.0);
    // Whole pixels, or the lines would shimmer as they slide.
    let pixel = view.units_per_pixel.max(1e-3);
    let line_width = (0.9 / pixel).round().max(1.0) * pixel;
    // The place fades out in the first half of the change, and the motif fades in in the second.
    let (attack, shown) = journey.attack;
    let view = &mut Perspective::new(
        &mut canvases.backdrop,
        color * (2.0 * shown - 1.0).abs(),
        line_width,
    );
    match shown < 0.5 {
        true => places::draw(view, place, journey.moment),
        false => motifs::draw(view, stage_look.run.stage, attack, journey.moment.time),
    }
}
