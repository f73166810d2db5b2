//! The colour behind each tint.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use crate::bullets::Tint;

/// The colour that each [`Tint`] is drawn in. A change recolours every bullet at once.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::{Tint, Palette};
///
/// let mut palette = Palette::default();
/// palette[Tint::Red] = Color::srgb(0.8, 0.1, 0.1);
/// ```
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Palette([Color; Tint::ALL.len()]);

impl Palette {
    /// A palette that relies on amber against blue and on brightness, never on red against green.
    pub fn color_blind() -> Self {
        Self::from_hex([
            0xe8641a, 0xffa51f, 0xf7ea48, 0xfff6b0, 0x2fd0b5, 0x6cc8ff, 0x2f7dff, 0x8f9bff,
            0xe58fc4, 0xffc9e3, 0xffffff, 0x8a93a6,
        ])
    }

    fn from_hex(colors: [u32; Tint::ALL.len()]) -> Self {
        Self(colors.map(|hex| Color::srgb_u8((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)))
    }

    pub(super) fn linear(&self) -> [[f32; 4]; Tint::ALL.len()] {
        self.0.map(|color| color.to_linear().to_f32_array())
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::from_hex([
            0xff3b4e, 0xff8c2b, 0xffdc3d, 0xb4f53c, 0x2fe88a, 0x27dcff, 0x3f7dff, 0x9a5cff,
            0xf03cf0, 0xff6fae, 0xe6f0ff, 0x7c879c,
        ])
    }
}

impl Index<Tint> for Palette {
    type Output = Color;

    fn index(&self, tint: Tint) -> &Color {
        &self.0[tint as usize]
    }
}

impl IndexMut<Tint> for Palette {
    fn index_mut(&mut self, tint: Tint) -> &mut Color {
        &mut self.0[tint as usize]
    }
}
