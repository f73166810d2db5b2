//! How a table is drawn.

use std::{any::TypeId, marker::PhantomData};

use bevy::prelude::*;

use super::{Bullet, Schema};

/// How the rows of one table are drawn. Change it at any time.
///
/// With no `image`, each row is the [`Shape`](super::Shape) of its style. With one, each is the
/// cell that its [`Style::sprite`](super::Style::sprite) names, and the cell's longer side spans the
/// style's diameter. Nothing is drawn until the image and the layout have loaded.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Appearance, Blend, Shot};
///
/// fn use_own_art(
///     mut shots: ResMut<Appearance<Shot>>,
///     assets: Res<AssetServer>,
///     mut layouts: ResMut<Assets<TextureAtlasLayout>>,
/// ) {
///     let cells = TextureAtlasLayout::from_grid(UVec2::splat(16), 4, 2, None, None);
///     shots.image = Some(assets.load("flames.png"));
///     shots.layout = Some(layouts.add(cells));
///     (shots.frames, shots.blend, shots.z) = (4, Blend::Add, 5.0);
/// }
/// # bevy::ecs::system::assert_is_system(use_own_art);
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Appearance<S: Schema = Bullet> {
    /// Whether the table is drawn. A hidden table costs the renderer nothing.
    pub visible: bool,
    /// Depth among sprites and 2D meshes. The default is 900, and for shots 500.
    pub z: f32,
    /// From 0 to 1. The default is 1, and for shots 0.43.
    pub opacity: f32,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Art of your own, which points along +x.
    pub image: Option<Handle<Image>>,
    /// The image's cells, of which the first 256 can be used. With none, it is one cell.
    pub layout: Option<Handle<TextureAtlasLayout>>,
    /// A row loops through this many cells, starting at its own when it is born. The default is 1.
    pub frames: u8,
    /// How long each frame of that animation is shown. The default is 4.
    pub ticks_per_frame: u16,
    /// Whether the image is turned along the row's velocity. On by default.
    pub turns: bool,
    /// Whether [`DrawOptions::near_player`](crate::DrawOptions::near_player) applies. On by
    /// default. Turn it off for dust that cannot hit anyone.
    pub sharp_near_player: bool,
    /// A second, smaller drawing of the table.
    pub overview: Option<Overview>,
    table: PhantomData<S>,
}

/// Draws part of the world again at another scale, as a minimap or a backdrop.
///
/// [`DrawOptions::clip`](crate::DrawOptions::clip) does not cut it.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Appearance, Overview};
///
/// fn show_minimap(mut bullets: ResMut<Appearance>) {
///     let world = Rect::new(-4e3, -4e3, 4e3, 4e3);
///     bullets.overview = Some(Overview::new(world, Vec2::new(500.0, 250.0), 0.02));
/// }
/// # bevy::ecs::system::assert_is_system(show_minimap);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overview {
    /// The part of the world to show.
    pub area: Rect,
    /// Where in the world its middle is drawn.
    pub center: Vec2,
    /// How large it is drawn, where 1 is its own size.
    pub scale: f32,
    /// Depth among sprites and 2D meshes. The default is 950.
    pub z: f32,
    /// From 0 to 1. The default is 1.
    pub opacity: f32,
}

impl Overview {
    /// An overview that is opaque, and drawn above the bullets.
    pub fn new(area: Rect, center: Vec2, scale: f32) -> Self {
        Self { area, center, scale, z: 950.0, opacity: 1.0 }
    }
}

/// How a table combines with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The table covers what is behind it, as far as it is opaque.
    #[default]
    Alpha,
    /// The table adds its light to what is behind it.
    Add,
}

impl<S: Schema> Default for Appearance<S> {
    fn default() -> Self {
        Self {
            visible: true,
            z: 900.0,
            opacity: 1.0,
            blend: Blend::Alpha,
            image: None,
            layout: None,
            frames: 1,
            ticks_per_frame: 4,
            turns: true,
            sharp_near_player: true,
            overview: None,
            table: PhantomData,
        }
    }
}

impl<S: Schema> Appearance<S> {
    pub(crate) fn layer(&self) -> Layer {
        let Self { z, opacity, blend, frames, ticks_per_frame, turns, overview, .. } = *self;
        let layout = self.layout.as_ref().map(Handle::id);
        let sheet = |image: &Handle<Image>| Sheet {
            image: image.id(),
            layout,
            frames,
            ticks_per_frame,
            turns,
        };
        Layer {
            table: TypeId::of::<S>(),
            z,
            opacity,
            blend,
            sheet: self.image.as_ref().map(sheet),
            overview,
            sharp_near_player: self.sharp_near_player,
            has_moved: true,
        }
    }
}

/// An [`Appearance`] in one frame, for a table of any row type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub table: TypeId,
    pub z: f32,
    pub opacity: f32,
    pub blend: Blend,
    pub sheet: Option<Sheet>,
    pub overview: Option<Overview>,
    pub sharp_near_player: bool,
    /// Whether the last tick swept the table. If not, there is no move to interpolate.
    pub has_moved: bool,
}

impl Layer {
    /// The layer of the table of bullets, with the default `Appearance`.
    pub fn bullets() -> Self {
        Appearance::<Bullet>::default().layer()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub image: AssetId<Image>,
    pub layout: Option<AssetId<TextureAtlasLayout>>,
    pub frames: u8,
    pub ticks_per_frame: u16,
    pub turns: bool,
}
