//! Half a million rows that flow round walls towards the mouse, and push each other on the way.
//!
//! Hold the left button to build a wall, and the right one to dig. G shuffles the rows in memory:
//! the picture stays the same, and the frame rate in the window's title falls.

use bevy::{
    diagnostic::{DiagnosticsStore, FrameTimeDiagnosticsPlugin},
    prelude::*,
    render::camera::ScalingMode,
};
use cachestorm::*;

const ROWS: usize = 500_000;
const WORLD: Rect = Rect { min: Vec2::new(-3_200.0, -1_800.0), max: Vec2::new(3_200.0, 1_800.0) };
const CELL: f32 = 8.0;
/// The way to the goal is found on coarser cells, which is enough for walls this thick.
const FLOW_CELL: f32 = 40.0;
const WALL_RADIUS: f32 = 50.0;

#[derive(Resource)]
struct Level {
    goal: Vec2,
    walls: Walls,
    flow: Flow,
    /// The number of rows in each cell.
    counts: Grid<i32>,
    /// The velocity that each cell asks of its rows.
    pushes: Grid<Vec2>,
}

fn main() -> AppExit {
    let cells = Cells::new(WORLD, CELL);
    let mut walls = Walls::new(cells);
    for nth in 0..24 {
        let across = (nth / 4) as f32 * 800.0 - 2_000.0;
        let up = (nth % 4) as f32 * 850.0 - 1_450.0 + (nth / 4 % 2) as f32 * 400.0;
        let (center, half) = (Vec2::new(across, up), heading(1.2 + 0.7 * (nth % 2) as f32) * 230.0);
        walls.set(
            Zone::Capsule { from: center - half, to: center + half, radius: WALL_RADIUS },
            true,
        );
    }
    let flow = Flow::new(Cells::new(WORLD, FLOW_CELL));
    let level =
        Level { goal: Vec2::ZERO, walls, flow, counts: Grid::new(cells), pushes: Grid::new(cells) };
    App::new()
        .add_plugins((DefaultPlugins, FrameTimeDiagnosticsPlugin::default()))
        .add_plugins((BulletPlugin::default(), BulletRenderPlugin::default()))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(level)
        .add_systems(Startup, set_up)
        .add_systems(Tick, (use_mouse, steer, fly, pour).chain())
        .add_systems(Update, switch_sorting)
        .add_systems(PostUpdate, draw_walls.in_set(SyncSet))
        .run()
}

fn set_up(mut commands: Commands, mut rows: ResMut<Table>, level: Res<Level>) {
    rows.keep_sorted(Some(level.counts.cells()));
    let scaling_mode =
        ScalingMode::AutoMin { min_width: WORLD.width(), min_height: WORLD.height() };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((BulletCamera, Projection::from(projection), Msaa::Off));
}

fn use_mouse(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut level: ResMut<Level>,
) {
    let pointer =
        window.cursor_position().and_then(|it| camera.0.viewport_to_world_2d(camera.1, it).ok());
    let Some(center) = pointer else { return };
    if buttons.any_pressed([MouseButton::Left, MouseButton::Right]) {
        let is_solid = buttons.pressed(MouseButton::Left);
        level.walls.set(Zone::Disc { center, radius: WALL_RADIUS }, is_solid);
    } else {
        level.goal = center;
    }
}

/// No row looks at another. The rows are counted into a grid, and each then reads its own cell.
fn steer(mut rows: BulletCommands, mut level: ResMut<Level>, strategy: Res<Strategy>) {
    let Level { goal, walls, flow, counts, pushes } = &mut *level;
    flow.advance(walls, [*goal], 1_000);
    counts.sum(rows.table(), |_, _| 1);
    pushes.par_fill(&strategy, |cell| {
        let way = *flow.directions().at(counts.cells().center(cell));
        let crowding = counts.slope(cell).clamp(IVec2::splat(-12), IVec2::splat(12));
        way * 6.0 - crowding.as_vec2() * 0.7
    });
    rows.par_read_cells(pushes, |rows, pushes| {
        for ((vx, vy), push) in rows.vx.iter_mut().zip(rows.vy).zip(pushes) {
            *vx += 0.1 * (push.x - *vx);
            *vy += 0.1 * (push.y - *vy);
        }
    });
}

fn fly(mut rows: BulletCommands, level: Res<Level>) {
    rows.collide_with_walls(&level.walls, WallContact::Slide);
    rows.sweep(WORLD, Rect::EMPTY, |_| {});
    rows.despawn_in(Zone::Disc { center: level.goal, radius: 90.0 });
}

/// New rows come in along the left edge and the right, in bands of colour.
fn pour(mut rows: BulletCommands) {
    let (now, missing) = (rows.now(), ROWS.saturating_sub(rows.population()));
    rows.spawn_batch((0..missing.min(1_000) as u32).map(|nth| {
        let (key, side) = (Key::new(now).child(nth), nth as usize % 2);
        let (inwards, up) = ([Vec2::X, Vec2::NEG_X][side], key.child(0).fraction());
        let position =
            Vec2::Y * (up - 0.5) * 3_400.0 - inwards * (3_050.0 + 100.0 * key.fraction());
        let tints =
            [[Tint::Red, Tint::Orange, Tint::Magenta], [Tint::Cyan, Tint::Blue, Tint::Green]];
        let style = Style::new(Shape::Drop, tints[side][(up * 3.0) as usize], 3.5);
        Bullet::new(now, position, inwards * 6.0, style).lasting(2_000)
    }));
}

/// Each run of solid cells is one line.
fn draw_walls(level: Res<Level>, mut strokes: Strokes) {
    let (cells, mut pen) = (level.walls.cells(), strokes.pen(1_000.0));
    pen.paint(Color::srgb(0.25, 0.3, 0.4), 2.0 * CELL);
    for y in 0..cells.size().y {
        let line =
            Vec::from_iter((0..cells.size().x).map(|x| cells.center(UVec2::new(x, y).as_ivec2())));
        let solid = line.split(|&point| !level.walls.is_solid(point));
        for run in solid.filter(|run| !run.is_empty()) {
            pen.line(run[0], run[run.len() - 1]);
        }
    }
}

fn switch_sorting(
    keys: Res<ButtonInput<KeyCode>>,
    diagnostics: Res<DiagnosticsStore>,
    mut strategy: ResMut<Strategy>,
    mut window: Single<&mut Window>,
) {
    if keys.just_pressed(KeyCode::KeyG) {
        let is_sorted = strategy.sorting == Sorting::ByCell;
        strategy.sorting = if is_sorted { Sorting::Shuffled } else { Sorting::ByCell };
    }
    let fps = diagnostics.get(&FrameTimeDiagnosticsPlugin::FPS).and_then(|it| it.average());
    window.title = format!("Sorting: {}, {:.0} FPS", strategy.sorting, fps.unwrap_or_default());
}
