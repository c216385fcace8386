//! Perfect play from a position.

/// What `best` makes of each move from `start` on. It gives that with the position after the move, whose first `width`
/// slots count.
///
/// If the line `may_repeat`, it stops after the first move that returns to an earlier position. It is then walked a
/// few times beforehand, so that no memory is needed.
pub fn line<Frame: Clone + AsRef<[i64]>, T>(
    mut position: Option<Frame>,
    width: usize,
    may_repeat: bool,
    mut best: impl FnMut(&Frame) -> Option<(T, Frame)>,
) -> impl Iterator<Item = T> {
    let start = position.as_ref().filter(|_| may_repeat);
    let plies = start.and_then(|start| plies_to_repeat(start, width, |from| Some(best(from)?.1)));
    let line = core::iter::from_fn(move || {
        let (ply, next) = best(position.as_ref()?)?;
        position = Some(next);
        Some(ply)
    });
    line.take(plies.unwrap_or(usize::MAX))
}

/// Brent's cycle finding on the line from `start`. `None` if the line ends.
fn plies_to_repeat<Frame: Clone + AsRef<[i64]>>(
    start: &Frame,
    width: usize,
    mut after: impl FnMut(&Frame) -> Option<Frame>,
) -> Option<usize> {
    let is_same = |left: &Frame, right: &Frame| left.as_ref()[..width] == right.as_ref()[..width];
    let mut marked = start.clone();
    let mut ahead = after(start)?;
    let mut cycle = 1;
    let mut patience = 1;
    while !is_same(&marked, &ahead) {
        if cycle == patience {
            marked = ahead.clone();
            cycle = 0;
            patience *= 2;
        }
        ahead = after(&ahead)?;
        cycle += 1;
    }
    let mut behind = start.clone();
    let mut plies = cycle;
    ahead = (0..cycle).try_fold(start.clone(), |position, _| after(&position))?;
    while !is_same(&behind, &ahead) {
        behind = after(&behind)?;
        ahead = after(&ahead)?;
        plies += 1;
    }
    Some(plies)
}
