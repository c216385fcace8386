//! The edges of a space whose places are looked up, listed beforehand.
//!
//! The walk asks for one place at a time, and would wait for memory at every move. Here threads share the places
//! out, and each looks up many results at once. Whatever is unusual is left out, for the walk to meet in its own order.

use super::{Edge, Lead, State};
use crate::model::failure::{Failure, GiveUp};
use crate::model::job::Job;
use crate::model::parallel;
use crate::model::rules::{Offer, Tuning};
use crate::space::build::{Explored, Space};
use crate::support::memory;
use alloc::vec;
use alloc::vec::Vec;

/// How many places are fetched at once.
pub const GROUP: usize = 32;
/// The places of one task.
const BLOCK: usize = 1 << 11;
/// A block keeps no more edges than this, so that memory stays in proportion to the table.
const MAX_EDGES: usize = 16 * BLOCK;

/// An [`Edge`] to a place, if its gain and weight are small.
#[derive(Clone, Copy)]
pub struct Small {
    pub target: u32,
    pub gain: i16,
    /// The weight, or 0 if nothing is drawn, times 4; plus 2 if the turn is kept, plus 1 if it begins a move.
    rest: u16,
}

#[derive(Default)]
struct Block {
    /// Where the edges of each place begin, and then where the last end. A place with none is left out.
    starts: Vec<u16>,
    edges: Vec<Small>,
}

#[derive(Default)]
pub struct Stored {
    blocks: Vec<Block>,
}

impl Stored {
    /// Lists what is worth listing, which may be nothing.
    pub fn of<R: Tuning>(
        rules: &mut R,
        space: &impl Space,
        states: &[State],
        job: &mut Job<'_>,
    ) -> Result<Self, Failure> {
        let is_worth_it = job.may_hurry() && (states.len() >= BLOCK || job.is_eager());
        let Some(space) = space.as_words().filter(|_| is_worth_it) else { return Ok(Self::default()) };
        let progress = |begun| (begun * BLOCK, Some(states.len()));
        let blocks =
            parallel::map(job, rules, 0..states.len().div_ceil(BLOCK), &progress, &|rules, task, _| {
                Block::of(
                    rules,
                    space,
                    task * BLOCK,
                    &states[task * BLOCK..states.len().min((task + 1) * BLOCK)],
                )
            });
        Ok(Self { blocks: blocks? })
    }

    /// The edges of `place`; none if they were left out.
    #[inline(always)]
    fn of_place(&self, place: usize) -> &[Small] {
        let Some(block) = self.blocks.as_slice().get(place / BLOCK) else { return &[] };
        &block.edges[block.starts[place % BLOCK] as usize..block.starts[place % BLOCK + 1] as usize]
    }

    /// The edges of up to [`GROUP`] places, which are then in cache.
    #[inline(always)]
    pub fn fetch(&self, places: &[u32]) -> [&[Small]; GROUP] {
        let mut edges = [&[][..]; GROUP];
        for (at, &place) in places.iter().enumerate() {
            edges[at] = self.of_place(place as usize);
        }
        let mut touched = 0;
        for edges in &edges[..places.len()] {
            if let [first, ..] = edges {
                touched ^= first.target;
            }
        }
        core::hint::black_box(touched);
        edges
    }

    /// Places, each before all that its stored edges lead to, by Kahn's algorithm. Those that a cycle leads to
    /// are missing, as are those that very many edges do.
    pub fn order(&self, count: usize) -> Result<Vec<u32>, Failure> {
        if self.blocks.is_empty() {
            return Ok(Vec::new());
        }
        let mut arrivals: Vec<u8> = memory::zeroed(count)?;
        for block in &self.blocks {
            for edge in &block.edges {
                let left = &mut arrivals[edge.target as usize];
                *left = left.saturating_add(1);
            }
        }
        let mut order = memory::zeroed(count + 1)?;
        let mut end = 0;
        for (place, &left) in arrivals.iter().enumerate() {
            order[end] = place as u32;
            end += usize::from(left == 0);
        }
        let mut next = 0;
        while next < end {
            let group = next..end.min(next + GROUP);
            next = group.end;
            let edges = self.fetch(&order[group.clone()]);
            for &edges in &edges[..group.len()] {
                for edge in edges {
                    let left = &mut arrivals[edge.target as usize];
                    *left -= u8::from(*left != u8::MAX);
                    order[end] = edge.target;
                    end += usize::from(*left == 0);
                }
            }
        }
        order.truncate(end);
        Ok(order)
    }

    /// Appends the edges of `place`. False if they were left out.
    #[inline(always)]
    pub fn edges(&self, place: usize, edges: &mut Vec<Edge>) -> Result<bool, Failure> {
        let own = self.of_place(place);
        memory::reserve(edges, own.len())?;
        edges.extend(own.iter().map(|small| Edge {
            gain: small.gain as i64,
            weight: (small.rest >> 2).max(1) as i64,
            target: small.target,
            lead: Lead::Place,
            keeps_turn: small.keeps_turn(),
            is_first: small.rest & 1 != 0,
        }));
        Ok(!own.is_empty())
    }
}

impl Small {
    #[inline(always)]
    pub fn keeps_turn(self) -> bool {
        self.rest & 2 != 0
    }

    /// That of `offer`, as yet without its target.
    #[inline(always)]
    fn of(offer: &Offer<'_>) -> Option<Self> {
        let weight = if let Some(draw) = &offer.draw { draw.weight } else { 0 };
        let is_first = !matches!(offer.draw, Some(draw) if !draw.is_first);
        let rest = (weight as u16) << 2 | (offer.keeps_turn as u16) << 1 | is_first as u16;
        let fits = offer.gain as i16 as i64 == offer.gain && weight < 1 << 14;
        if fits { Some(Self { target: 0, gain: offer.gain as i16, rest }) } else { None }
    }
}

impl Block {
    /// The block of the places from `first` on, which have these `states`.
    fn of<R: Tuning>(
        rules: &mut R,
        space: &Explored,
        first: usize,
        states: &[State],
    ) -> Result<Self, Failure> {
        let mut position = vec![0; rules.width()];
        let position = &mut position[..rules.width()];
        let mut starts = memory::with_capacity(states.len() + 1)?;
        let mut edges = memory::with_capacity(MAX_EDGES)?;
        let mut words = memory::with_capacity(MAX_EDGES)?;
        starts.push(0);
        for (place, state) in (first..).zip(states) {
            let before = edges.len();
            if matches!(state, State::Open) && before < MAX_EDGES - MAX_EDGES / 16 {
                space.position(place, position);
                let moved = rules.moves(
                    position,
                    #[inline(always)]
                    |_, offer| match (Small::of(&offer), space.word(offer.parts)) {
                        (Some(edge), Some(word)) if edges.len() < MAX_EDGES => {
                            edges.push(edge);
                            words.push(word);
                            Ok(())
                        }
                        _ => Err(GiveUp::OtherKind.into()),
                    },
                );
                if moved.is_err() {
                    edges.truncate(before);
                    words.truncate(before);
                }
            }
            starts.push(edges.len() as u16);
        }
        let mut places = Vec::new();
        space.find_words(&words, &mut places)?;
        Self::found(starts, edges, &places, space.lacks_only_illegal())
    }

    /// Gives each edge its place. One without a place is illegal if the space `lacks_only_illegal`.
    fn found(
        mut starts: Vec<u16>,
        mut edges: Vec<Small>,
        places: &[u32],
        lacks_only_illegal: bool,
    ) -> Result<Self, Failure> {
        let mut kept = 0;
        let mut next = 0;
        for end in &mut starts[1..] {
            let before = kept;
            let mut is_usual = true;
            while next < *end as usize {
                let edge = Small { target: places[next], ..edges[next] };
                next += 1;
                if edge.target != u32::MAX {
                    edges[kept] = edge;
                    kept += 1;
                } else {
                    is_usual &= lacks_only_illegal && edge.rest >> 2 == 0;
                }
            }
            kept = if is_usual { kept } else { before };
            *end = kept as u16;
        }
        Ok(Self { starts, edges: memory::copy(&edges[..kept])? })
    }
}
