//! The two heap tasks of the Russian informatics exam, answered from `const` tables.

use foregone::games::{GrowingHeap, ShrinkingHeap};
use foregone::{Game, Outcome, Table};

const QUESTIONS: [&str; 4] = [
    "Petya wins with his first move",
    "Vanya wins with his first move, whatever Petya does",
    "Petya wins with his second move, but cannot with his first",
    "Vanya wins with his first or second move, but cannot be sure of the first",
];

// Checked while compiling: no solver runs in this program.
const _: () = assert!(matches!(GrowingHeap { stones: 22 }.outcome(), Outcome::Loss { plies: 2 }));

fn main() {
    println!("Growing heap: add 1, add 3 or double. Whoever reaches 46 or more wins. Petya moves first.");
    let answers = [
        &GrowingHeap::WINS_IN_1[..],
        &GrowingHeap::LOSES_IN_1,
        &GrowingHeap::WINS_IN_2,
        &GrowingHeap::LOSES_IN_2,
    ];
    print_task(GrowingHeap::TABLE, answers, |heap| heap.stones);

    println!("\nShrinking heap: remove 1, an exact half or an exact third. Whoever leaves 9 or fewer wins.");
    let answers = [
        &ShrinkingHeap::WINS_IN_1[..],
        &ShrinkingHeap::LOSES_IN_1,
        &ShrinkingHeap::WINS_IN_2,
        &ShrinkingHeap::LOSES_IN_2,
    ];
    print_task(ShrinkingHeap::TABLE, answers, |heap| heap.stones);
    if let Some(largest) = ShrinkingHeap::LOSES_IN_1.last() {
        println!("  The largest heap at which Vanya wins with his first move: {}", largest.stones);
    }
}

fn print_task<G: Game>(table: &Table<G>, answers: [&[G]; 4], stones: fn(&G) -> u32) {
    for (question, heaps) in QUESTIONS.iter().zip(answers) {
        println!("  {question}: {}", folded(&heaps.iter().map(stones).collect::<Vec<_>>()));
    }
    let start = &answers[3][0];
    println!("  Perfect play from {}:", stones(start));
    for ((choice, heap), player) in table.line(start).zip(["Petya", "Vanya"].iter().cycle()) {
        println!("    {player} plays {choice}, leaving {}", stones(&heap));
    }
}

/// `11, 19, 21`, or `23 to 45` for a long run.
fn folded(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        short => short.iter().map(u32::to_string).collect(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
