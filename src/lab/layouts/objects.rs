//! What the three array layouts keep for each bullet.

use bevy::prelude::*;

use super::Cold;
use crate::{
    bullets::{Bullet, Key, prefetch, prefetch_whole},
    lab::{layouts::Access, storm::Hot},
};

/// One element of an array layout.
pub(super) trait Element: Send + Sync + Sized + 'static {
    /// The fields that are kept in a second array beside the elements. `()` takes no memory.
    type Aside: Copy + Send + Sync;
    /// Bytes that the element owns elsewhere.
    const HEAP_BYTES: usize = 0;

    fn new(bullet: &Bullet) -> (Self, Self::Aside);
    fn hot(&self) -> &Hot;
    fn parts<'a>(&'a mut self, aside: &'a Self::Aside) -> (&'a mut Hot, &'a Cold);
    fn cold(&self, aside: &Self::Aside) -> Cold;

    /// Starts fetching what the hardware prefetcher cannot foresee.
    fn prefetch(&self) {}

    /// Drops the elements at `holes`, which rise, and keeps the order of the rest.
    fn compact(elements: &mut Vec<Self>, holes: &[u32]);

    /// Shuffles the heap addresses of the elements from `first` on, and keeps the array's order.
    fn scatter(_: &mut [Self], _first: usize) {}

    fn free(_: Vec<Self>) {}

    fn trace(&self, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(self.hot())]);
    }
}

/// `Element::compact` for plain data: one block copy for each run of survivors.
pub(super) fn copy_runs<T: Copy>(cells: &mut Vec<T>, holes: &[u32]) {
    for (gone, &hole) in holes.iter().enumerate() {
        let end = holes.get(gone + 1).map_or(cells.len(), |&next| next as usize);
        cells.copy_within(hole as usize + 1..end, hole as usize - gone);
    }
    cells.truncate(cells.len() - holes.len());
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

    fn compact(elements: &mut Vec<Self>, holes: &[u32]) {
        copy_runs(elements, holes);
    }
}

/// A bullet as an engine's general-purpose object. The hot fields are side by side, which is the
/// best case for this layout.
#[derive(Clone, Copy)]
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

impl GameObject {
    #[inline]
    fn new(bullet: &Bullet) -> Self {
        Self {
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
        }
    }
}

/// `rows`. It is aligned to a cache line, so that its hot fields never lie across two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct AlignedObject(GameObject);

impl Element for AlignedObject {
    type Aside = ();

    #[inline]
    fn new(bullet: &Bullet) -> (Self, ()) {
        (Self(GameObject::new(bullet)), ())
    }

    #[inline]
    fn hot(&self) -> &Hot {
        &self.0.hot
    }

    #[inline]
    fn parts<'a>(&'a mut self, (): &'a ()) -> (&'a mut Hot, &'a Cold) {
        (&mut self.0.hot, &self.0.cold)
    }

    #[inline]
    fn cold(&self, (): &()) -> Cold {
        self.0.cold
    }

    #[inline]
    fn prefetch(&self) {
        prefetch(std::slice::from_ref(&self.0.hot), 0);
    }

    fn compact(elements: &mut Vec<Self>, holes: &[u32]) {
        copy_runs(elements, holes);
    }
}

/// `boxed`: allocated at its spawn and freed at its despawn.
pub(super) type BoxedObject = Box<GameObject>;

impl Element for BoxedObject {
    type Aside = ();
    const HEAP_BYTES: usize = size_of::<GameObject>();

    #[inline]
    fn new(bullet: &Bullet) -> (Self, ()) {
        (Box::new(GameObject::new(bullet)), ())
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

    /// Fetches the first and last fields, which lie across two lines in a quarter of the objects.
    #[inline]
    fn prefetch(&self) {
        prefetch(std::slice::from_ref(&self.hot), 0);
        prefetch(std::slice::from_ref(&self.cold.style), 0);
    }

    fn compact(elements: &mut Vec<Self>, holes: &[u32]) {
        let (mut row, mut holes) = (0, holes.iter().copied());
        let mut next = holes.next();
        elements.retain(|_| {
            let is_hole = next == Some(row);
            if is_hole {
                next = holes.next();
            }
            row += 1;
            !is_hole
        });
    }

    /// Each object trades its allocation with an earlier one's. Churn does the same, slowly.
    fn scatter(objects: &mut [Self], first: usize) {
        let partner = |row: usize| Key::new(row as u32).below(row as u32 + 1) as usize;
        for row in first..objects.len() {
            prefetch(objects, partner(row + 32));
            objects.get(partner(row + 16)).inspect(|later| prefetch_whole(&***later));
            if let Ok([one, other]) = objects.get_disjoint_mut([row, partner(row)]) {
                std::mem::swap(&mut **one, &mut **other);
                std::mem::swap(one, other);
            }
        }
    }

    /// Frees in address order, or the allocator would miss the cache several times for each.
    fn free(mut elements: Vec<Self>) {
        elements.sort_unstable_by_key(|object| Access::of(&object.hot).address);
    }

    fn trace(&self, each: &mut dyn FnMut(&[Access])) {
        each(&[Access::of(self), Access::of(&self.hot)]);
    }
}
