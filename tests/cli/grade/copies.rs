//! A student who hands in several programs.

use super::class::only;
use super::*;

fn grade_copies(modes: &str, copies: &[(String, String)]) -> Run {
    let mut folder =
        Folder::new().with("few.toml", only("planet grade both", &["swamp-cost", "trap-springs"]));
    for (place, program) in copies {
        folder = folder.with(&format!("ann/{place}/StrangePlanet.py"), program);
    }
    folder.run(&format!("planet grade {modes} --dir ann --rubric few.toml"), "")
}

#[test]
fn each_mode_is_graded_with_the_copy_that_plays_it_best_whatever_its_name() {
    let padding = "# The largest copy is tried first.\n".repeat(200);
    let copies = [
        ("basic".to_owned(), format!("{padding}raise NotImplementedError")),
        ("final".to_owned(), planted("hp - 1, oxygen - 1", "hp - 1, oxygen") + &padding),
        ("old/skeleton".to_owned(), STUDENT.to_owned()),
    ];
    let run = grade_copies("both", &copies);
    assert_eq!(run.code, 0, "{}", run.out);
    for note in ["basic game was graded with final/", "extension game was graded with old/skeleton/"] {
        assert!(run.out.contains(note), "{}", run.out);
    }
}

#[test]
fn only_so_many_copies_are_tried_and_the_note_says_so() {
    let broken = format!("raise NotImplementedError\n{STUDENT}");
    let mut copies: Vec<_> = (0..8).map(|number| (format!("v{number}"), broken.clone())).collect();
    copies.push(("v8".to_owned(), STUDENT.to_owned()));
    let run = grade_copies("basic", &copies);
    assert!(run.code == 1 && run.out.contains("Only 8 were tried"), "{}", run.out);
}
