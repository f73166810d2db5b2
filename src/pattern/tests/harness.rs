//! The least host that can run a pattern, and XML shorthands.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    bullets::Style,
    pattern::{
        Fault, Pattern,
        limits::MAX_WORK_PER_TICK,
        run::{Body, FiredShot, Host, Script, Status},
    },
};

pub(super) const FLOWER: &str = include_str!("../../../tests/patterns/flower.xml");
pub(super) const RELAY: &str = include_str!("../../../tests/patterns/relay.xml");
pub(super) const SIDEWAYS: &str = include_str!("../../../tests/patterns/sideways.xml");
pub(super) const SLOPPY: &str = include_str!("../../../tests/patterns/sloppy.xml");

pub(super) const RANK: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fired {
    pub(super) tick: u32,
    pub(super) position: [f32; 2],
    pub(super) direction: f64,
    pub(super) speed: f64,
    pub(super) style: Style,
}

/// The target is straight to the right of the origin, so aiming from there gives 90 degrees.
/// `$rand` counts up: 0.125, 0.25, 0.375 and so on.
#[derive(Default)]
pub(super) struct TestHost {
    pub(super) fired: Vec<Fired>,
    pub(super) allowance: u32,
    tick: u32,
    draws: u32,
    born: Vec<(Script, Body)>,
}

impl Host for TestHost {
    fn rank(&self) -> f64 {
        RANK
    }

    fn random(&mut self) -> f64 {
        self.draws += 1;
        f64::from(self.draws % 8) / 8.0
    }

    fn target(&self) -> [f32; 2] {
        [100.0, 0.0]
    }

    fn fire(&mut self, &Body { position, .. }: &Body, shot: FiredShot) {
        let (script, FiredShot { direction, speed, look, .. }) = (Script::bullet(&shot), shot);
        self.fired.push(Fired { tick: self.tick, position, direction, speed, style: look.style });
        self.born.extend(script.map(|script| (script, Body::new(position, direction, speed))));
    }

    fn work_allowance(&mut self) -> &mut u32 {
        &mut self.allowance
    }
}

impl TestHost {
    pub(super) fn with_allowance(allowance: u32) -> Self {
        Self { allowance, ..Self::default() }
    }
}

pub(super) fn emitter_body() -> Body {
    Body::new([0.0; 2], 180.0, 0.0)
}

/// Every shot of the emitter and of its bullets, in order.
pub(super) fn try_run(pattern: &Pattern, ticks: u32, allowance: u32) -> Result<Vec<Fired>, Fault> {
    let mut host = TestHost::default();
    let mut live = vec![(Script::emitter(pattern), emitter_body())];
    for tick in 0..ticks {
        (host.tick, host.allowance) = (tick, allowance);
        for (mut script, mut body) in std::mem::take(&mut live) {
            if script.skip_if_waiting()
                || script.step(pattern, &mut body, &mut host)? == Status::Running
            {
                let ([x, y], [dx, dy]) = (body.position, body.velocity());
                live.push((script, Body { position: [x + dx, y + dy], ..body }));
            }
        }
        live.append(&mut host.born);
    }
    Ok(host.fired)
}

pub(super) fn run(xml: &str) -> Vec<Fired> {
    try_run(&compile(xml), 40, MAX_WORK_PER_TICK).unwrap()
}

pub(super) fn directions(xml: &str) -> Vec<f64> {
    run(xml).iter().map(|shot| shot.direction).collect()
}

pub(super) fn speeds(xml: &str) -> Vec<f64> {
    run(xml).iter().map(|shot| shot.speed).collect()
}

pub(super) fn timed_speeds(xml: &str) -> Vec<(u32, f64)> {
    run(xml).iter().map(|shot| (shot.tick, shot.speed)).collect()
}

/// The emitter's status and body after each step, until it stops running. It does not move.
pub(super) fn history(xml: &str) -> Vec<(Status, Body)> {
    let pattern = compile(xml);
    let (mut script, mut body) = (Script::emitter(&pattern), emitter_body());
    let mut host = TestHost::with_allowance(MAX_WORK_PER_TICK);
    let mut history = Vec::new();
    while history.last().is_none_or(|&(status, _)| status == Status::Running) {
        history.push((script.step(&pattern, &mut body, &mut host).unwrap(), body));
    }
    history
}

pub(super) fn compile(xml: &str) -> Pattern {
    Pattern::from_bytes("t.xml", xml.as_bytes()).unwrap()
}

pub(super) fn error(bytes: impl AsRef<[u8]>) -> String {
    Pattern::from_bytes("t.xml", bytes.as_ref()).unwrap_err().to_string()
}

pub(super) fn warnings(xml: &str) -> Vec<String> {
    compile(xml).warnings().iter().map(ToString::to_string).collect()
}

/// A file whose top action holds `steps`, which start at line 2, column 1.
pub(super) fn top(steps: &str) -> String {
    file(steps, "")
}

pub(super) fn file(steps: &str, definitions: &str) -> String {
    format!("<bulletml><action label='top'>\n{steps}\n</action>{definitions}</bulletml>")
}

/// A shot that reports the value of an expression as its speed.
pub(super) fn mark(expression: &str) -> String {
    format!("<fire><speed>{expression}</speed><bullet/></fire>")
}

pub(super) fn repeat(times: &str, steps: &str) -> String {
    format!("<repeat><times>{times}</times><action>{steps}</action></repeat>")
}

pub(super) fn seeded() -> Config {
    Config {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
