//! The statements in `tests/statements`, and the seeds of random tests. The reader's own tests share this file.

const ANSWERED: &str = include_str!("../statements/answered.txt");
pub const PLAIN: &str = include_str!("../statements/plain.txt");
pub const TRAPS: &str = include_str!("../statements/traps.txt");

pub struct Task {
    pub name: &'static str,
    pub answers: &'static str,
    pub text: &'static str,
}

pub fn tasks() -> impl Iterator<Item = Task> {
    ANSWERED.split("\n=== ").skip(1).map(|entry| {
        let (heading, text) = entry.split_once('\n').unwrap();
        let (name, answers) = heading.trim().rsplit_once(": ").unwrap();
        Task { name, answers, text }
    })
}

/// The lines of a list after its first, each with the plain task as that line changes it.
pub fn edits(list: &str) -> impl Iterator<Item = (&str, String)> {
    list.lines().skip(1).filter(|line| !line.is_empty()).map(|line| {
        let edited = match line.split_once(" => ") {
            Some((old, new)) => PLAIN.replace(old, new),
            None => PLAIN.replace("Вначале", &format!("{line} Вначале")),
        };
        assert_ne!(edited, PLAIN, "{line}");
        (line, edited)
    })
}

/// `FOREGONE_SEEDS=0..5000` tries more games.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(seeds) = std::env::var("FOREGONE_SEEDS") else { return 0..usual };
    let (first, end) = seeds.split_once("..").expect("a range such as 0..5000");
    first.parse().unwrap()..end.parse().unwrap()
}
