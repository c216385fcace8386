//! Timing. Each run is a fresh process, so that it pays for its own pages and has its own peak of memory.

use std::process::Command;
use std::time::Instant;

pub const CHILD_FLAG: &str = "--work";

#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub seconds: f64,
    /// Peak resident memory, or 0 where the system does not say.
    pub bytes: f64,
    pub answer: String,
}

/// In the child: times `work`, then prints that with the `answer` that its result gives.
pub fn report<T>(work: impl FnOnce() -> T, answer: impl FnOnce(T) -> String) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    let seconds = began.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    println!("{seconds} {} {}", kibibytes.unwrap_or(0) * 1024, answer(result));
}

/// The whole time of a command that must succeed, with what it prints.
pub fn process(command: &mut Command) -> Sample {
    let began = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = began.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Sample { seconds, bytes: 0.0, answer: String::from_utf8_lossy(&output.stdout).trim().to_owned() }
}

/// One run of a piece of `work`.
pub fn child(name: &str, size: u32) -> Sample {
    let printed = process(Command::new(std::env::current_exe().expect("this program has a path")).args([
        CHILD_FLAG,
        name,
        &size.to_string(),
    ]))
    .answer;
    let mut words = printed.splitn(3, ' ');
    let [seconds, bytes] = [(); 2]
        .map(|()| words.next().and_then(|word| word.parse().ok()).expect("a child prints two numbers"));
    Sample { seconds, bytes, answer: words.next().unwrap_or_default().to_owned() }
}

/// The quickest run of each contestant, since noise only adds time. They take turns, so that they share it.
pub fn quickest<const N: usize>(rounds: usize, contestants: [&dyn Fn() -> Sample; N]) -> [Sample; N] {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        samples.iter_mut().zip(contestants).for_each(|(samples, run)| samples.push(run()));
    }
    samples
        .map(|runs| runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a round was run"))
}

/// The same, for contestants whose answers must agree.
pub fn race<const N: usize>(rounds: usize, contestants: [&dyn Fn() -> Sample; N]) -> [Sample; N] {
    let samples = quickest(rounds, contestants);
    samples.iter().for_each(|sample| assert_eq!(sample.answer, samples[0].answer, "the answers differ"));
    samples
}
