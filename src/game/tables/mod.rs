//! The game's tables: the one list of them, and what is done to all those that can hurt the ship.

pub(super) mod cancel;
pub(super) mod list;
pub(super) mod tag;

use bevy::prelude::*;

use self::list::{GameTable, GameTables};
use super::{
    Ally, Cell, Hostile, MarkedSpeck, Pickup, Rules, Run, Speck, Spore, autopilot,
    garbage::{drag, marking},
    player::hits,
    scoring::risk,
    steps::Step,
};
use crate::{
    bullets::{Appearance, Bullet, Projectile, Shot, Table, TablePlugin, Tick, Tint},
    pattern::ScriptSet,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameTables>().init_resource::<cancel::Cancelled>();
    // The state hash takes the tables in this order, so a new one goes last.
    add_hostile::<Bullet>(app, "Bullets", Tint::Red, Rules(1));
    add::<Shot>(app, "Shots", Tint::Grey, Rules(1));
    add::<Pickup>(app, "Pickups", Tint::Green, Rules(1));
    add_hostile::<Spore>(app, "Spores", Tint::Red, Rules(1));
    add::<Speck>(app, "Garbage", Tint::Violet, Rules(2));
    add::<MarkedSpeck>(app, "Marked", Tint::Yellow, Rules(2));
    add::<Cell>(app, "Cells", Tint::Cyan, Rules(2));
    add::<Hostile>(app, "Hostile", Tint::Red, Rules(3));
    add::<Ally>(app, "Allies", Tint::Cyan, Rules(3));
    // Pickups are drawn as strokes, and spores must not hide a bullet.
    app.world_mut().resource_mut::<Appearance<Pickup>>().visible = false;
    app.world_mut().resource_mut::<Appearance<Spore>>().z = 890.0;
}

/// Has a table cleaned up, drawn, rewound, hashed, and shown in the panel under `name`.
/// `since` is the first version of the rules that has it.
pub(super) fn add<S: Projectile>(app: &mut App, name: &'static str, tint: Tint, since: Rules) {
    if !app.is_plugin_added::<TablePlugin<S>>() {
        app.add_plugins(TablePlugin::<S>::default());
    }
    // Replays hold the hashes of rows that kept the keys which they were born with.
    app.world_mut().resource_mut::<Table<S>>().keep_duplicate_keys(true);
    app.world_mut().resource_mut::<GameTables>().0.push(GameTable::of::<S>(name, tint, since));
}

/// As `add`, for rows that hit and graze the ship. They are also dodged, marked and cancelled.
fn add_hostile<S: Projectile>(app: &mut App, name: &'static str, tint: Tint, since: Rules) {
    add::<S>(app, name, tint, since);
    if let Some(table) = app.world_mut().resource_mut::<GameTables>().0.last_mut() {
        table.is_hostile = true;
    }
    let see = autopilot::see::<S>.in_set(Step::See).ambiguous_with(Step::See);
    let has_drag = |run: Option<Res<Run>>| run.is_some_and(|it| it.has_risk_rules());
    let sweep = (
        drag::slow::<S>.run_if(has_drag),
        hits::sweep::<S>,
        marking::mark_hostiles::<S>,
        marking::unmark_hostiles::<S>,
        risk::sense::<S>,
    );
    app.add_systems(Tick, (see, sweep.chain().in_set(Step::Sweep).ambiguous_with(Step::Sweep)))
        .add_systems(Tick, drag::restore::<S>.run_if(has_drag).before(ScriptSet));
}
