//! The named games that are clauses.

use super::papers;
use crate::error::Result;

#[test]
fn their_rewrites_pass_the_check() -> Result<()> {
    for typed in [
        papers::connell(7)?,
        papers::connell(1_000_000)?,
        papers::gurvich(9, 30)?,
        papers::ryuo(9)?,
        papers::modular_wythoff(1_000_000_000)?,
        papers::yama()?,
        papers::st_wythoff(1, 1_000_000_000)?,
        papers::e_wythoff()?,
        papers::splythoff()?,
    ] {
        assert!(typed.has_same_moves(&typed.proposal()), "{typed}");
    }
    Ok(())
}
