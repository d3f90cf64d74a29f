//! The rules of Courier.

pub type House = (i64, i64);

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, end: u64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e3779b97f4a7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d049bb133111eb);
        ((mixed ^ (mixed >> 31)) % end) as i64
    }
}

/// About one input in a hundred has more than 50 houses.
pub fn generate(seed: u64) -> Vec<House> {
    let mut random = Random(seed ^ 0x4000);
    let n = if random.below(100) == 0 { 51 + random.below(10) } else { 30 + random.below(21) };
    (0..n).map(|_| (random.below(1000), random.below(1000))).collect()
}

pub fn parse_input(text: &str) -> Vec<House> {
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers[1..].chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The houses in the order of the visits, from house 0.
pub fn parse_route(houses: &[House], text: &str) -> Result<Vec<House>, String> {
    let mut order = vec![0];
    for word in text.split_whitespace() {
        match word.parse() {
            Ok(house) if house < houses.len() && !order.contains(&house) => order.push(house),
            _ => return Err(format!("{word} is not a house that still waits")),
        }
    }
    if order.len() < houses.len() {
        return Err(format!("{} houses are not visited", houses.len() - order.len()));
    }
    Ok(order.iter().map(|&house| houses[house]).collect())
}

pub fn score(route: &[House]) -> i64 {
    let minutes = |leg: &[House]| (leg[0].0 - leg[1].0).abs() + (leg[0].1 - leg[1].1).abs();
    route.windows(2).rev().zip(1..).map(|(leg, waiting)| minutes(leg) * waiting).sum()
}
