//! `sprites`: an entity with a `Sprite` and a `Transform` each, drawn by Bevy's own renderer.

use bevy::{
    ecs::query::{QueryItem, ROQueryItem},
    prelude::*,
};

use super::{Cold, SpriteLook, entities::Kind};
use crate::{
    bullets::{Bullet, Layer},
    lab::{
        layouts::Access,
        storm::{Fate, Hot},
    },
    render::{DrawOptions, Layers},
};

#[derive(Component)]
pub(super) struct Flight {
    velocity: Vec2,
    expires: u32,
}

pub(super) struct Sprited;

impl Kind for Sprited {
    type Moving = (&'static mut Transform, &'static mut Flight);
    type Parts = (Sprite, Transform, Flight, Cold);

    fn parts(bullet: &Bullet, look: &SpriteLook) -> Self::Parts {
        let sprite = Sprite {
            image: look.image.clone_weak(),
            color: look.palette[bullet.style.tint()],
            custom_size: Some(Vec2::splat(bullet.style.radius() * 2.7)),
            ..default()
        };
        let flight = Flight { velocity: bullet.velocity(), expires: bullet.expires };
        (
            sprite,
            Transform::from_xyz(bullet.x, bullet.y, Layer::bullets().z),
            flight,
            Cold::of(bullet),
        )
    }

    #[inline(always)]
    fn hot((transform, &Flight { velocity, expires }): ROQueryItem<Self::Moving>) -> Hot {
        Hot { position: transform.translation.truncate(), velocity, expires }
    }

    #[inline(always)]
    fn update(
        (mut transform, mut flight): QueryItem<Self::Moving>,
        step: impl FnOnce(&mut Hot) -> Fate,
    ) -> Fate {
        let mut hot = Self::hot((&transform, &flight));
        let fate = step(&mut hot);
        (transform.translation.x, transform.translation.y) = hot.position.into();
        flight.bypass_change_detection().velocity = hot.velocity;
        fate
    }

    fn trace((transform, flight): ROQueryItem<Self::Moving>, each: &mut dyn FnMut(&[Access])) {
        let position = Access { bytes: size_of::<Vec2>(), ..Access::of(&transform.translation) };
        each(&[position, Access::of(flight)]);
    }
}

/// Reports Bevy's own culling to the overlay, and obeys the switch that turns drawing off.
pub(super) fn follow_draw_options(
    mut sprites: Query<(&mut Visibility, &ViewVisibility), With<Flight>>,
    options: Res<DrawOptions>,
    mut layers: ResMut<Layers>,
) {
    let wanted = if options.bullets { Visibility::Inherited } else { Visibility::Hidden };
    let mut drawn = 0;
    for (mut visibility, seen) in &mut sprites {
        visibility.set_if_neq(wanted);
        drawn += usize::from(seen.get());
    }
    layers.stats.instanced += drawn;
}
