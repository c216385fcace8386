//! Cat and mouse (LeetCode problem 913) on a graph that is read at run time.
//!
//! Each argument lists the neighbours of one node, from node 0 on:
//!
//! ```text
//! cargo run --example cat_and_mouse -- 1,3 0 3 0,2
//! ```

use foregone::{Outcome, game};
use std::error::Error;
use std::process::ExitCode;

#[derive(Debug, Clone, Copy)]
enum Animal {
    Mouse,
    Cat,
}

/// The mouse runs for node 0, which the cat may not enter. The cat wins by meeting it.
#[game(
    params(graph: &[&[u16]] = &[&[2, 5], &[3], &[0, 4, 5], &[1, 4, 5], &[2, 3], &[0, 2, 3]]),
    moves(
        Run(to in graph[mouse]) if turn == Animal::Mouse => mouse = to,
        Chase(to in graph[cat]) if turn == Animal::Cat && to != 0 => cat = to,
    ),
    ends(mouse == 0 => Wins(Animal::Mouse), mouse == cat => Wins(Animal::Cat)),
    show(grid(1, graph.len(), |_, node| match node {
        _ if node == cat as usize => 'C',
        _ if node == mouse as usize => 'm',
        0 => '∩',
        _ => '.',
    })),
)]
struct CatAndMouse {
    #[range(0..graph.len())]
    mouse: u16,
    #[range(1..graph.len())]
    cat: u16,
    #[turn(Mouse, Cat)]
    turn: Animal,
}

const START: CatAndMouse = CatAndMouse { mouse: 1, cat: 2, turn: Animal::Mouse };

fn neighbours(list: &str) -> Result<Vec<u16>, String> {
    let nodes = list.split(',').map(str::trim).filter(|node| !node.is_empty());
    nodes
        .map(|node| {
            node.parse()
                .map_err(|_| format!("`{node}` is not the number of a node; write a list such as 2,5"))
        })
        .collect()
}

fn run() -> Result<(), Box<dyn Error>> {
    let lists = std::env::args().skip(1).map(|list| neighbours(&list)).collect::<Result<Vec<_>, _>>()?;
    let graph: Vec<&[u16]> = lists.iter().map(Vec::as_slice).collect();
    let table = CatAndMouse::solve(if graph.is_empty() {
        CatAndMouse::PARAMS
    } else {
        CatAndMouseParams { graph: &graph }
    })?;
    match table
        .outcome(&START)
        .ok_or("the mouse starts at node 1 and the cat at node 2, so the graph needs three nodes")?
    {
        Outcome::Win { plies } => println!("The mouse wins; moves by both: {plies}."),
        Outcome::Loss { plies } => println!("The cat wins; moves by both: {plies}."),
        Outcome::Draw => println!("A draw: play goes round."),
    }
    for (choice, after) in table.line(&START) {
        println!("  {:<10} mouse at {}, cat at {}", choice.to_string(), after.mouse, after.cat);
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[test]
fn answers_the_two_examples_of_the_problem() {
    assert_eq!(START.outcome(), Outcome::Draw);
    let second = CatAndMouse::solve(CatAndMouseParams { graph: &[&[1, 3], &[0], &[3], &[0, 2]] }).unwrap();
    assert_eq!(second.outcome(&START), Some(Outcome::Win { plies: 1 }));
}
