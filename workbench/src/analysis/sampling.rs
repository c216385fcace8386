//! What some games of random play show, with nothing solved.

use super::Analysis;
use foregone_engine::model::rules::Status;
use std::collections::HashMap;

const PLIES_OF_A_PLAY: usize = 64;
const SAMPLES_OF_A_PLAY: usize = 8;
const STEPS_OF_A_SAMPLE: u64 = 1 << 15;
const MOST_EQUAL_PAIRS: usize = 2;
/// With fewer positions to fill, a table is tried sooner than samples are taken; with more, the user means to wait.
const LIMITS_TO_TEST: std::ops::RangeInclusive<u64> = 1 << 19..=1 << 26;

impl Analysis<'_> {
    /// The unfinished positions of at most `plies` random moves, from `start` on, each with whether the first player is
    /// to move. No move is made that ends or splits the game, or repeats a position. A fault only stops play, since
    /// solving reports it.
    pub fn random_play(&mut self, start: &[i64], plies: usize, seed: u64) -> Vec<(Vec<i64>, bool)> {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut play = vec![(start.to_vec(), true)];
        while let Some((position, is_first)) = play.last().filter(|_| play.len() <= plies) {
            let mut moves = self.successors(position).unwrap_or_default();
            dice.shuffle(&mut moves);
            let chosen = moves.into_iter().find(|step| {
                step.position.len() == start.len()
                    && play.iter().all(|(earlier, _)| *earlier != step.position)
                    && matches!(self.arbiter.status(&step.position), Ok(Status::Open))
            });
            let Some(step) = chosen else { break };
            play.push((step.position, *is_first == step.keeps_turn));
        }
        play
    }

    /// True if it is all but certain that `start` reaches more than `limit` classes of positions.
    ///
    /// However they are drawn from `limit` classes, 8√limit samples hold 32 equal pairs or more on average. A play
    /// gives only a few, since plays that meet may go on together, and then the pairs come in bunches.
    pub fn reaches_more_than(&mut self, start: &[i64], limit: u64) -> bool {
        let samples = 8 * limit.isqrt();
        // All plays begin alike, and in a game that uses its pieces up they end alike too.
        let at_the_end_or_middle = |analysis: &mut Self| {
            analysis.finds_distinct(start, samples, 1) || analysis.finds_distinct(start, samples, 2)
        };
        LIMITS_TO_TEST.contains(&limit) && self.on_the_side(samples * STEPS_OF_A_SAMPLE, at_the_end_or_middle)
    }

    /// The samples are the last positions of the first of so many `parts` of each play.
    fn finds_distinct(&mut self, start: &[i64], samples: u64, parts: usize) -> bool {
        let mut seen_in = HashMap::new();
        let mut equal_pairs = 0;
        let mut longest = 0;
        let mut seed = 0;
        while (seen_in.len() as u64) < samples {
            seed += 1;
            let mut play = self.random_play(start, PLIES_OF_A_PLAY, seed);
            play.truncate(play.len().div_ceil(parts));
            longest = play.len().max(longest);
            // The few plays that are cut short end near the start, and would meet there. With no steps left,
            // plays make no move at all, and their meeting ends this.
            if 2 * play.len() < longest && play.len() > 1 {
                continue;
            }
            for (position, _) in play.iter().rev().take(SAMPLES_OF_A_PLAY.min(play.len().div_ceil(2))) {
                let Ok(Some(key)) = self.arbiter.key(position) else { return false };
                equal_pairs += usize::from(seen_in.insert(key, seed).is_some_and(|earlier| earlier != seed));
            }
            if equal_pairs > MOST_EQUAL_PAIRS {
                return false;
            }
        }
        true
    }
}
