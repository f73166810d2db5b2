//! Things for a screen to show or a speaker to sound. The simulation never reads them.

use bevy::prelude::*;

use super::steps::Step;
use crate::bullets::{Lasers, Tick};

/// Old events are dropped past this many. An app with frames clears them long before that.
const MOST_UNREAD: usize = 2048;

#[derive(Event, Clone, Debug, PartialEq)]
pub(crate) enum GameEvent {
    /// The ship fired a volley.
    Fired,
    /// A shot struck an enemy.
    Struck {
        at: Vec2,
    },
    /// An enemy or a boss of this radius was destroyed.
    Explosion {
        at: Vec2,
        radius: f32,
    },
    Graze {
        at: Vec2,
    },
    /// Specks were marked, and added to the gauge.
    Marked,
    GaugeFull,
    Committed {
        at: Vec2,
        size: u32,
        points: u64,
    },
    /// A commit removed a bullet that was about to hit the ship. It comes before `Committed`.
    Parried {
        at: Vec2,
    },
    /// A shot dug into a body.
    Carved {
        at: Vec2,
    },
    LimbCut {
        at: Vec2,
    },
    /// A whole body burst.
    Burst {
        at: Vec2,
    },
    LaserWarning,
    LaserFired,
    Pickup,
    PowerUp,
    Bomb {
        at: Vec2,
    },
    /// A Flush cleared a column ahead of the ship.
    ColumnFlushed {
        from: Vec2,
        to: Vec2,
        radius: f32,
    },
    /// `count` bullets within `radius` of `at` went in one bulk removal.
    Shockwave {
        at: Vec2,
        radius: f32,
        count: usize,
    },
    /// The ship was hit, and the deathbomb window is open.
    Hit {
        at: Vec2,
    },
    Death {
        at: Vec2,
    },
    Extend,
    BossWarning {
        name: String,
    },
    AttackStart {
        name: String,
    },
    /// What an attack scored, with its bonus. It follows `AttackEnd`.
    AttackScored(u64),
    AttackEnd(AttackResult),
    /// What the time that was left in a beaten attack has paid.
    TimeBonus(u64),
    /// The attack under way can no longer pay its bonus.
    BonusLost,
    /// Points that were won at one place.
    Scored {
        at: Vec2,
        points: u64,
    },
    /// An attack was beaten with no hit and no bomb.
    Bonus {
        points: u64,
    },
    StageStart {
        stage: usize,
    },
    /// Swarm has begun.
    ArenaStart,
    NestOpened {
        at: Vec2,
    },
    StageClear {
        bonus: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AttackResult {
    /// If `false`, the attack's time ran out.
    pub is_beaten: bool,
    pub was_hit: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_event::<GameEvent>()
        .add_systems(Tick, (drop_unread, announce_lasers).chain().in_set(Step::Prepare));
}

/// Bevy clears events once a frame, so a headless run, which has no frames, needs this instead.
fn drop_unread(mut events: ResMut<Events<GameEvent>>) {
    if events.iter_current_update_events().len() > MOST_UNREAD {
        events.update();
    }
}

fn announce_lasers(lasers: Res<Lasers>, mut events: EventWriter<GameEvent>) {
    let all = || lasers.warnings().iter();
    events.write_batch(all().any(|it| it.age == 1).then_some(GameEvent::LaserWarning));
    events.write_batch(all().any(|it| it.age + 1 == it.warning).then_some(GameEvent::LaserFired));
}
