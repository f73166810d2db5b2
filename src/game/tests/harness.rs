//! A running game that a test can reach into.

use bevy::{ecs::system::SystemState, prelude::*};

use crate::{
    bullets::{
        Bullet, Projectile, Schema, Shape, Strategy, Style, Table, TableCommands, Tint,
        run_cleanup, run_one_tick,
    },
    game::{
        headless::{headless_app, play_headless},
        run::director::Director,
        *,
    },
};

pub(super) use crate::bullets::tests::all_modes;

/// It hits within 2 units of its centre.
pub(super) const PLAIN: Style = Style::new(Shape::Orb, Tint::Red, 4.0);

pub(super) fn setup(course: Course) -> RunSetup {
    RunSetup { course, ..default() }
}

pub(super) fn summary_of(setup: RunSetup, strategy: Strategy, max_ticks: u32) -> Summary {
    play_headless(setup, small_content(), strategy, |ticks| ticks >= max_ticks).result.0
}

/// Every feature, with few enough rows for immediate mode to play whole stages.
pub(super) fn small_content() -> Content {
    let (mut small, full) = (Content::default().coarse(), Content::default());
    for (stage, full) in small.stages.iter_mut().zip(full.stages) {
        stage.garbage =
            full.garbage.map(|it| content::GarbagePlan { specks: it.specks.at_most(6_000), ..it });
    }
    small
}

/// A stage that has only a boss, with `more` among its fields and `boss` among the boss's. Its one
/// attack has `attack` among its own, and fires `p.xml`, whose top action is `steps`.
#[derive(Clone, Copy, Default)]
pub(super) struct OwnStage<'a> {
    pub more: &'a str,
    pub boss: &'a str,
    pub attack: &'a str,
    pub steps: &'a str,
}

impl OwnStage<'_> {
    /// `more` is on its line 2, `boss` on line 4, and the attack on line 5.
    pub fn text(self) -> String {
        let Self { more, boss, attack, .. } = self;
        let kind = if attack.contains("twin_delay") { "FalseSharing" } else { "Prefetcher" };
        format!(
            "(name: \"S\", motto: \"\",\n{more}\nboss: (name: \"B\", kind: {kind},\n{boss}\n\
             attacks: [(name: \"A\", pattern: \"p.xml\", health: 100, seconds: 60, \
             movement: Hold(x: 0, y: 200), {attack})]))"
        )
    }

    pub fn files(self) -> Files {
        let pattern = format!("<bulletml><action label='top'>\n{}</action></bulletml>", self.steps);
        let files = [("stages/s.ron", self.text()), ("patterns/p.xml", pattern)];
        files.map(|(path, text)| (path.to_owned(), text.into_bytes().into())).into()
    }

    pub fn played_by(self, rules: Rules) -> TestGame {
        let content = Content::load(&self.files(), rules).unwrap();
        TestGame::on(content, RunSetup { rules, ..default() }, default())
    }
}

pub(super) fn course_of(name: &str) -> Course {
    attacks().into_iter().find(|(_, other)| other == name).unwrap().0
}

pub(super) fn attacks() -> Vec<(Course, String)> {
    let mut all = Vec::new();
    for (stage, content) in Content::default().stages.iter().enumerate() {
        let named = content.attacks().map(|attack| attack.name.clone()).enumerate();
        all.extend(named.map(|(attack, name)| (Course::Attack { stage, attack }, name)));
    }
    all
}

pub(super) struct TestGame(pub App);

impl TestGame {
    pub fn new(setup: RunSetup) -> Self {
        Self::with_strategy(setup, default())
    }

    /// With no garbage and coarse bodies, which most tests can do without.
    pub fn with_strategy(setup: RunSetup, strategy: Strategy) -> Self {
        Self::on(Content::default().coarse(), setup, strategy)
    }

    /// On the content as it ships.
    pub fn full(setup: RunSetup) -> Self {
        Self::on(default(), setup, default())
    }

    pub fn on(content: Content, setup: RunSetup, strategy: Strategy) -> Self {
        let mut app = headless_app(content, strategy);
        start_run(app.world_mut(), setup);
        Self(app)
    }

    /// A campaign in which nothing comes unless the test sends it.
    pub fn empty() -> Self {
        let mut game = Self::new(default());
        game.world().remove_resource::<Director>();
        game
    }

    /// In the first tick of an attack, with a ship that cannot be hit.
    pub fn watching(name: &str) -> Self {
        Self::new(setup(course_of(name))).shielded().until_attacked()
    }

    /// Goes on to the first tick of the next attack.
    pub fn until_attacked(mut self) -> Self {
        let before = self.stats().total.attacks_faced;
        self.tick_until(|game| game.stats().total.attacks_faced > before);
        self
    }

    pub fn shielded(mut self) -> Self {
        self.ship().shield_ticks = u32::MAX;
        self
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn run(&mut self) -> Mut<'_, Run> {
        self.world().resource_mut()
    }

    pub fn stock(&mut self) -> Mut<'_, Stock> {
        self.world().resource_mut()
    }

    pub fn score(&mut self) -> Mut<'_, Score> {
        self.world().resource_mut()
    }

    pub fn stats(&mut self) -> Mut<'_, Stats> {
        self.world().resource_mut()
    }

    pub fn ship(&mut self) -> Mut<'_, Ship> {
        self.world().resource_mut()
    }

    pub fn rows<S: Schema>(&self) -> Vec<S> {
        self.0.world().resource::<Table<S>>().iter().collect()
    }

    pub fn count<S: Schema>(&self) -> usize {
        self.0.world().resource::<Table<S>>().len()
    }

    pub fn gauge(&mut self) -> Mut<'_, Gauge> {
        self.world().resource_mut()
    }

    pub fn opponents(&mut self) -> Vec<Opponent> {
        let world = self.world();
        world.query::<&Opponent>().iter(world).cloned().collect()
    }

    pub fn on_screen(&self) -> usize {
        let view = self.0.world().resource::<Arena>().view;
        let (bullets, spores) = (self.rows::<Bullet>(), self.rows::<Spore>());
        let all = bullets.into_iter().chain(spores.into_iter().map(|it| it.as_bullet()));
        all.filter(|bullet| view.contains(bullet.position())).count()
    }

    pub fn take_events(&mut self) -> Vec<GameEvent> {
        self.world().resource_mut::<Events<GameEvent>>().drain().collect()
    }

    pub fn hold(&mut self, stick: Vec2, buttons: u8) {
        self.world().resource_mut::<InputLatch>().hold(TickInput::new(stick, buttons));
    }

    pub fn press(&mut self, button: u8) -> &mut Self {
        self.world().resource_mut::<InputLatch>().press(button);
        self
    }

    pub fn tick(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| run_one_tick(self.world()));
        self
    }

    pub fn tick_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        assert!((0..100_000).any(|_| done(self.tick(1))), "it never happened");
        self
    }

    pub fn edit<S: Schema>(&mut self, edit: impl FnOnce(&mut TableCommands<S>)) {
        let world = self.world();
        edit(&mut SystemState::<TableCommands<S>>::new(world).get_mut(world));
        run_cleanup(world);
    }

    /// Adds a bullet at `offset` from the ship.
    pub fn place(&mut self, offset: Vec2, velocity: Vec2) {
        let position = self.ship().position + offset;
        self.edit(|bullets| bullets.spawn(Bullet::new(bullets.now(), position, velocity, PLAIN)));
    }

    /// Has the ship hit, in one tick.
    pub fn get_hit(&mut self) -> &mut Self {
        self.ship().shield_ticks = 0;
        self.place(Vec2::ZERO, Vec2::ZERO);
        self.tick(1)
    }

    pub fn die(&mut self) -> &mut Self {
        self.get_hit().tick_until(|game| game.ship().is_flying() || !game.run().is_live())
    }
}
