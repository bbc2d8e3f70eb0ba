use fogbound_engine::Rng;

use super::*;

/// A function of random shape. Its names start with `name`, and `remark` ends its lines.
fn function(seed: u64, name: &str, remark: &str) -> String {
    let mut rng = Rng::new(seed);
    let mut code = format!("def {name}({name}1, {name}2):\n");
    for _ in 0..12 {
        let mut value = format!("{name}1");
        for _ in 0..4 {
            let forms = ["@ + 1", "-@", "[@]", "N(@)", "N[@]", "@ < N", "@ and N", "{@: 'text'}", "N * @"];
            value = forms[rng.between(0, 8) as usize].replace('N', name).replace('@', &format!("({value})"));
        }
        code += &format!("    {name}2 = {value}{remark}\n");
    }
    code
}

fn program(functions: &[u64]) -> Vec<Source> {
    vec![Source {
        path: "a.py".into(),
        text: functions.iter().map(|&seed| function(seed, "f", "")).collect(),
    }]
}

fn class(programs: &[&[u64]]) -> Vec<Author> {
    let author = |(number, functions): (usize, &&[u64])| Author {
        name: number.to_string(),
        submission: Some(number.to_string()),
        sources: program(functions),
    };
    programs.iter().enumerate().map(author).collect()
}

fn listed(authors: &[Author], skeleton: &[u64]) -> Vec<[usize; 2]> {
    Comparison::of(authors, &program(skeleton), Language::Python)
        .pairs
        .iter()
        .map(|pair| pair.authors)
        .collect()
}

#[test]
fn a_copy_is_found_under_new_names_comments_order_and_padding() {
    let mut authors = class(&[&[1, 2], &[3, 4], &[5, 6], &[]]);
    let disguised = [9, 4, 8, 3, 7].map(|seed| function(seed, "mine", "  # I wrote this\n"));
    authors[3].sources[0].text = disguised.concat().replace(":\n", " -> int:\n    'My own.'\n");
    let comparison = Comparison::of(&authors, &[], Language::Python);
    let [pair] = &comparison.pairs[..] else { panic!("{} pairs", comparison.pairs.len()) };
    assert!(pair.authors == [1, 3] && pair.similarity > 0.85, "{}", pair.similarity);
    for [original, copy] in &comparison.side_by_side(pair)[..2] {
        let code = |excerpt: &Excerpt| excerpt.lines.iter().filter(|(_, line)| line.contains(" = ")).count();
        assert!(code(original) >= 12 && code(original) == code(copy));
    }
}

#[test]
fn the_skeleton_and_what_most_of_the_class_has_are_left_out() {
    let two = class(&[&[1, 2, 3, 10], &[1, 2, 3, 11]]);
    assert_eq!((listed(&two, &[]), listed(&two, &[1, 2, 3])), (vec![[0, 1]], vec![]));
    let five = class(&[&[1, 2, 3, 10], &[1, 2, 3, 11], &[1, 2, 3, 12], &[1, 2, 3, 11], &[1, 2, 3]]);
    assert_eq!(listed(&five, &[]), [[1, 3]]);
}

#[test]
fn partners_are_no_pair_and_neither_are_two_from_earlier_years() {
    let mut authors = class(&[&[1], &[1], &[2], &[2], &[2]]);
    authors[1].submission = authors[0].submission.clone();
    authors[3..].iter_mut().for_each(|author| author.submission = None);
    assert_eq!(listed(&authors, &[]), [[2, 3], [2, 4]]);
}

#[test]
fn the_index_finds_the_pairs_that_comparing_every_two_does() {
    let mut rng = Rng::new(1);
    let programs: Vec<[u64; 3]> = (0..30).map(|_| [(); 3].map(|()| rng.between(1, 9).into())).collect();
    let authors = class(&programs.iter().map(|own| &own[..]).collect::<Vec<_>>());
    let comparison = Comparison::of(&authors, &[], Language::Python);
    let mut plain = Vec::new();
    for (one, left) in comparison.telling.iter().enumerate() {
        for (other, right) in comparison.telling.iter().enumerate().skip(one + 1) {
            let shared = left.intersection(right).count();
            if shared >= LEAST_SHARED
                && shared as f64 >= LEAST_SIMILARITY * left.len().min(right.len()) as f64
            {
                plain.push(([one, other], shared));
            }
        }
    }
    let mut found: Vec<_> = comparison.pairs.iter().map(|pair| (pair.authors, pair.shared)).collect();
    found.sort_unstable();
    assert!(plain.len() > 10 && found == plain);
}
