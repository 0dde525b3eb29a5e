//! What only the pair sieve's own fields can bring about.

use super::*;
use crate::engine::sieve::tests::read;
use crate::limits::Limits;

/// Raising the top makes the sieve want lines of its trail again.
#[test]
fn a_sieve_that_needs_what_it_forgot_starts_again() -> Result<()> {
    let (moves, meter) = (MoveSet::wythoff().ray(1, 9)?.mirrored(), &mut Limits::new().meter());
    let expected = read(&mut PairSieve::new(&moves, true), 30_000, meter)?;
    let (mut sieve, mut batch, mut found) =
        (PairSieve::new(&moves, true), [Position::ORIGIN; 100], Vec::new());
    while found.len() < expected.len() {
        if sieve.batch.next > 20_000 {
            sieve.store.top = sieve.store.top.max(200_000);
        }
        let mut filled = 0;
        sieve.fill(&mut batch, &mut filled, meter)?;
        found.extend_from_slice(&batch[..filled]);
    }
    assert!(!sieve.store.may_forget && found.starts_with(&expected));
    Ok(())
}
