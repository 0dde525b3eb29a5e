//! A program for (1,2)-GDWN alone, as one would write it for Project Euler 665.
//!
//! Rows, diagonals and lines of slope 2 each have a union-find array that gives the next free one.
//! Lines of slope 1/2 are a plain array. All are cut to size, knowing that `y < 2.26·x + 16`.

/// `next[i] == i` for a free index, and otherwise points further up.
struct NextFree(Vec<i32>);

impl NextFree {
    fn new(len: usize) -> Self {
        Self((0..len as i32).collect())
    }

    fn find(&mut self, mut index: usize) -> usize {
        while self.0[index] as usize != index {
            let grandparent = self.0[self.0[index] as usize];
            self.0[index] = grandparent;
            index = grandparent as usize;
        }
        index
    }

    fn take(&mut self, index: usize) {
        if self.0[index] as usize == index {
            self.0[index] += 1;
        }
    }
}

/// The sum of `x + y` over the pairs with `x ≤ last`.
pub fn sum_of_pairs(last: usize) -> u64 {
    let top = last * 226 / 100 + 64;
    let mut rows = NextFree::new(top);
    let mut diagonals = NextFree::new(top - last);
    // Line y − 2x is at y − 2x + last. Lower lines never meet the pairs that are wanted.
    let mut steep = NextFree::new(top - last);
    let mut shallow = vec![false; 2 * top - last];
    let mut sum = 0;
    for x in 0..=last {
        if rows.0[x] as usize != x {
            continue;
        }
        let mut y = x;
        loop {
            let start = y;
            y = diagonals.find(y - x) + x;
            y = steep.find(y + last - 2 * x) + 2 * x - last;
            y = rows.find(y);
            if y == start {
                if !shallow[2 * y - x] {
                    break;
                }
                y += 1;
            }
        }
        rows.take(y);
        diagonals.take(y - x);
        steep.take(y + last - 2 * x);
        shallow[2 * y - x] = true;
        if let Some(mirror) = (x + last).checked_sub(2 * y) {
            steep.take(mirror);
        }
        sum += (x + y) as u64;
    }
    sum
}
