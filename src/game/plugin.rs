//! The game's tables, and its systems in their order.

use bevy::prelude::*;

use super::{
    Cancelled, Cell, Committed, Content, GameEvent, GameSet, InputSet, MarkedSpeck, Pickup,
    Playback, Rules, Run, Speck, Spore,
    autopilot::{self, Autopilot},
    body, boss, buffer, checkpoint, collision, commit, death,
    director::{self, Director},
    enemy, event, faults, flush, garbage, hazards, hull, input, pickup, replay, rows, run,
    scoring::{self, ScoreEvent},
    ship, special,
    steps::Step,
    tables::hash_table,
    thrash::{self, Thrash},
    weapon,
};
use crate::bullets::{AfterTick, Appearance, Bullet, Shot, TablePlugin, Tick};

/// Add it after `BulletPlugin`. It needs `pattern::plugin` too.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(TablePlugin::<Pickup>::default())
        .add_plugins(TablePlugin::<Spore>::default())
        .add_plugins(TablePlugin::<Speck>::default())
        .add_plugins(TablePlugin::<MarkedSpeck>::default())
        .add_plugins(TablePlugin::<Cell>::default());
    // Pickups are drawn as strokes, and spores must not hide a bullet.
    app.world_mut().resource_mut::<Appearance<Pickup>>().visible = false;
    app.world_mut().resource_mut::<Appearance<Spore>>().z = 890.0;
    hash_table::<Bullet>(app, Rules(1));
    hash_table::<Shot>(app, Rules(1));
    hash_table::<Pickup>(app, Rules(1));
    hash_table::<Spore>(app, Rules(1));
    hash_table::<Speck>(app, Rules(2));
    hash_table::<MarkedSpeck>(app, Rules(2));
    hash_table::<Cell>(app, Rules(2));
    hazards::make_hostile::<Bullet>(app);
    hazards::make_hostile::<Spore>(app);

    let steps = (
        Step::Prepare,
        Step::See.run_if(run::is_live.and(resource_exists::<Autopilot>)),
        Step::Fly.run_if(run::is_live),
        Step::Oppose.run_if(run::is_live),
        Step::Strike,
        Step::Sweep,
        Step::Score,
    );
    let prepare = (
        replay::feed_input.run_if(resource_exists::<Playback>),
        faults::collect,
        death::answer_offer,
        death::mark_continued,
        event::drop_unread,
        event::announce_lasers,
        hull::remember_positions,
        garbage::supply,
    );
    let fly = (
        run::count_tick,
        autopilot::fly.run_if(resource_exists::<Autopilot>),
        ship::move_ship,
        commit::commit,
        buffer::place_zones,
        flush::bomb,
        death::count_down,
        weapon::fire,
    );
    let oppose = (
        director::direct.run_if(resource_exists::<Director>),
        thrash::send_waves.run_if(resource_exists::<Thrash>),
        enemy::move_enemies,
        boss::speak,
        boss::move_bosses,
        special::systems(),
    );
    let strike = (
        thrash::feed_storm.run_if(resource_exists::<Thrash>),
        weapon::home,
        body::systems(),
        weapon::place_targets,
        weapon::sweep_shots,
        weapon::wound_hulls,
        enemy::destroy_enemies,
        boss::run_attacks,
    );
    let score = (
        collision::hit_ship,
        garbage::collect_leftovers,
        garbage::drift,
        buffer::mark_specks,
        buffer::lose,
        garbage::spill,
        pickup::steer_pickups,
        pickup::sweep_pickups,
        scoring::add_points,
        scoring::grant_extends,
    );
    let record = (
        (hazards::record_peak, rows::count_rows).run_if(resource_exists::<Run>),
        replay::record_tick,
        replay::check_tick,
        checkpoint::take_checkpoint,
    );
    app.add_plugins(input::plugin)
        .init_resource::<Content>()
        .init_resource::<Cancelled>()
        .init_resource::<Committed>()
        .init_resource::<body::Craters>()
        .init_resource::<collision::BulletHit>()
        .init_resource::<Events<ScoreEvent>>()
        .add_event::<GameEvent>()
        .configure_sets(Tick, GameSet.after(InputSet).run_if(resource_exists::<Run>))
        .configure_sets(Tick, steps.chain().in_set(GameSet))
        .add_systems(Tick, prepare.chain().in_set(Step::Prepare))
        .add_systems(Tick, fly.chain().in_set(Step::Fly))
        .add_systems(Tick, oppose.chain().in_set(Step::Oppose))
        .add_systems(Tick, strike.chain().in_set(Step::Strike))
        .add_systems(Tick, score.chain().in_set(Step::Score))
        .add_systems(AfterTick, record.chain());
}
