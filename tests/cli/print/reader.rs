//! Just enough of a PDF reader to find the cards and the cut marks. Lengths are in millimetres.

use std::collections::BTreeMap;

use regex::bytes::Regex;

const MM_PER_POINT: f64 = 25.4 / 72.0;

pub struct Page {
    pub size: [f64; 2],
    pub cards: Vec<Card>,
    /// The two ends of each straight line.
    pub lines: Vec<[[f64; 2]; 2]>,
}

pub struct Card {
    /// The number of the object that holds its picture.
    pub picture: usize,
    /// Of all that shows, with any bleed.
    pub centre: [f64; 2],
    pub size: [f64; 2],
    /// The way from its bottom to its top, which is as long as its scale.
    pub up: [f64; 2],
}

fn found<'a>(pattern: &str, bytes: &'a [u8]) -> Vec<Vec<&'a [u8]>> {
    let pattern = Regex::new(&format!("(?s-u){pattern}")).unwrap();
    let groups = |all: regex::bytes::Captures<'a>| {
        all.iter().skip(1).flatten().map(|group| group.as_bytes()).collect()
    };
    pattern.captures_iter(bytes).map(groups).collect()
}

fn numbers(bytes: &[u8]) -> Vec<f64> {
    String::from_utf8_lossy(bytes).split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

pub fn pages(pdf: &[u8]) -> Vec<Page> {
    let whole = |bytes: &[u8]| numbers(bytes)[0] as usize;
    let objects: BTreeMap<usize, &[u8]> =
        found(r"(\d+) 0 obj(.*?)endobj", pdf).iter().map(|object| (whole(object[0]), object[1])).collect();
    let page = |number: &Vec<&[u8]>| {
        let keys = r"/Resources (\d+) 0 R/MediaBox\[0 0 (.*?)\].*/Contents (\d+)";
        let [resources, size, contents] = found(keys, objects[&whole(number[0])])[0][..] else {
            panic!("no page")
        };
        let pictures = found(r"/(x\d+) (\d+) 0 R", objects[&whole(resources)]);
        let packed = found(r"stream\n(.*)\nendstream", objects[&whole(contents)])[0][0];
        let drawn = miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
        let card = |parts: &Vec<&[u8]>| {
            let (corners, matrix) = (numbers(parts[0]), numbers(parts[1]));
            Card {
                picture: whole(pictures.iter().find(|picture| picture[0] == parts[2]).unwrap()[1]),
                centre: [0, 1].map(|axis| (corners[axis] + corners[axis + 4]) / 2.0 * MM_PER_POINT),
                size: [0, 1].map(|axis| (corners[axis] - corners[axis + 4]).abs() * MM_PER_POINT),
                up: [-matrix[2], -matrix[3]],
            }
        };
        let line = |parts: &Vec<&[u8]>| {
            let (matrix, ends) = (numbers(parts[0]), numbers(parts[1]));
            let place = |end: usize, axis: usize| ends[2 * end + axis] * matrix[3 * axis] + matrix[4 + axis];
            [0, 1].map(|end| [0, 1].map(|axis| place(end, axis) * MM_PER_POINT))
        };
        Page {
            size: [0, 1].map(|axis| numbers(size)[axis] * MM_PER_POINT),
            cards: found(r"q ([^\n]*)\nh\nW\nn\nq ([^\n]*) cm/(x\d+) Do", &drawn).iter().map(card).collect(),
            lines: found(r"q ([^\n]*) cm [^\n]* M (\S+ \S+ m \S+ \S+) l\nS", &drawn)
                .iter()
                .map(line)
                .collect(),
        }
    };
    found(r"(\d+) 0 R", found(r"/Kids\[(.*?)\]", pdf)[0][0]).iter().map(page).collect()
}
