//! Plain bitsets: a set of the values seen on each line, and the lowest zero of their union.
//!
//! Each game has its own loop, with its lines known at compile time.

/// The sets of one family of lines, side by side.
struct Lines {
    words: usize,
    bits: Vec<u64>,
}

impl Lines {
    /// No value on a board of this side reaches `2·side − 1`. An odd number of words keeps
    /// neighbouring lines out of one another's cache sets.
    fn new(count: usize, side: usize) -> Self {
        let words = (2 * side).div_ceil(64) | 1;
        Self { words, bits: vec![0; count * words] }
    }

    fn line(&mut self, index: usize) -> &mut [u64] {
        &mut self.bits[index * self.words..][..self.words]
    }
}

/// The least value that is on none of `lines` and not among `leaps`. Adds it to each line.
#[inline(always)]
fn settle<const N: usize, const L: usize>(lines: [&mut [u64]; N], leaps: [usize; L]) -> u16 {
    let words = lines[0].len();
    let lines = lines.map(|line| &mut line[..words]);
    for word in 0..words {
        let mut seen = lines.iter().fold(0, |seen, line| seen | line[word]);
        if seen == u64::MAX {
            continue;
        }
        for leap in leaps {
            seen |= u64::from(leap / 64 == word) << (leap % 64);
        }
        if seen != u64::MAX {
            let bit = seen.trailing_ones();
            for line in lines {
                line[word] |= 1 << bit;
            }
            return (64 * word as u32 + bit) as u16;
        }
    }
    unreachable!("a value is at most x + y")
}

/// Wythoff's values by `x` and then by `y`.
pub fn wythoff(side: usize) -> Vec<u16> {
    queen(side, |_, _, _| [])
}

/// Maharaja's values by `x` and then by `y`.
pub fn maharaja(side: usize) -> Vec<u16> {
    queen(side, |table, x, y| {
        [(1, 2), (2, 1)].map(|(i, j)| {
            if x >= i && y >= j { table[(x - i) * side + y - j].into() } else { usize::MAX }
        })
    })
}

fn queen<const L: usize>(
    side: usize,
    leaps: impl Fn(&[u16], usize, usize) -> [usize; L],
) -> Vec<u16> {
    let mut table = vec![0; side * side];
    let [mut columns, mut rows, mut diagonals] = [1, 1, 2].map(|n| Lines::new(n * side, side));
    for x in 0..side {
        for y in 0..side {
            let lines = [columns.line(x), rows.line(y), diagonals.line(side + y - x)];
            table[x * side + y] = settle(lines, leaps(&table, x, y));
        }
    }
    table
}

/// The values of (1,2)-GDWN by `x` and then by `y`.
pub fn gdwn(side: usize) -> Vec<u16> {
    let mut table = vec![0; side * side];
    let [mut columns, mut rows, mut diagonals, mut steep, mut shallow] =
        [1, 1, 2, 3, 3].map(|n| Lines::new(n * side, side));
    for x in 0..side {
        for y in 0..side {
            let lines = [
                columns.line(x),
                rows.line(y),
                diagonals.line(side + y - x),
                steep.line(2 * side + y - 2 * x),
                shallow.line(side + 2 * y - x),
            ];
            table[x * side + y] = settle(lines, []);
        }
    }
    table
}
