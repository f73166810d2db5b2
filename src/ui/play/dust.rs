//! How the tables of very small things look, and the motes that show a commit.

use bevy::prelude::*;

use crate::{
    bullets::{
        Appearance, Projectile, Shape, Shot, Style, TableCommands, TablePlugin, Tick, TickClock,
        Tint,
    },
    game::{
        Cancelled, Cell, Committed, GameEvent, GameSet, MarkedSpeck, Run, Ship, ShipKind, Speck,
    },
    projectile,
    storage::Settings,
    ui::depth,
};

/// At the usual brightness. Both stay far below a bullet's.
const GARBAGE_OPACITY: f32 = 0.15;
const MARKED_OPACITY: f32 = 0.5;
/// When a body bursts there is nothing left to dodge, so its specks may be bright for a moment.
const FLARE_TICKS: f32 = 110.0;
const FLARE_GAIN: f32 = 4.0;
const MOST_MOTES: usize = 200_000;

projectile! {
    /// What is seen of a row that has been removed, on its way into the ship. It is not hashed.
    struct Mote in MoteColumns {}
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TablePlugin::<Mote>::with_max_rows(MOST_MOTES))
        .add_systems(
            Tick,
            draw_in.run_if(resource_exists::<Run>).after(GameSet).ambiguous_with_all(),
        )
        .add_systems(Update, dim);
    as_dust::<Speck>(app, depth::GARBAGE);
    as_dust::<MarkedSpeck>(app, depth::GARBAGE + 1.0);
    as_dust::<Cell>(app, depth::BODIES);
    as_dust::<Mote>(app, depth::MOTES);
}

fn as_dust<S: Projectile>(app: &mut App, z: f32) {
    let mut look = app.world_mut().resource_mut::<Appearance<S>>();
    (look.z, look.sharp_near_player) = (z, false);
}

fn dim(
    (settings, clock, ship): (Res<Settings>, Res<TickClock>, Option<Res<Ship>>),
    (mut specks, mut marked): (ResMut<Appearance<Speck>>, ResMut<Appearance<MarkedSpeck>>),
    mut shots: ResMut<Appearance<Shot>>,
    (mut events, mut burst_at): (EventReader<GameEvent>, Local<Option<u32>>),
) {
    if events.read().filter(|it| matches!(it, GameEvent::Burst { .. })).count() > 0 {
        *burst_at = Some(clock.now());
    }
    burst_at
        .take_if(|&mut at| clock.now().wrapping_sub(at) as f32 > FLARE_TICKS || !settings.flashes);
    let flare = burst_at.map_or(0.0, |at| 1.0 - (clock.now() - at) as f32 / FLARE_TICKS);
    let share = settings.garbage_brightness as f32 / 100.0;
    specks.opacity = GARBAGE_OPACITY * share * (1.0 + FLARE_GAIN * flare * flare);
    marked.opacity = MARKED_OPACITY * share.sqrt();
    // The beam's shots lie on top of each other.
    shots.opacity = if ship.is_some_and(|it| it.kind == ShipKind::Stream) { 0.13 } else { 0.27 };
}

/// Each mote spirals in, ever faster, and arrives as it expires.
fn draw_in(
    mut motes: TableCommands<Mote>,
    (mut committed, mut cancelled): (ResMut<Committed>, ResMut<Cancelled>),
    (ship, settings): (Res<Ship>, Res<Settings>),
) {
    let now = motes.now();
    let tints = if settings.flashes {
        [Tint::Yellow, Tint::Yellow, Tint::White]
    } else {
        [Tint::Orange; 3]
    };
    let all =
        committed.0.drain(..).map(|at| (at, 0.25)).chain(cancelled.0.drain(..).map(|at| (at, 1.0)));
    motes.spawn_batch(all.map(|(at, radius)| {
        let mote = Mote::new(now, at, Vec2::ZERO, Style::new(Shape::Orb, Tint::White, radius));
        let style = mote.style.with_tint(tints[mote.key.below(3) as usize]);
        mote.with_style(style)
            .lasting(14 + mote.key.child(1).below(8) + (at.distance(ship.position) / 14.0) as u32)
    }));
    motes.par_chunks_mut(|all| {
        for row in 0..all.x.len() {
            let inwards = ship.position - Vec2::new(all.x[row], all.y[row]);
            let (age, left) =
                ((now - all.born[row]) as f32, (1 + all.expires[row].saturating_sub(now)) as f32);
            let eagerness = (2.0 * age / (age + left)).min(1.0);
            (all.vx[row], all.vy[row]) =
                ((inwards / left + inwards.perp() * 0.07) * eagerness).into();
        }
    });
    motes.sweep(Rect::from_center_half_size(ship.position, Vec2::splat(2e3)), Rect::EMPTY, |_| {});
}
