//! A breadth-first table for one piece: the fewest moves that bring its tiles, from anywhere.

use crate::Move;

/// The most cells of a piece. Each multiplies the size of a table by the cells of its region.
pub(super) const MAX_CELLS: usize = 3;

const UNREACHED: u8 = u8::MAX;

/// Where the blank is, and then each tile, as places in a table's region.
type Places = [u8; MAX_CELLS + 1];

pub(super) struct Table {
    /// The cells that may be moved through, and the place among them of each cell of the board.
    pub(super) region: Vec<usize>,
    places: Vec<Option<u8>>,
    /// For each place, the next one each way, or itself.
    beside: Vec<[u8; 4]>,
    /// What each of [`Places`] is worth in an index. It is 0 for tiles that the piece lacks.
    strides: [usize; MAX_CELLS + 1],
    tiles: usize,
    moves: Vec<u8>,
}

impl Table {
    /// The table that brings a tile to each of `goals`, and then the blank to `rest` if it is given.
    pub(super) fn new(size: usize, region: &[usize], goals: &[usize], rest: Option<usize>) -> Self {
        let mut places = vec![None; size * size];
        for (place, &cell) in region.iter().enumerate() {
            places[cell] = Some(place as u8);
        }
        let next = |cell, way: Move| way.beside(cell, size).and_then(|next| places[next]);
        let beside = |(place, &cell)| Move::ALL.map(|way| next(cell, way).unwrap_or(place as u8));
        let beside = region.iter().enumerate().map(beside).collect();
        let stride =
            |power: usize| usize::from(power <= goals.len()) * region.len().pow(power as u32);
        let moves = vec![UNREACHED; region.len().pow(goals.len() as u32 + 1)];
        let strides = std::array::from_fn(stride);
        let region = region.to_vec();
        let mut table = Self { region, places, beside, strides, tiles: goals.len(), moves };
        let is_rest = |cell: &usize| rest.map_or(!goals.contains(cell), |rest| rest == *cell);
        let rests = table.region.iter().copied().filter(is_rest);
        let mut layer: Vec<Places> = rests.filter_map(|blank| table.locate(blank, goals)).collect();
        for &places in layer.iter() {
            _ = table.reach(places, 0);
        }
        let mut next = Vec::new();
        for moves in 1..UNREACHED {
            for places in layer.drain(..) {
                for way in Move::ALL {
                    let after = table.slide(places, way);
                    if table.reach(after, moves) {
                        next.push(after);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        table
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn covers(&self, cell: usize) -> bool {
        self.places[cell].is_some()
    }

    #[inline]
    fn reach(&mut self, places: Places, moves: u8) -> bool {
        let index = self.index(places);
        let is_new = self.moves[index] == UNREACHED;
        self.moves[index] = self.moves[index].min(moves);
        is_new
    }

    #[inline]
    fn locate(&self, blank: usize, tiles: &[usize]) -> Option<Places> {
        let mut places = [self.places[blank]?; MAX_CELLS + 1];
        for (place, &cell) in places[1..=self.tiles].iter_mut().zip(tiles) {
            *place = self.places[cell]?;
        }
        Some(places)
    }

    #[inline]
    fn index(&self, places: Places) -> usize {
        places.iter().zip(self.strides).map(|(&place, stride)| usize::from(place) * stride).sum()
    }

    #[inline]
    fn slide(&self, places: Places, way: Move) -> Places {
        let next = self.beside[usize::from(places[0])][way as usize];
        let mut after = places.map(|place| if place == next { places[0] } else { place });
        after[0] = next;
        after
    }

    /// The fewest moves that bring the tiles on these cells, if they and the blank are in reach.
    #[inline]
    pub(super) fn moves(&self, blank: usize, tiles: &[usize]) -> Option<u8> {
        Some(self.moves[self.index(self.locate(blank, tiles)?)]).filter(|&moves| moves != UNREACHED)
    }

    /// Those moves, or none.
    #[inline]
    pub(super) fn route(&self, blank: usize, tiles: &[usize]) -> impl Iterator<Item = Move> {
        let (mut at, left) = (self.locate(blank, tiles), self.moves(blank, tiles).unwrap_or(0));
        (0..left).rev().map_while(move |left| {
            let places = at?;
            let is_nearer = |&way: &Move| self.moves[self.index(self.slide(places, way))] == left;
            let way = Move::ALL.into_iter().find(is_nearer)?;
            at = Some(self.slide(places, way));
            Some(way)
        })
    }
}
