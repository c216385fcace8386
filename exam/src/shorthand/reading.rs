//! Reads `--moves`.

use super::HEAP_NAMES;
use super::moves::{HeapMove, Target};
use super::step::{Rounding, Scale, Spelling, Step};
use crate::catalogue as say;
use foregone_workbench::error::Parsed;
use foregone_workbench::input::Scanner;

const TIMES: [&str; 5] = ["*", "x", "X", "х", "Х"];
const OVER: [&str; 3] = ["//", "/", ":"];
const RUSSIAN_HEAP_NAMES: [&str; 6] = ["первая", "вторая", "третья", "четвёртая", "пятая", "шестая"];
/// The most digits after a decimal point.
const MAX_PLACES: usize = 6;

/// `units / power`, where `power` is one of ten.
struct Decimal {
    units: i64,
    power: i64,
}

/// The moves of a game with so many `heaps`. A condition goes on to the next `;`.
pub fn moves(text: &str, heaps: usize) -> Parsed<Vec<HeapMove>> {
    let scanner = &mut Scanner::new(text);
    let mut moves: Vec<HeapMove> = Vec::new();
    loop {
        while scanner.eat(&[",", ";"]) || scanner.eat_word(&["or", "или"]) {}
        if scanner.is_done() || scanner.rest() == "." {
            return if moves.is_empty() { Err(say::no_moves().advise(say::moves_form())) } else { Ok(moves) };
        }
        let choice = heap_move(scanner, heaps)?;
        if !scanner.eat_word(&["if", "если"]) {
            moves.push(choice);
            continue;
        }
        let condition = scanner.rest().split(';').next().unwrap_or_default().trim_end().to_owned();
        if condition.is_empty() {
            return Err(scanner.expected(say::a_condition()));
        }
        scanner.skip(condition.len());
        moves.push(HeapMove::If(Box::new(choice), condition));
    }
}

/// Adds `more` to `moves`, unless one of them does not go with those before it.
pub fn extend(moves: &mut Vec<HeapMove>, more: Vec<HeapMove>, heaps: usize) -> Parsed<()> {
    for choice in more {
        if moves.iter().any(|earlier| earlier.repeats(&choice)) {
            return Err(say::listed_twice(choice.bare()));
        }
        if heaps != 2 && choice.steps().contains(&Step::AddOther) {
            return Err(say::other_needs_two_heaps(say::heaps(heaps)));
        }
        moves.push(choice);
    }
    Ok(())
}

fn heap_move(scanner: &mut Scanner, heaps: usize) -> Parsed<HeapMove> {
    let mut steps = vec![step(scanner)?];
    while scanner.eat(&["&&", "&"]) {
        steps.push(step(scanner)?);
    }
    let target = if scanner.eat(&["@"]) { target(scanner, heaps)? } else { Target::Any };
    match steps[..] {
        [only] if !scanner.rest().starts_with('&') => Ok(HeapMove::One(only, target)),
        _ if target != Target::Any => Err(say::parts_take_no_target()),
        _ if steps.len() != heaps => {
            Err(say::a_part_for_each_heap(HeapMove::Each(steps.clone()), steps.len(), say::heaps(heaps)))
        }
        _ => Ok(HeapMove::Each(steps)),
    }
}

fn target(scanner: &mut Scanner, heaps: usize) -> Parsed<Target> {
    let word = scanner.peek_word().to_owned();
    let mut names = HEAP_NAMES.into_iter().zip(RUSSIAN_HEAP_NAMES);
    let target = if let Some(heap) = names.position(|names| scanner.eat_word(&<[_; 2]>::from(names))) {
        Target::Heap(heap)
    } else if scanner.eat_word(&["larger", "largest", "большая"]) {
        Target::Larger
    } else if scanner.eat_word(&["smaller", "smallest", "меньшая"]) {
        Target::Smaller
    } else {
        return Err(scanner.expected(say::a_target()));
    };
    let needed = if let Target::Heap(heap) = target { heap + 1 } else { 2 };
    if heaps < needed { Err(say::no_such_heap(word, say::heaps(heaps))) } else { Ok(target) }
}

fn step(scanner: &mut Scanner) -> Parsed<Step> {
    if scanner.eat(&["+"]) {
        if scanner.eat_word(&["other", "другая"]) {
            let is_glued = scanner.raw_rest().starts_with(['+', '-', '*', '/', ':']);
            return if is_glued {
                Err(say::glued_to_other().advise(say::extend_the_emitted()))
            } else {
                Ok(Step::AddOther)
            };
        }
        amounts(scanner, "+", Step::Add)
    } else if scanner.eat(&["-"]) {
        amounts(scanner, "-", Step::Take)
    } else if scanner.eat(&["**", "^"]) {
        Err(say::no_powers_of_a_heap().advise(say::extend_the_emitted()))
    } else if scanner.eat(&TIMES) {
        product(scanner)
    } else if scanner.eat(&OVER) {
        let Decimal { units, power } = decimal(scanner, "/")?;
        scale(
            scanner,
            Scale { times: power, over: units, rounding: Rounding::Down, spelling: Spelling::Divisor },
        )
    } else if let Some(number) = scanner.clone().number(false)? {
        Err(say::lacks_a_sign(number))
    } else {
        Err(scanner.expected(say::a_sign()).advise(say::moves_form()).advise(say::extend_the_emitted()))
    }
}

/// The digits that follow the next sign.
fn digits_after(scanner: &Scanner) -> String {
    scanner.rest().chars().skip(1).take_while(char::is_ascii_digit).collect()
}

fn amount(scanner: &mut Scanner, sign: &str) -> Parsed<i64> {
    match scanner.number(false)? {
        Some(whole) if scanner.raw_rest().starts_with(',') && !digits_after(scanner).is_empty() => {
            Err(say::fraction_or_two_moves(format!("{sign}{whole},{}", digits_after(scanner))))
        }
        Some(amount) if amount <= u32::MAX.into() => Ok(amount),
        Some(amount) => Err(say::amount_too_large(amount, u32::MAX)),
        None => {
            let problem = scanner.expected(say::a_number_after(sign));
            Err(problem.advise(say::moves_form()).advise(say::extend_the_emitted()))
        }
    }
}

fn amounts(scanner: &mut Scanner, sign: &str, step: fn(i64, i64) -> Step) -> Parsed<Step> {
    let least = amount(scanner, sign)?;
    let most = if scanner.eat_dots() {
        scanner.eat(&[sign]);
        amount(scanner, "..")?
    } else {
        least
    };
    let next = digits_after(scanner);
    match scanner.raw_rest().chars().next() {
        _ if least > most => Err(say::empty_amounts(sign, least, most)),
        Some('-' | '/') if next.is_empty() => Err(say::separate_the_moves().advise(say::moves_form())),
        Some('-') => Err(say::range_or_two_moves(sign, most, next)),
        Some('/') => Err(say::part_or_two_moves(sign, most, next)),
        _ if most == 0 => Err(say::changes_nothing(format!("{sign}0"))),
        // Taking or adding nothing is never available, so a range begins at 1.
        _ => Ok(step(least.max(1), most)),
    }
}

/// `2`, `1.5` or `1,5`.
fn decimal(scanner: &mut Scanner, sign: &str) -> Parsed<Decimal> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let rest = scanner.rest();
    let (whole, after) = rest.split_at(rest.len() - rest.trim_start_matches(is_digit).len());
    let after = after.strip_prefix(['.', ',']).unwrap_or_default();
    let places = &after[..after.len() - after.trim_start_matches(is_digit).len()];
    if whole.is_empty() || places.is_empty() {
        return Ok(Decimal { units: amount(scanner, sign)?, power: 1 });
    }
    let written = &rest[..whole.len() + 1 + places.len()];
    if after[places.len()..].strip_prefix(['.', ',']).is_some_and(|next| next.starts_with(is_digit)) {
        return Err(say::fraction_or_two_moves(format!("{sign}{written}")));
    }
    let places = places.trim_end_matches('0');
    let units = format!("{whole}{places}").parse::<u32>().ok().filter(|_| places.len() <= MAX_PLACES);
    let units = units.ok_or_else(|| say::too_many_digits(written))?;
    let number = Decimal { units: units.into(), power: 10i64.pow(places.len() as u32) };
    scanner.skip(written.len());
    Ok(number)
}

fn product(scanner: &mut Scanner) -> Parsed<Step> {
    if scanner.is_at_operator() {
        return Err(say::no_letter_for_the_heap().advise(say::moves_form()));
    }
    let Decimal { units: times, power } = decimal(scanner, "*")?;
    let factor = Scale { times, over: power, rounding: Rounding::Exact, spelling: Spelling::Fraction };
    if power > 1 {
        return scale(scanner, Scale { spelling: Spelling::DecimalFactor, ..factor });
    }
    // In `*2 /3` the division is a move of its own.
    if scanner.raw_rest().starts_with(['/', ':']) {
        scanner.eat(&OVER);
        let over = amount(scanner, "/")?;
        let spelling = if times == 1 { Spelling::Divisor } else { Spelling::Fraction };
        return scale(scanner, Scale { over, spelling, ..factor });
    }
    if let Some(rest) = scanner.rest().strip_prefix("/ ") {
        let over: String = rest.trim_start().chars().take_while(char::is_ascii_digit).collect();
        return Err(say::one_move_or_two(times, over));
    }
    scale(scanner, factor)
}

/// Reads how `ratio` rounds, if that is not its usual way.
fn scale(scanner: &mut Scanner, mut ratio: Scale) -> Parsed<Step> {
    let words = [
        (["up", "вверх"], Rounding::Up),
        (["down", "вниз"], Rounding::Down),
        (["exact", "точно"], Rounding::Exact),
    ];
    if let Some((_, rounding)) = words.into_iter().find(|(words, _)| scanner.eat_word(words)) {
        ratio.rounding = rounding;
    }
    let is_decimal = ratio.number().contains('.');
    match scanner.raw_rest().chars().next() {
        _ if ratio.over == 0 => Err(say::division_by_zero()),
        _ if ratio.times == ratio.over => Err(say::changes_nothing(Step::Scale(ratio).sign(None))),
        Some('+' | '-') => Err(say::product_then_sum().advise(say::extend_the_emitted())),
        Some('/' | ':' | '^') if is_decimal => Err(say::separate_the_moves().advise(say::moves_form())),
        _ if scanner.rest().starts_with("..") => Err(say::only_sums_take_ranges()),
        _ if ratio.over == 1 => Ok(Step::Scale(ratio.reduced())),
        _ => Ok(Step::Scale(ratio)),
    }
}
