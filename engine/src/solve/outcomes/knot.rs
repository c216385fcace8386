//! Solves a few positions that lie on cycles, apart from the rest of their game.

use super::cells::Cells;
use super::graph::Subgraph;
use super::retrograde;
use super::standing::Standing;
use super::successors::Best;
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::rules::DynRules;
use crate::model::rules::ValueKind;
use crate::space::build::{Lister, Space, Target};
use crate::space::keys::KeySet;
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// What solving a knot costs before its first move, in moves.
const OVERHEAD: usize = 64;

/// The outcomes of the unsolved positions that one of them leads to, itself first.
pub(super) struct Knot {
    places: KeySet,
    cells: Cells,
}

impl Knot {
    /// Solves the knot at `root`, where `known` gives what the cell of a place holds. It takes the moves that it
    /// tries from `credit`, and gives up if that runs out.
    #[cold]
    pub fn solve(
        rules: &mut dyn Lister,
        space: &dyn Space,
        root: usize,
        credit: &mut usize,
        known: &dyn Fn(&mut dyn DynRules, usize) -> Result<Standing, Failure>,
    ) -> Result<Self, Failure> {
        let mut spend = |moves| credit.checked_sub(moves).map(|left| *credit = left).ok_or(GiveUp::TooCostly);
        spend(OVERHEAD)?;
        let mut places = KeySet::of_words(4)?;
        let mut part = Subgraph::default();
        places.insert(&[root as u64])?;
        while part.nodes.len() < places.count() {
            let done = part.nodes.len();
            let waiting =
                memory::tabulate(places.count() - done, &mut |at| places.keys()[done + at] as usize)?;
            space.visit_moves(rules, &waiting, &mut |rules, place, links| {
                spend(links.len())?;
                let first_edge = part.edges.len();
                let mut best = Best::NONE;
                for link in links {
                    let (target, reached) = match link.target() {
                        Target::Place(target) => (target as u64, known(rules, target)?),
                        Target::Outside(status) => (0, Standing::of(status)),
                    };
                    if best.include(reached, link.keeps_turn()) {
                        places.insert(&[target])?;
                        part.push_edge(places.find(&[target]).unwrap_or_default(), link.keeps_turn())?;
                    }
                }
                part.push_node(part.nodes.len(), first_edge, best.or_stuck(rules, space, place)?)
            })?;
        }
        let mut open = Vec::new();
        memory::lengthen(&mut open, places.count(), Cells::byte(Standing::OPEN))?;
        let mut cells = Cells::One(open);
        retrograde::spread(vec![part], &mut cells, &mut Job::new(ValueKind::Outcome))?;
        Ok(Self { places, cells })
    }

    /// How many positions it has.
    pub fn size(&self) -> usize {
        self.places.count()
    }

    /// The place of the numbered one, and its outcome.
    pub fn outcome(&self, number: usize) -> (usize, Standing) {
        (self.places.keys()[number] as usize, self.cells.get(number))
    }
}
