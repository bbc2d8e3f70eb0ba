use fogbound_encounter::Encounter;
use fogbound_engine::{Budget, Grade, Session};

#[test]
fn a_search_that_runs_out_keeps_its_last_whole_turn_and_says_so() {
    let mut game = Session::<Encounter>::generate("hard", 1).unwrap();
    assert!(!game.hint().unwrap().why.contains("limit of work"));
    let budget = Budget::new(200_000);
    let advice = game.hint_within(&budget).unwrap();
    assert!(game.legal().contains(&advice.action) && advice.why.contains("limit of work"), "{advice:?}");
    assert!(budget.spent() <= 200_000, "{}", budget.spent());
    let reviewed = game.review_action_within(&game.legal()[0], &Budget::new(0)).unwrap();
    assert!(reviewed.grade == Grade::Good && reviewed.remark.contains("not fully judged"), "{reviewed:?}");
}
