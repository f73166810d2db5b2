//! Applies the graphics settings: the palette, flashes and glow.

use bevy::{
    core_pipeline::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
};

use crate::{
    game::Run,
    render::{BulletCamera, DrawBudget, DrawOptions, Palette},
    storage::{Quality, Settings},
};

/// An adapter that was measured to draw this many instances in its allowance can also afford glow.
const GLOW_BUDGET: usize = 400_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (recolor.run_if(resource_changed::<Settings>), set_glow));
}

fn recolor(
    settings: Res<Settings>,
    mut options: ResMut<DrawOptions>,
    mut palette: ResMut<Palette>,
) {
    options.flashes = settings.flashes;
    *palette = if settings.color_blind { Palette::color_blind() } else { Palette::default() };
}

/// The lab has halos but no bloom, so that its frames are spent on what it measures.
fn set_glow(
    mut commands: Commands,
    settings: Res<Settings>,
    budget: Res<DrawBudget>,
    run: Option<Res<Run>>,
    camera: Single<(Entity, &mut Camera), With<BulletCamera>>,
    mut options: ResMut<DrawOptions>,
) {
    let is_affordable = budget.get().shapes >= GLOW_BUDGET;
    options.high_quality =
        settings.quality == Quality::High || settings.quality == Quality::Auto && is_affordable;
    let ((entity, mut camera), blooms) =
        (camera.into_inner(), options.high_quality && run.is_some());
    if camera.hdr == blooms {
        return;
    }
    camera.hdr = blooms;
    // Only bullets and other dangers are bright enough to pass the threshold.
    let prefilter = BloomPrefilter { threshold: 0.45, threshold_softness: 0.3 };
    let bloom = Bloom {
        intensity: 0.22,
        prefilter,
        composite_mode: BloomCompositeMode::Additive,
        ..Bloom::OLD_SCHOOL
    };
    if blooms {
        commands.entity(entity).insert(bloom);
    } else {
        commands.entity(entity).remove::<Bloom>();
    }
}
