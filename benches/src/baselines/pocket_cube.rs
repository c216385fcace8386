//! The 2x2x2 cube as cubers solve it: a table of turns for each of two coordinates, and a breadth-first search.

use std::collections::HashMap;

const FACES: [[usize; 4]; 3] = [[0, 1, 2, 3], [1, 0, 4, 5], [2, 1, 5, 6]];
const TWISTS: [[u8; 4]; 3] = [[0, 0, 0, 0], [1, 2, 1, 2], [1, 2, 1, 2]];

/// Numbers all that `solved` can become, and gives the number after a quarter turn of each face.
fn turns(solved: [u8; 7], carry: impl Fn(u8, u8) -> u8) -> Vec<[usize; 3]> {
    let mut states = vec![solved];
    let mut numbers = HashMap::from([(solved, 0)]);
    let mut turns = Vec::new();
    while let Some(&state) = states.get(turns.len()) {
        turns.push(std::array::from_fn(|face| {
            let mut turned = state;
            for k in 0..4 {
                turned[FACES[face][(k + 1) % 4]] = carry(state[FACES[face][k]], TWISTS[face][k]);
            }
            *numbers.entry(turned).or_insert_with(|| {
                states.push(turned);
                states.len() - 1
            })
        }));
    }
    turns
}

/// The distance of every position.
pub fn solve() -> Vec<u8> {
    let corners = turns([0, 1, 2, 3, 4, 5, 6], |corner, _| corner);
    let twists = turns([0; 7], |twist, more| (twist + more) % 3);
    let mut distances = vec![u8::MAX; corners.len() * twists.len()];
    let mut queue = vec![0u32];
    let mut next = 0;
    distances[0] = 0;
    while let Some(&position) = queue.get(next) {
        let position = position as usize;
        for face in 0..3 {
            let mut corner = position / twists.len();
            let mut twist = position % twists.len();
            for _ in 0..3 {
                corner = corners[corner][face];
                twist = twists[twist][face];
                let reached = corner * twists.len() + twist;
                if distances[reached] == u8::MAX {
                    distances[reached] = distances[position] + 1;
                    queue.push(reached as u32);
                }
            }
        }
        next += 1;
    }
    distances
}
