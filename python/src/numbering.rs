//! Actions as an environment's numbers, and as the bot protocol's text.

use fogbound_engine::Session;
use pyo3::PyResult;

use crate::errors;
use crate::tasks::Task;

pub(crate) fn text<G: Task>(view: G::View<'_>, number: i64) -> PyResult<String> {
    let actions = G::shape(view).actions;
    let number = usize::try_from(number).ok().filter(|&number| number < actions);
    Ok(G::action(view, number.ok_or_else(|| errors::no_such_action(actions))?).to_string())
}

pub(crate) fn number<G: Task>(view: G::View<'_>, typed: &str) -> PyResult<usize> {
    let action: G::Action = typed.parse().map_err(errors::value)?;
    find::<G>(view, &action).ok_or_else(|| errors::no_number(typed))
}

fn find<G: Task>(view: G::View<'_>, action: &G::Action) -> Option<usize> {
    let numbered = || (0..G::shape(view).actions).map(|number| G::action(view, number));
    // An action may name an area in another letter case.
    let key = |action: &G::Action| action.to_string().to_lowercase();
    numbered()
        .position(|each| each == *action)
        .or_else(|| numbered().position(|each| key(&each) == key(action)))
}

/// The advisor's action and its reason. If that action has no number, it is the best of those that have one.
pub(crate) fn hint<G: Task>(session: &Session<G>) -> Option<(usize, String)> {
    let view = session.view();
    let advice = G::advise(view).filter(|_| !session.status().is_over())?;
    if let Some(number) = find::<G>(view, &advice.action) {
        return Some((number, advice.why));
    }
    (0..G::shape(view).actions)
        .filter_map(|number| Some((number, G::appraise(view, &G::action(view, number))?)))
        .min_by(|(_, one), (_, other)| other.value.total_cmp(&one.value))
        .map(|(number, appraisal)| (number, appraisal.remark))
}
