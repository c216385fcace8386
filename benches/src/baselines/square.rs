//! The eight images of a square bitboard, by looking up each row.

pub struct Square {
    side: usize,
    /// For each row and each value of it.
    images: Vec<[u64; 8]>,
}

impl Square {
    pub fn new(side: usize) -> Self {
        let image = |way: usize, row: usize, column: usize| {
            let [row, column] = if way & 1 == 0 { [row, column] } else { [column, row] };
            let flipped = |at: usize, flips: bool| if flips { side - 1 - at } else { at };
            1u64 << (flipped(row, way & 2 != 0) * side + flipped(column, way & 4 != 0))
        };
        let images = (0..side << side).map(|entry| {
            let columns = (0..side).filter(|column| entry >> column & 1 == 1);
            std::array::from_fn(|way| columns.clone().map(|column| image(way, entry >> side, column)).sum())
        });
        Self { side, images: images.collect() }
    }

    #[inline]
    pub fn images(&self, board: u64) -> [u64; 8] {
        (0..self.side).fold([0; 8], |images, row| {
            let value = (board >> (row * self.side)) as usize & ((1 << self.side) - 1);
            let parts = &self.images[row << self.side | value];
            std::array::from_fn(|way| images[way] | parts[way])
        })
    }
}
