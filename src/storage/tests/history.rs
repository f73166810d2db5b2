use super::*;
use crate::{
    game::{GameEvent, RunSetup, ShipKind},
    storage::history::Attempt,
};

#[test]
fn an_attacks_old_best_is_kept_apart_from_scores_that_count_risk_and_its_tries_add_up() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "Next Line");
    let old = format!(
        "[[attack]]\nname = \"{name}\"\nship = \"scatter\"\ndifficulty = \"normal\"\ntries = 4\nclears = 1\nbest = 900\n"
    );
    fs::write(folder.path().join("history.toml"), old).unwrap();
    let mut latest = None;
    let mut after = |event: GameEvent| {
        let change = Attempt::follow(&mut latest, &event, RunSetup::default()).unwrap();
        let history = History::update(folder.path(), &[change], &mut default()).0;
        let record = history.of(name, ShipKind::default(), Difficulty::Normal).unwrap();
        (record.tries, record.best, record.counts_risk)
    };
    assert_eq!(after(GameEvent::AttackStart { name: name.to_owned() }), (5, 900, false));
    assert_eq!(after(GameEvent::AttackScored(300)), (5, 300, true));
    assert!(fs::read_to_string(folder.path().join("history.toml")).unwrap().contains("best = 900"));
}
