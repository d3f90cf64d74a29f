use std::{env, fs};

fn main() {
    let path = env::args().nth(1).expect("Usage: gen seeds.txt");
    fs::create_dir_all("in").unwrap();
    for (id, seed) in fs::read_to_string(path).unwrap().split_whitespace().enumerate() {
        let houses = tools::generate(seed.parse().unwrap());
        let lines: Vec<String> = houses.iter().map(|(x, y)| format!("{x} {y}")).collect();
        let text = format!("{}\n{}\n", houses.len(), lines.join("\n"));
        fs::write(format!("in/{id:04}.txt"), text).unwrap();
    }
}
