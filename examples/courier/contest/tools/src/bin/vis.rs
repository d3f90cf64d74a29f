use std::{env, fs};

fn main() {
    let read = |at| fs::read(env::args().nth(at).expect("Usage: vis <input> <output>")).unwrap();
    let houses = tools::parse_input(&String::from_utf8_lossy(&read(1)));
    match tools::parse_route(&houses, &String::from_utf8_lossy(&read(2))) {
        Ok(route) => {
            let points: Vec<String> = route.iter().map(|(x, y)| format!("{x},{y}")).collect();
            let line =
                format!("<polyline points='{}' fill='none' stroke='teal'/>", points.join(" "));
            let svg = format!("<svg viewBox='0 0 1000 1000' width='600'>{line}</svg>");
            fs::write("vis.html", format!("<html><body>{svg}</body></html>")).unwrap();
            println!("Score = {}", tools::score(&route));
        }
        Err(message) => {
            println!("{message}");
            println!("Score = 0");
        }
    }
}
