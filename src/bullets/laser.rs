//! Lasers. Each becomes a line of bullets, so it hits, grazes and is cleared as bullets are.

use bevy::prelude::*;

use super::{Bullet, BulletCommands, Id, Style, Tick, registry::Registry, save_with_table};

/// The length of a piece, in radii. The shader draws it that long.
const PITCH: f32 = 1.2;
/// The largest radius of a beam whose pieces lie end to end. A piece hits as a disc, so a wider
/// beam's pieces must overlap, or there would be room for a ship between them.
const WIDEST_SINGLE: f32 = 6.25;
/// A piece is drawn along its velocity, so it needs one. At this speed a unit takes minutes.
const CREEP: f32 = 1e-4;
/// The most pieces, end to end, in a straight laser or in one tick's stretch of a curved one.
const MOST_PIECES: f32 = 4_096.0;

/// Adds [`Lasers`], and runs them in [`LaserSet`]. `BulletmlPlugin` adds this plugin itself.
///
/// A laser is made of rows in the table of [`Bullet`]s, which you still sweep.
/// [`BulletRenderPlugin`](crate::BulletRenderPlugin) draws the warning lines.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::*;
///
/// let mut app = App::new();
/// app.add_plugins((BulletPlugin::default(), LaserPlugin::default()));
/// let world = app.world_mut();
///
/// let mut laser = Laser::new(Vec2::ZERO, Vec2::X * 120.0, Style::new(Shape::Bar, Tint::Red, 5.0));
/// laser.warning = 2;
/// world.resource_mut::<Lasers>().fire(laser);
/// run_one_tick(world);
/// assert!(world.resource::<Table>().is_empty());
/// run_one_tick(world);
/// assert_eq!(world.resource::<Table>().len(), 20);
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct LaserPlugin {}

/// Turns lasers into bullets, in [`Tick`]. Sweep the bullets after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LaserSet;

impl Plugin for LaserPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Lasers>() {
            app.init_resource::<Lasers>().add_systems(Tick, lay_pieces.in_set(LaserSet));
            save_with_table::<Bullet, Lasers>(app);
            let resets = &mut app.world_mut().resource_mut::<Registry>().into_inner().other_resets;
            resets.push(|world| world.resource_mut::<Lasers>().clear());
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// A straight laser: a harmless line, and then a beam.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Laser {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// Its colour, and half its width. The shape and the tag are not used.
    pub style: Style,
    /// Ticks for which the warning line shows. The default is 50.
    pub warning: u32,
    /// Ticks for which the beam lasts. The default is 40.
    pub lasts: u32,
    /// Ticks for which the line has shown so far.
    pub age: u32,
    leaves_gaps: bool,
}

impl Laser {
    pub(crate) const USUAL_WARNING: u16 = 50;
    pub(crate) const USUAL_LASTS: u16 = 40;

    /// A laser with the default `warning` and `lasts`.
    pub fn new(from: Vec2, to: Vec2, style: Style) -> Self {
        let (warning, lasts) = (Self::USUAL_WARNING.into(), Self::USUAL_LASTS.into());
        Self { from, to, style, warning, lasts, age: 0, leaves_gaps: false }
    }

    /// The bullets that make up the beam, if it fires in tick `now`.
    pub fn pieces(&self, now: u32) -> impl Iterator<Item = Bullet> + use<> {
        let Self { from, to, style, lasts, leaves_gaps, .. } = *self;
        // The square root keeps the notch between two discs about as shallow at any width.
        let layers = if leaves_gaps { 1.0 } else { (style.radius() / WIDEST_SINGLE).sqrt() };
        let layers = layers.ceil().max(1.0);
        let pitch = PITCH * style.radius() / layers;
        let ahead = (to - from).normalize_or(Vec2::NEG_Y);
        let bar = style.as_bar();
        (0..(from.distance(to) / pitch).ceil().min(MOST_PIECES * layers) as u32).map(move |nth| {
            Bullet::new(now, from + ahead * pitch * nth as f32, ahead * CREEP, bar).lasting(lasts)
        })
    }
}

/// The lasers that have yet to lay their bullets. They roll back with the table of bullets.
#[derive(Resource, Clone, Debug, Default)]
pub struct Lasers {
    warnings: Vec<Laser>,
    /// The head of each curved laser, and the ticks for which its pieces last.
    trails: Vec<(Id, u32)>,
    /// Lays even a wide beam's pieces end to end, as the game's older replays need.
    pub(crate) leaves_gaps: bool,
}

impl Lasers {
    /// Starts a straight laser's warning.
    pub fn fire(&mut self, laser: Laser) {
        self.warnings.push(Laser { leaves_gaps: self.leaves_gaps, ..laser });
    }

    /// Makes a curved laser: wherever the bullet `head` is steered, it leaves a beam of its own
    /// colour and width, which lasts for `ticks`.
    pub fn trail(&mut self, head: Id, ticks: u32) {
        self.trails.push((head, ticks));
    }

    /// The straight lasers that are still only lines.
    pub fn warnings(&self) -> &[Laser] {
        &self.warnings
    }

    /// Calls off every warning and trail. [`reset_tables`](super::reset_tables) does so too.
    pub fn clear(&mut self) {
        *self = Self { leaves_gaps: self.leaves_gaps, ..default() };
    }

    pub(crate) fn len(&self) -> usize {
        self.warnings.len() + self.trails.len()
    }
}

fn lay_pieces(mut lasers: ResMut<Lasers>, mut bullets: BulletCommands) {
    let (now, leaves_gaps) = (bullets.now(), lasers.leaves_gaps);
    lasers.warnings.retain_mut(|laser| {
        laser.age += 1;
        let is_due = laser.age >= laser.warning;
        if is_due {
            bullets.spawn_batch(laser.pieces(now));
        }
        !is_due
    });
    lasers.trails.retain(|&(head, lasts)| {
        let Some(head) = bullets.get(head) else { return false };
        let step = Laser::new(head.position(), head.position() + head.velocity(), head.style);
        bullets.spawn_batch(Laser { lasts, leaves_gaps, ..step }.pieces(now));
        true
    });
}
