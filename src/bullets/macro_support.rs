//! What `projectile!` expands to. It is no part of the API.

pub use bevy::math::Vec2;
pub use bytemuck::{self, Pod, Zeroable};

pub use super::{
    kernels::Motion,
    projectile::{CommonColumns, NEVER, launch_key, take_first, touches},
    schema::Column,
};
