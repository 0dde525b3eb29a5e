//! Budgets, progress and cancelling.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use wythoff::arith::ContinuedFraction;
use wythoff::games::{MultiNim, Wythoff};
use wythoff::proof::Statement;
use wythoff::{Beatty, BigUint, Board, CancelToken, Error, Limits, Outcome, Position};
use wythoff::{Result, Ruleset, Search, Solve};

fn gdwn(limits: Limits) -> Ruleset {
    "gdwn:1,2".parse::<Ruleset>().unwrap().with_limits(limits)
}

#[test]
fn work_of_known_size_is_refused_before_it_starts() {
    // With so few steps to spend, any other error would show that the work had begun.
    let game = gdwn(Limits::new().with_steps(100));
    let refusals = [
        game.pairs_below(1 << 40).err(),
        game.pairs().unwrap().first(1 << 40).err(),
        game.pairs_from(1 << 40).err(),
        game.nth_pair(1 << 40).err(),
        game.p_positions(Board::square(1 << 40)).err(),
    ];
    for refusal in refusals {
        let refusal = refusal.unwrap();
        assert!(matches!(refusal, Error::MemoryLimit { limit: Limits::DEFAULT_MEMORY, .. }));
        assert!(refusal.to_string().ends_with("4 GiB; raise it with Limits::with_memory"));
    }
    let far = gdwn(Limits::new().with_steps(1000)).outcome(Position::new(100_000, 150_000));
    assert!(matches!(far, Err(Error::StepLimit { limit: 1000, .. })));
}

#[test]
fn a_stream_at_a_limit_gives_true_pairs_and_then_one_error() -> Result<()> {
    let game = gdwn(Limits::new().with_memory(20_000));
    let mut items: Vec<_> = game.pairs()?.collect();
    assert!(matches!(items.pop(), Some(Err(Error::MemoryLimit { .. }))));
    assert!(items.len() > 4000);
    assert!(gdwn(Limits::new()).pairs()?.zip(&items).all(|(free, limited)| free == *limited));

    let (mut stream, mut batch, mut filled) = (game.pairs()?, [Position::default(); 777], 0);
    let error = loop {
        match stream.fill(&mut batch) {
            Ok(0) => panic!("the stream ended in silence"),
            Ok(count) => filled += count,
            Err(error) => break error,
        }
    };
    assert!(matches!(error, Error::MemoryLimit { .. }) && filled > 4000);
    assert_eq!(stream.fill(&mut batch), Ok(0));
    Ok(())
}

#[test]
fn progress_climbs_to_its_total() -> Result<()> {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reports);
    let game = gdwn(Limits::new().with_progress(move |report| log.lock().unwrap().push(report)));
    assert_eq!(game.pairs()?.first(100_000)?.count(), 100_000);
    let reports = reports.lock().unwrap();
    assert!(reports.len() >= 2);
    assert!(reports.is_sorted_by_key(|report| report.done()));
    assert_eq!(reports.last().map(|last| (last.done(), last.total())), Some((100_000, 100_000)));
    Ok(())
}

#[test]
fn progress_is_reported_some_thirty_times_a_second_at_most() -> Result<()> {
    // A slower machine is allowed more reports, so this does not depend on its speed.
    let (count, start) = (Arc::new(AtomicU64::new(0)), Instant::now());
    let counter = Arc::clone(&count);
    let limits = Limits::new().with_progress(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
    // One call of many stages, and then many calls.
    let star = Wythoff.star()?.star()?.with_limits(limits.clone());
    assert!(star.p_positions(Board::square(1500))?.count() > 500);
    for _ in 0..300 {
        gdwn(limits.clone()).nth_pair(50)?;
    }
    let allowed = 11 + start.elapsed().as_millis() as u64 * 30 / 1000;
    assert!((2..=allowed).contains(&count.load(Ordering::Relaxed)), "{count:?} of {allowed}");
    Ok(())
}

#[test]
fn cancelling_stops_a_call_in_mid_work() {
    for text in ["gdwn:1,2", "nim+ray:1,1+ray:3,2", "blocking:5", "wythoff+star"] {
        let token = CancelToken::new();
        let limits =
            Limits::new().with_cancel(token.clone()).with_progress(move |_| token.cancel());
        let game = text.parse::<Ruleset>().unwrap().with_limits(limits);
        let board = Board::square(if text.ends_with("star") { 20_000 } else { 100_000_000 });
        let last = game.p_positions(board).map_or_else(|error| Some(Err(error)), Iterator::last);
        assert_eq!(last, Some(Err(Error::Cancelled)), "{text}");
    }
}

#[test]
fn a_deadline_stops_any_work_once_it_has_passed() {
    let work = |limits: Limits| {
        let game = |text: &str| text.parse::<Ruleset>().unwrap().with_limits(limits.clone());
        let slope = "cbrt(2)".parse::<Beatty>().unwrap().with_limits(limits.clone());
        [
            game("gdwn:1,2").nth_pair(1000).err(),
            game("gdwn:1,2").outcome(Position::new(1000, 2000)).err(),
            game("wythoff").grundy(Position::new(40, 50)).err(),
            game("wythoff").grundy_table(Board::square(50)).err(),
            game("blocking:2").proof().err(),
            game("yama").remoteness(Position::new(9, 9)).err(),
            Search::new(Wythoff).with_limits(limits.clone()).outcome(&Position::new(5, 9)).err(),
            slope.terms().next().unwrap().err(),
        ]
    };
    let (now, day) = (Instant::now(), Duration::from_secs(86_400));
    assert_eq!(work(Limits::new().with_deadline(now)), [const { Some(Error::DeadlinePassed) }; 8]);
    assert_eq!(work(Limits::new().with_deadline(now + day)), [const { None }; 8]);
}

#[test]
fn no_fallback_hides_a_cancel_or_a_deadline() -> Result<()> {
    let token = CancelToken::new();
    token.cancel();
    for (limits, stop) in [
        (Limits::new().with_cancel(token), Error::Cancelled),
        (Limits::new().with_deadline(Instant::now()), Error::DeadlinePassed),
    ] {
        // Only the listing of the stated game is stopped, and its proof would do without that.
        let stated = Wythoff.proved()?.with_limits(limits.clone());
        assert_eq!(Wythoff.decide(Statement::same_as(&stated)).err(), Some(stop.clone()));
        let learning = "maharaja:3,5".parse::<Ruleset>()?.with_limits(limits);
        assert_eq!(learning.pairs().and_then(|mut pairs| pairs.next().unwrap()), Err(stop));
    }
    Ok(())
}

#[test]
fn cuts_of_a_stream_combine_in_any_order() -> Result<()> {
    for game in [gdwn(Limits::new()), "wythoff".parse()?, "maharaja".parse()?] {
        let all = game.pairs_below(9000)?.collect::<Result<Vec<_>>>()?;
        for (start, count, bound) in [(0, 0, 10), (5000, 3, 9000), (3000, 5000, 7000), (70, 9, 60)]
        {
            let wanted = all.iter().filter(|pair| (start..bound).contains(&pair.x()));
            let wanted: Vec<_> = wanted.take(count as usize).copied().map(Ok).collect();
            let from = || game.pairs_from(start);
            assert_eq!(Vec::from_iter(from()?.first(count)?.below(bound)?), wanted, "{game}");
            assert_eq!(Vec::from_iter(from()?.below(bound)?.first(count)?), wanted, "{game}");
        }
        let mut stream = game.pairs()?;
        assert_eq!(stream.nth(100), Some(Ok(all[100])));
        assert_eq!(stream.first(2)?.collect::<Result<Vec<_>>>()?, all[101..103]);
    }
    Ok(())
}

#[test]
fn a_search_counts_what_its_positions_own() {
    let limited = || Search::new(MultiNim::new()).with_limits(Limits::new().with_memory(1 << 20));
    // Each game has 2,048 positions. With the empty heaps they own 1.7 MB, and without them 0.2 MB.
    let mut heaps = vec![1; 11];
    assert_eq!(limited().outcome(&heaps), Ok(Outcome::N));
    heaps.resize(100, 0);
    let wide = limited().outcome(&heaps);
    assert!(matches!(wide, Err(Error::MemoryLimit { .. })), "{wide:?}");

    // What a finished or failed question held is given back.
    let mut search = limited();
    assert!(search.outcome(&vec![30; 100]).is_err());
    assert_eq!(search.outcome(&vec![12, 10, 6]), Ok(Outcome::P));
}

#[test]
fn an_absurd_argument_is_refused_before_it_is_copied() {
    let absurd = BigUint::from(1u8) << (1u32 << 27);
    let refusals = [
        Wythoff.nth_pair(&absurd).err(),
        Wythoff.outcome(Position::new(absurd.clone(), BigUint::ZERO)).err(),
        "phi".parse::<Beatty>().unwrap().term(&absurd).err(),
        "phi".parse::<Beatty>().unwrap().terms_from(&absurd).next().unwrap().err(),
        "phi".parse::<Beatty>().unwrap().sturmian_word(&absurd).next().unwrap().err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Some(Error::TooLarge { .. }))));
}

#[test]
fn long_quotients_count_against_the_memory_limit() -> Result<()> {
    // The quotients take 100,000 bytes, and working on the fraction 400,000.
    let quotients = (1..100u32).map(|k| (BigUint::from(k) << 8000u32) + 1u32);
    let fraction = ContinuedFraction::finite(quotients)?;
    let period = |bytes| fraction.period(&Limits::new().with_memory(bytes));
    assert!(matches!(period(450_000), Err(Error::MemoryLimit { .. })));
    assert_eq!(period(550_000)?.0.len(), 99);
    Ok(())
}
