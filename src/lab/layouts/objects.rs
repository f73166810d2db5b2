//! What the three array layouts keep for each bullet.

use bevy::prelude::*;

use super::Cold;
use crate::{
    bullets::{Bullet, prefetch},
    lab::{layouts::Access, storm::Hot},
};

/// One element of an array layout.
pub(super) trait Element: Send + Sync + Sized + 'static {
    /// What is kept in a second array beside it. `()` takes no memory.
    type Aside: Copy + Send + Sync;
    /// Bytes that the element owns elsewhere.
    const HEAP_BYTES: usize = 0;

    fn new(bullet: &Bullet) -> (Self, Self::Aside);
    fn hot(&self) -> &Hot;
    fn parts<'a>(&'a mut self, aside: &'a Self::Aside) -> (&'a mut Hot, &'a Cold);
    fn cold(&self, aside: &Self::Aside) -> Cold;

    /// Starts fetching what the hardware prefetcher cannot foresee.
    fn prefetch(&self) {}

    fn trace(&self, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(self.hot())]);
    }
}

/// `packed-rows`: the hot fields in one array, and the cold ones in another.
impl Element for Hot {
    type Aside = Cold;

    #[inline]
    fn new(bullet: &Bullet) -> (Self, Cold) {
        (Self::of(bullet), Cold::of(bullet))
    }

    #[inline]
    fn hot(&self) -> &Hot {
        self
    }

    #[inline]
    fn parts<'a>(&'a mut self, aside: &'a Cold) -> (&'a mut Hot, &'a Cold) {
        (self, aside)
    }

    #[inline]
    fn cold(&self, aside: &Cold) -> Cold {
        *aside
    }
}

/// `rows`: a bullet as an engine's general-purpose object. The hot fields are side by side, which
/// is the kindest order for it.
#[repr(C)]
pub(super) struct GameObject {
    hot: Hot,
    cold: Cold,
    owner: Option<Entity>,
    homing_target: Option<Entity>,
    texture_region: [f32; 4],
    tint: [f32; 4],
    scale: Vec2,
    rotation: f32,
    spin: f32,
    acceleration: Vec2,
    damage: u32,
    collision_mask: u32,
    animation_frame: u32,
    hit_sound: u32,
    on_despawn: Option<fn(&mut GameObject)>,
}

const _: () = assert!(size_of::<usize>() != 8 || size_of::<GameObject>() == 128);

impl Element for GameObject {
    type Aside = ();

    #[inline]
    fn new(bullet: &Bullet) -> (Self, ()) {
        let object = Self {
            hot: Hot::of(bullet),
            cold: Cold::of(bullet),
            owner: None,
            homing_target: None,
            texture_region: [0.0, 0.0, 1.0, 1.0],
            tint: [1.0; 4],
            scale: Vec2::ONE,
            rotation: 0.0,
            spin: 0.0,
            acceleration: Vec2::ZERO,
            damage: 1,
            collision_mask: 1,
            animation_frame: 0,
            hit_sound: 0,
            on_despawn: None,
        };
        (object, ())
    }

    #[inline]
    fn hot(&self) -> &Hot {
        &self.hot
    }

    #[inline]
    fn parts<'a>(&'a mut self, (): &'a ()) -> (&'a mut Hot, &'a Cold) {
        (&mut self.hot, &self.cold)
    }

    #[inline]
    fn cold(&self, (): &()) -> Cold {
        self.cold
    }

    #[inline]
    fn prefetch(&self) {
        prefetch(std::slice::from_ref(&self.hot), 0);
    }
}

/// `boxed`: allocated at its spawn and freed at its despawn. Nothing else scatters it.
pub(super) type BoxedObject = Box<GameObject>;

impl Element for BoxedObject {
    type Aside = ();
    const HEAP_BYTES: usize = size_of::<GameObject>();

    #[inline]
    fn new(bullet: &Bullet) -> (Self, ()) {
        (Box::new(GameObject::new(bullet).0), ())
    }

    #[inline]
    fn hot(&self) -> &Hot {
        &self.hot
    }

    #[inline]
    fn parts<'a>(&'a mut self, aside: &'a ()) -> (&'a mut Hot, &'a Cold) {
        (**self).parts(aside)
    }

    #[inline]
    fn cold(&self, (): &()) -> Cold {
        self.cold
    }

    /// Both ends, because a quarter of the objects have their hot fields across two lines.
    #[inline]
    fn prefetch(&self) {
        prefetch(std::slice::from_ref(&self.hot), 0);
        prefetch(std::slice::from_ref(&self.hot.expires), 0);
    }

    fn trace(&self, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(self), Access::of(&self.hot)]);
    }
}
