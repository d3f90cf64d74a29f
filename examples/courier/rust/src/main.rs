//! A beam search for Courier. MAX_N is too small on purpose: the guide finds that fault.
use std::collections::HashSet;

const MAX_N: usize = 50;
const WIDTH: usize = 1; // @tune 1..100:log
const BONUS: f64 = 1.0; // @tune 0..2

struct State {
    /// The minutes waited so far, less a bonus for each remote house that is done.
    value: f64,
    visited: u64,
    here: usize,
    parent: usize,
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0] as usize;
    let (mut x, mut y) = ([0.0; MAX_N], [0.0; MAX_N]);
    for i in 0..n {
        (x[i], y[i]) = (numbers[2 * i + 1], numbers[2 * i + 2]);
    }
    let minutes = |a: usize, b: usize| (x[a] - x[b]).abs() + (y[a] - y[b]).abs();
    let remoteness: Vec<f64> = (0..n)
        .map(|a| (0..n).filter(|&b| b != a).map(|b| minutes(a, b)).fold(2000.0, f64::min))
        .collect();

    let mut beams = vec![vec![State { value: 0.0, visited: 1, here: 0, parent: 0 }]];
    for waiting in (1..n).rev() {
        let mut next = vec![];
        for (parent, state) in beams[beams.len() - 1].iter().enumerate() {
            for to in (0..n).filter(|to| state.visited >> to & 1 == 0) {
                let cost = (minutes(state.here, to) - BONUS * remoteness[to]) * waiting as f64;
                let visited = state.visited | 1 << to;
                next.push(State { value: state.value + cost, visited, here: to, parent });
            }
        }
        next.sort_by(|a, b| a.value.total_cmp(&b.value));
        let mut seen = HashSet::new();
        let distinct = next.into_iter().filter(|state| seen.insert((state.visited, state.here)));
        beams.push(distinct.take(WIDTH).collect());
    }

    let (mut route, mut at) = (vec![], 0);
    for beam in beams[1..].iter().rev() {
        route.push(beam[at].here);
        at = beam[at].parent;
    }
    for house in route.iter().rev() {
        println!("{house}");
    }
}
