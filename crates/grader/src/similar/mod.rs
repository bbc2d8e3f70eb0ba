//! The pairs of programs that share unusually much. They are evidence for a person, and change no mark.

mod runs;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::io;

use rayon::prelude::*;

use self::runs::{Passage, runs, shared_passages};
pub use self::sources::{Author, Source};
pub(crate) use self::sources::{joined, sources};
use crate::Language;
use crate::report::spreadsheet::{self, as_text};

/// `docs/grading-reference.md` has what programs score that were written apart.
const LEAST_SIMILARITY: f64 = 0.4;
/// A line or two are alike by chance.
const LEAST_SHARED: usize = 40;
/// In a small class, "most of the class" could be just those who copied.
const LEAST_CROWD: usize = 4;

pub(crate) struct Pair {
    /// Places among the authors. The first is in the class.
    pub(crate) authors: [usize; 2],
    /// The share of the smaller program's telling runs that the other has too.
    pub(crate) similarity: f64,
    shared: usize,
}

/// Numbered lines of a file.
pub(crate) struct Excerpt<'a> {
    pub(crate) path: &'a str,
    pub(crate) lines: Vec<(usize, &'a str)>,
}

pub(crate) struct Comparison<'a> {
    pub(crate) authors: &'a [Author],
    language: Language,
    /// For each author, the runs that are neither in the skeleton nor in most of the class.
    telling: Vec<HashSet<u64>>,
    /// The likeliest first.
    pub(crate) pairs: Vec<Pair>,
}

impl<'a> Comparison<'a> {
    /// The class comes first among the `authors`, and then the earlier years.
    pub(crate) fn of(authors: &'a [Author], skeleton: &[Source], language: Language) -> Self {
        let hashes =
            |sources: &[Source]| runs(sources, language).iter().map(|run| run.hash).collect::<HashSet<_>>();
        let mut telling: Vec<_> = authors.par_iter().map(|author| hashes(&author.sources)).collect();
        let (mut submissions, mut counts) = (HashSet::new(), HashMap::<_, usize>::new());
        for (author, own) in authors.iter().zip(&telling).filter(|(_, own)| !own.is_empty()) {
            if author.submission.as_ref().is_some_and(|submission| submissions.insert(submission)) {
                own.iter().for_each(|&hash| *counts.entry(hash).or_default() += 1);
            }
        }
        let (given, crowd) = (hashes(skeleton), LEAST_CROWD.max(submissions.len() / 2 + 1));
        for own in &mut telling {
            own.retain(|hash| !given.contains(hash) && counts.get(hash).is_none_or(|&count| count < crowd));
        }
        let pairs = pairs(authors, &telling);
        Self { authors, language, telling, pairs }
    }

    /// The code that a pair shares, with the strongest evidence first.
    pub(crate) fn side_by_side(&self, pair: &Pair) -> Vec<[Excerpt<'a>; 2]> {
        let [one, other] = pair.authors.map(|author| &self.authors[author].sources);
        let excerpt = |sources: &'a [Source], Passage { file, lines }: Passage| {
            let numbered = (1..).zip(sources[file].text.lines()).take(lines.end() + 1).skip(*lines.start());
            Excerpt { path: &sources[file].path, lines: numbered.collect() }
        };
        let passages = shared_passages(
            &runs(one, self.language),
            &runs(other, self.language),
            &self.telling[pair.authors[0]],
        );
        passages
            .into_iter()
            .take(6)
            .map(|[left, right]| [excerpt(one, left), excerpt(other, right)])
            .collect()
    }

    pub(crate) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut table = spreadsheet::writer();
        table.write_record(["student", "other", "similarity", "shared_runs"])?;
        for Pair { authors, similarity, shared } in &self.pairs {
            let [student, other] = authors.map(|author| as_text(&self.authors[author].name));
            table.write_record([student, other, format!("{similarity:.2}"), shared.to_string()])?;
        }
        table.into_inner().map_err(|error| error.into_error())
    }
}

fn pairs(authors: &[Author], telling: &[HashSet<u64>]) -> Vec<Pair> {
    let mut owners = HashMap::<_, Vec<_>>::new();
    for (author, own) in telling.iter().enumerate() {
        own.iter().for_each(|&hash| owners.entry(hash).or_default().push(author));
    }
    let mut pairs = Vec::new();
    for one in (0..authors.len()).filter(|&one| authors[one].submission.is_some()) {
        let mut counts = vec![0; authors.len()];
        telling[one].iter().flat_map(|hash| &owners[hash]).for_each(|&other| counts[other] += 1);
        for (other, shared) in counts.into_iter().enumerate().skip(one + 1) {
            let similarity = shared as f64 / telling[one].len().min(telling[other].len()) as f64;
            let are_partners = authors[one].submission == authors[other].submission;
            if shared >= LEAST_SHARED && similarity >= LEAST_SIMILARITY && !are_partners {
                pairs.push(Pair { authors: [one, other], similarity, shared });
            }
        }
    }
    pairs.sort_by(|one, other| {
        other.similarity.total_cmp(&one.similarity).then(other.shared.cmp(&one.shared))
    });
    pairs
}
