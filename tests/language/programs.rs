//! Seeded programs that use only the language. They are typed, so that most of them run to their end,
//! and they have few names, so that these hide each other often.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A program as a mod writes it. In the generator's text, a function reads a constant as `‹NAME›` and
/// tries to change one as `§NAME`.
pub fn for_a_mod(program: &str) -> String {
    program.replace(['‹', '›', '§'], "")
}

/// Stock Rhai needs `global::`. What that gives stays read-only until it is copied, as out of a list.
pub fn for_stock_rhai(program: &str) -> String {
    program.replace('‹', "[global::").replace('›', "][0]").replace('§', "global::")
}

const NAMES: [&str; 7] = ["A", "B", "N", "x", "y", "z", "w"];
const KINDS: [Kind; 7] =
    [Kind::Number, Kind::Number, Kind::Truth, Kind::Text, Kind::List, Kind::Map, Kind::Closure];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Truth,
    Text,
    /// Of numbers.
    List,
    /// Of numbers.
    Map,
    /// From a number to a number.
    Closure,
}

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Variable,
    Constant,
    TopConstant,
}

pub struct Generator {
    rng: Pcg64Mcg,
    scope: Vec<(&'static str, Kind, Binding)>,
    functions: Vec<(Kind, Kind)>,
    in_function: bool,
}

impl Generator {
    /// A program whose `fn main()` gives a list of what it has worked out.
    pub fn program(seed: u64) -> String {
        let rng = Pcg64Mcg::seed_from_u64(seed);
        let mut generator = Self { rng, scope: Vec::new(), functions: Vec::new(), in_function: false };
        let mut lines = Vec::new();
        for name in &NAMES[..4] {
            let kind = generator.pick(&KINDS);
            lines.push(format!("const {name} = {};", generator.value(kind, 2)));
            generator.scope.push((name, kind, Binding::TopConstant));
        }
        generator.in_function = true;
        lines.extend((0..3).map(|_| generator.function()));
        let body = generator.statements(7, 2);
        let results = [Kind::Number, Kind::Text, Kind::List, Kind::Map, Kind::Truth]
            .map(|kind| generator.value(kind, 2));
        let shown: Vec<String> =
            KINDS[1..6].iter().flat_map(|&kind| generator.visible(kind, false)).collect();
        lines.push(format!("fn main() {{ {body} [{}] }}", [&results[..], &shown].concat().join(", ")));
        lines.join("\n")
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// The names of this kind that nothing hides.
    fn visible(&self, kind: Kind, only_variables: bool) -> Vec<String> {
        let innermost = NAMES.iter().filter_map(|name| self.scope.iter().rfind(|known| known.0 == *name));
        innermost
            .filter(|known| known.1 == kind && (!only_variables || known.2 == Binding::Variable))
            .map(|&(name, _, binding)| match binding {
                Binding::TopConstant if self.in_function => format!("‹{name}›"),
                _ => name.to_owned(),
            })
            .collect()
    }

    /// `inside` with one more variable, and that variable's name.
    fn with_variable(
        &mut self,
        kind: Kind,
        inside: impl FnOnce(&mut Self) -> String,
    ) -> (&'static str, String) {
        let (name, outer) = (self.pick(&NAMES), self.scope.len());
        self.scope.push((name, kind, Binding::Variable));
        let text = inside(self);
        self.scope.truncate(outer);
        (name, text)
    }

    fn function(&mut self) -> String {
        let (takes, gives) = (self.pick(&KINDS), self.pick(&KINDS[..6]));
        let (parameter, body) =
            self.with_variable(takes, |this| format!("{} {}", this.statements(2, 1), this.value(gives, 2)));
        self.functions.push((takes, gives));
        format!("fn f{}({parameter}) {{ {body} }}", self.functions.len() - 1)
    }

    fn closure(&mut self, gives: Kind, depth: usize) -> String {
        let (parameter, body) = self.with_variable(Kind::Number, |this| {
            let effects =
                if this.in_function && this.below(3) == 0 { this.statements(1, 0) } else { String::new() };
            format!("{{ {effects} {} }}", this.value(gives, depth))
        });
        format!("(|{parameter}| {body})")
    }

    fn statements(&mut self, count: usize, depth: usize) -> String {
        (0..count).map(|_| self.statement(depth)).collect::<Vec<_>>().join(" ")
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.scope.len();
        let text = self.statements(2, depth);
        self.scope.truncate(outer);
        format!("{{ {text} }}")
    }

    fn statement(&mut self, depth: usize) -> String {
        let kind = self.pick(&KINDS);
        // Now and then a constant is changed, which must fail in both.
        let only_variables = self.below(12) > 0 || kind != Kind::List;
        let targets = self.visible(kind, only_variables);
        match self.below(if depth == 0 { 6 } else { 11 }) {
            0..4 if !targets.is_empty() => {
                let target = self.pick(&targets).replace('‹', "§").replace('›', "");
                let changes: &[&str] = match kind {
                    Kind::List if !only_variables => &[".push(#)", ".pad(4, #)", ".sort(|p, q| q - p)"],
                    Kind::Number => &[" += #", " -= #", " = #", " %= 7"],
                    Kind::Truth => &[" = ?", " |= ?"],
                    Kind::Text => &[
                        " += $",
                        " += #",
                        ".pad(3, \"ab\")",
                        ".replace(\"a\", $)",
                        ".replace('b', \"\")",
                        ".truncate(4)",
                    ],
                    Kind::List => &[
                        ".push(#)",
                        " += @",
                        ".pad(4, #)",
                        ".sort()",
                        ".sort(|p, q| q % 3 - p % 3)",
                        ".reverse()",
                        ".retain(?>)",
                        ".dedup(|p, q| p < q)",
                        ".insert(1, #)",
                        ".set(0, #)",
                        ".shift()",
                        ".truncate(2)",
                    ],
                    Kind::Map => &[".a = #", "[$] = #", ".remove(\"b\")", " +=%"],
                    Kind::Closure => &[".call(#)"],
                };
                let change = self.pick(changes);
                format!("{target}{};", self.fill(change, 1))
            }
            0..6 => {
                let (name, value) = (self.pick(&NAMES), self.value(kind, 2));
                let (keyword, binding) = self.pick(&[
                    ("let", Binding::Variable),
                    ("let", Binding::Variable),
                    ("const", Binding::Constant),
                ]);
                self.scope.push((name, kind, binding));
                format!("{keyword} {name} = {value};")
            }
            6 => format!(
                "if {} {} else {}",
                self.value(Kind::Truth, 2),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            7 | 8 => {
                let list = self.value(Kind::List, 1);
                let (name, body) = self.with_variable(Kind::Number, |this| {
                    format!("if {} {{ continue; }} {}", this.value(Kind::Truth, 1), this.block(depth - 1))
                });
                format!("for {name} in {list} {{ {body} }}")
            }
            9 => {
                let tried = format!("{} {}", self.block(depth - 1), self.fill("if ? { throw #; } @[3];", 1));
                format!("try {{ {tried} }} catch {}", self.block(depth - 1))
            }
            _ => self.block(depth - 1),
        }
    }

    fn value(&mut self, kind: Kind, depth: usize) -> String {
        let names = self.visible(kind, false);
        if !names.is_empty() && self.below(depth + 2) < 2 && self.below(5) > 0 {
            return self.pick(&names);
        }
        if kind == Kind::Closure {
            return self.closure(Kind::Number, depth.saturating_sub(1));
        }
        if depth == 0 {
            let number = self.below(9);
            return match kind {
                Kind::Number => number.to_string(),
                Kind::Truth => (number > 4).to_string(),
                Kind::Text => format!("\"{}\"", &"abcab cba"[number..]),
                Kind::List => format!("[{number}, 3, {}]", 8 - number),
                _ => format!("#{{ a: {number}, b: 2 }}"),
            };
        }
        let callable: Vec<usize> =
            (0..self.functions.len()).filter(|&index| self.functions[index].1 == kind).collect();
        if !callable.is_empty() && self.below(4) == 0 {
            let index = self.pick(&callable);
            return format!("f{index}({})", self.value(self.functions[index].0, depth - 1));
        }
        let forms: &[&str] = match kind {
            Kind::Number => &[
                "(# + #)",
                "(# * # - #)",
                "@.len()",
                "((@ + []).get(#) ?? 1)",
                "(@ + [2])[-1]",
                "(%.a ?? #)",
                "(%.c ?? #)",
                "(%[$] ?? 0)",
                "&.call(#)",
                "@.reduce(|p, q| p + q, 0)",
                "(if ? { # } else { # })",
                "$.len()",
                "@.index_of(?>)",
                "(switch # { 0 | 1 => #, 2..5 => #, _ => # })",
                "(%.d?.len() ?? 3)",
                "(#).get_bits(0, 2)",
            ],
            Kind::Truth => &[
                "(# < #)",
                "(? && ?)",
                "(!? || ?)",
                "(# in @)",
                "($ in %)",
                "@.some(?>)",
                "(@ == @)",
                "($ < $)",
            ],
            Kind::Text => &[
                "($ + $)",
                "`${#}-${@}`",
                "$.sub_string(1, 2)",
                "$.to_upper()",
                "type_of(%.c)",
                "%.keys().to_string()",
            ],
            Kind::List => &[
                "[#, #]",
                "(@ + @)",
                "@.map(&)",
                "@.filter(?>)",
                "%.values()",
                "(@ + []).extract(1)",
                "(@ + []).order(|p, q| p - q)",
            ],
            _ => &["(%+%)", "#{ a: #, c: # }", "#{ b: # }"],
        };
        let form = self.pick(forms);
        self.fill(form, depth - 1)
    }

    /// Puts a value for each sign: `#` a number, `?` a truth, `$` text, `@` a list, `%` a map, `&` a
    /// closure, and `?>` a closure that gives a truth.
    fn fill(&mut self, form: &str, depth: usize) -> String {
        const NO_SIGNS: [&str; 8] = ["#{", "??", "?.", "${", "&&", " % ", "%=", "?>"];
        let (mut text, mut rest) = (String::new(), form);
        while let Some(letter) = rest.chars().next() {
            let token = NO_SIGNS
                .into_iter()
                .find(|token| rest.starts_with(token))
                .unwrap_or(&rest[..letter.len_utf8()]);
            text += &match token {
                "?>" => self.closure(Kind::Truth, depth),
                "#" => self.value(Kind::Number, depth),
                "?" => self.value(Kind::Truth, depth),
                "$" => self.value(Kind::Text, depth),
                "@" => self.value(Kind::List, depth),
                "%" => self.value(Kind::Map, depth),
                "&" => self.value(Kind::Closure, depth),
                other => other.to_owned(),
            };
            rest = &rest[token.len()..];
        }
        text
    }
}
