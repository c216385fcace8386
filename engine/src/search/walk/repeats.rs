//! The questions of a walk that are open or waiting, and which may therefore be assumed.

use crate::model::failure::Stop;
use crate::search::Result;
use crate::search::store::{are_same, hash};
use crate::support::memory;
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// It has this place on the path.
    Open(u32),
    /// The pursuer fails there, if the assumptions hold.
    Waiting,
    /// The pursuer succeeds there. It only keeps its ticket.
    Spent,
}

/// A position with a threshold.
#[derive(Clone, Copy)]
pub struct Question {
    pub threshold: i64,
    pub stage: Stage,
    pub is_assumed: bool,
    hash: u32,
    /// The latest earlier question with the same head.
    earlier: u32,
}

/// A question that is open.
#[derive(Clone, Copy)]
pub struct Open {
    pub ticket: u32,
    /// Its place among the walk's frames.
    pub height: u32,
    /// The earliest ticket that has been assumed below it.
    pub earliest: u32,
    /// How many moves on the path to it gain.
    pub gains: u32,
    /// Whether an assumption below it has turned out false.
    pub is_spoilt: bool,
}

/// Questions in the order that they came up, which gives each its *ticket*.
#[derive(Default)]
pub struct Repeats {
    pub questions: Vec<Question>,
    pub path: Vec<Open>,
    /// Whether false assumptions are undone at once.
    pub is_impatient: bool,
    words: usize,
    keys: Vec<u64>,
    /// For the low bits of a hash, the latest question that has them.
    heads: Vec<u32>,
}

impl Repeats {
    #[inline]
    pub fn reset(&mut self, words: usize) {
        self.drop_from(0);
        self.path.clear();
        self.is_impatient = false;
        self.words = words;
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        (self.questions.len() * (size_of::<Question>() + 8 + 8 * self.words)
            + self.path.len() * size_of::<Open>()) as u64
    }

    #[inline]
    pub fn key(&self, ticket: u32) -> &[u64] {
        &self.keys[ticket as usize * self.words..][..self.words]
    }

    /// The ticket of the latest question about `key`, or of the one before a `later` one.
    #[inline]
    pub fn about(&self, key: &[u64], later: Option<u32>) -> Option<u32> {
        let mut ticket = match later {
            Some(later) => self.questions[later as usize].earlier,
            None => *self.heads.get(hash(key) as usize & self.heads.len().wrapping_sub(1))?,
        };
        while ticket != NONE && !are_same(self.key(ticket), key) {
            ticket = self.questions[ticket as usize].earlier;
        }
        if ticket == NONE { None } else { Some(ticket) }
    }

    /// Notes that the last open question assumes the one with this `ticket`.
    #[inline]
    pub fn rely_on(&mut self, ticket: u32) {
        self.questions[ticket as usize].is_assumed = true;
        if let Some(last) = self.path.last_mut() {
            last.earliest = last.earliest.min(ticket);
        }
    }

    /// Opens a question about `key`, unless there are too many for `room` bytes.
    #[inline]
    pub fn open(&mut self, key: &[u64], threshold: i64, height: u32, gains: u32, room: u64) -> Result<()> {
        let ticket = self.questions.len();
        if self.bytes() > room || ticket as u64 >= 1 << 31 {
            return Err(Stop::Memory.into());
        }
        let stage = Stage::Open(self.path.len() as u32);
        let open = Open { ticket: ticket as u32, height, earliest: ticket as u32, gains, is_spoilt: false };
        let question =
            Question { threshold, stage, is_assumed: false, hash: hash(key) as u32, earlier: NONE };
        memory::push(&mut self.path, open)?;
        memory::extend(&mut self.keys, key)?;
        memory::push(&mut self.questions, question)?;
        let mut first_unlinked = ticket;
        if ticket >= self.heads.len() {
            self.heads.clear();
            memory::lengthen(&mut self.heads, (2 * ticket).max(16), NONE)?;
            first_unlinked = 0;
        }
        let mask = self.heads.len() - 1;
        for ticket in first_unlinked..=ticket {
            let question = &mut self.questions[ticket];
            question.earlier =
                core::mem::replace(&mut self.heads[question.hash as usize & mask], ticket as u32);
        }
        Ok(())
    }

    /// Drops the questions that are open from `height` on, and all that came up after them.
    #[inline]
    pub fn abandon(&mut self, height: usize) {
        while let Some(&open) = self.path.last()
            && open.height as usize >= height
        {
            self.path.pop();
            self.drop_from(open.ticket);
        }
    }

    #[inline]
    pub fn drop_from(&mut self, ticket: u32) {
        let mask = self.heads.len().wrapping_sub(1);
        while self.questions.len() > ticket as usize
            && let Some(question) = self.questions.pop()
        {
            self.heads[question.hash as usize & mask] = question.earlier;
        }
        self.keys.truncate(self.questions.len() * self.words);
    }
}
