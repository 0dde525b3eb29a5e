//! What an automaton reads in one step: a digit of each of its numbers.

use std::ops::BitOr;

/// The name of one of the numbers that an automaton reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    X,
    Y,
    U,
    V,
    D,
}

impl Track {
    pub(crate) const ALL: [Self; 5] = [Self::X, Self::Y, Self::U, Self::V, Self::D];

    /// The bits that a digit takes in a [`Letter`].
    pub(super) const BITS: u32 = 5;

    /// Earlier tracks take higher bits, so letters are ordered by `X` first.
    const fn shift(self) -> u32 {
        (Self::D as u32 - self as u32) * Self::BITS
    }

    const fn mask(self) -> u32 {
        ((1 << Self::BITS) - 1) << self.shift()
    }
}

/// A set of tracks, as the bits that their digits take in a [`Letter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tracks(u32);

impl Tracks {
    pub(crate) const NONE: Self = Self(0);

    /// The tracks of a set of pairs.
    pub(crate) const PAIR: Self = Self(Track::X.mask() | Track::Y.mask());

    pub(crate) fn contains(self, track: Track) -> bool {
        self.0 & track.mask() != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Track> {
        Track::ALL.into_iter().filter(move |&track| self.contains(track))
    }

    pub(super) fn without(self, track: Track) -> Self {
        Self(self.0 & !track.mask())
    }

    /// Every letter on these tracks whose digits are below `radix`, in order.
    pub(super) fn letters(self, radix: u8) -> Vec<Letter> {
        self.iter().fold(vec![Letter::ZERO], |letters, track| {
            let longer = |letter| (0..radix).map(move |digit| letter | Letter::of(track, digit));
            letters.into_iter().flat_map(longer).collect()
        })
    }
}

impl FromIterator<Track> for Tracks {
    fn from_iter<T: IntoIterator<Item = Track>>(tracks: T) -> Self {
        Self(tracks.into_iter().fold(0, |mask, track| mask | track.mask()))
    }
}

impl BitOr for Tracks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A digit for each track. It is zero on the tracks that an automaton does not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Letter(pub(crate) u32);

impl Letter {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn of(track: Track, digit: u8) -> Self {
        Self(u32::from(digit) << track.shift())
    }

    /// The letter of a set of pairs.
    pub(crate) fn pair(x: u8, y: u8) -> Self {
        Self::of(Track::X, x) | Self::of(Track::Y, y)
    }

    pub(crate) fn digit(self, track: Track) -> u8 {
        ((self.0 & track.mask()) >> track.shift()) as u8
    }

    /// The digits of a letter of a set of pairs.
    pub(crate) fn digits(self) -> [u8; 2] {
        [self.digit(Track::X), self.digit(Track::Y)]
    }

    /// The same digits on `tracks`, and zero on the others.
    pub(super) fn on(self, tracks: Tracks) -> Self {
        Self(self.0 & tracks.0)
    }
}

impl BitOr for Letter {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
