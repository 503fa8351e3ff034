//! The plans or strategies that were loaded last. Most cells of a sweep have the same, and so share them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::document::Doctrine;
use crate::formula::Names;
use crate::rules::Rules;
use crate::source::{Node, Problems};

/// Enough for both armies, while a sweep alternates between a few values.
const ROOM: usize = 16;

/// Its clones share one cache.
#[derive(Clone, Debug)]
pub struct LoadCache<T>(Arc<Mutex<VecDeque<Loaded<T>>>>);

/// A plan or a strategy, and all that went into it.
#[derive(Debug)]
struct Loaded<T> {
    given: Node,
    params: Option<Node>,
    names: [Vec<String>; 3],
    doctrine: T,
}

impl<T> Default for LoadCache<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Doctrine + Clone> LoadCache<T> {
    /// As `Doctrine::load`.
    pub fn load(
        &self,
        given: &Node,
        params: Option<&Node>,
        rules: &Rules,
        names: Option<Names<'_>>,
        problems: &mut Problems,
    ) -> Option<T> {
        // The name of a file does not tell what the file holds now.
        let Some(Names { brigades, sectors, places }) = names.filter(|_| given.text().is_none()) else {
            return T::load(given, params, rules, names, problems);
        };
        let lists = [brigades, sectors, places];
        let fits = |it: &&Loaded<T>| {
            it.given == *given
                && it.params.as_ref() == params
                && it.names == lists
                && it.doctrine.document().fits(rules)
        };
        if let Some(loaded) = self.contents().iter().find(fits) {
            return Some(loaded.doctrine.clone());
        }
        let doctrine = T::load(given, params, rules, names, problems)?;
        // A cache hit reports no problems, so a file that may have one is not cached.
        if problems.is_empty() {
            let (given, params, names) = (given.clone(), params.cloned(), lists.map(<[_]>::to_vec));
            let mut contents = self.contents();
            contents.truncate(ROOM - 1);
            contents.push_front(Loaded { given, params, names, doctrine: doctrine.clone() });
        }
        Some(doctrine)
    }

    fn contents(&self) -> MutexGuard<'_, VecDeque<Loaded<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doctrine::Plan;
    use crate::source::Source;

    #[test]
    fn a_plan_is_shared_only_if_all_that_went_into_it_is_the_same() {
        let parse = |text| Node::parse(&Source::built_in("test.toml", text)).unwrap();
        let text =
            "params = { late = 3 }\nrule = [{ when = 'brigade == \"Left\"', want = 'hold' }, { want = 'assault' }]";
        let (cache, given, later) = (LoadCache::<Plan>::default(), parse(text), parse("late = 5.0"));
        let load = |given: &Node, params, brigades: [&str; 2]| {
            let (brigades, mut problems) = (brigades.map(str::to_owned), Problems::default());
            let plan = cache.load(
                given,
                params,
                &crate::scenario::fixtures::rules(&[]),
                Some(Names { brigades: &brigades, sectors: &[], places: &[] }),
                &mut problems,
            );
            problems.finish(plan)
        };
        let first = load(&given, None, ["Left", "Right"]).unwrap();
        let is_shared = |plan: Result<Plan, Problems>| std::ptr::eq(plan.unwrap().document(), first.document());
        assert!(is_shared(load(&given.clone(), None, ["Left", "Right"])));
        assert!(!is_shared(load(&given, None, ["Right", "Left"])));
        assert!(!is_shared(load(&parse(text), None, ["Left", "Right"])));
        assert_eq!(load(&given, Some(&later), ["Left", "Right"]).unwrap().document().params(), [("late".into(), 5.0)]);
        let unknown = parse("early = 1.0");
        for _ in 0..2 {
            assert!(load(&given, None, ["Van", "Rear"]).is_err());
            assert!(load(&given, Some(&unknown), ["Left", "Right"]).is_err());
        }
    }
}
