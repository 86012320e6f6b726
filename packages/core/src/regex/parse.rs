//! The syntax of patterns as browsers read it, in which a stray `{` or `]` stands for itself.

use super::{Assertion, Look, Regex, Term, Units};

const MOST_NESTING: usize = 32;

type Parsed<T> = Result<T, &'static str>;

pub(super) fn parse(source: &str) -> Parsed<Regex> {
    let units: Vec<u16> = source.encode_utf16().collect();
    let mut parser = Parser { rest: &units, looks: Vec::new() };
    let body = parser.choice(0)?;
    match parser.rest {
        [] => Ok(Regex { body, looks: parser.looks }),
        _ => Err("has a `)` with no `(`"),
    }
}

struct Parser<'a> {
    rest: &'a [u16],
    looks: Vec<Look>,
}

impl Parser<'_> {
    fn choice(&mut self, depth: usize) -> Parsed<Term> {
        let mut options = vec![self.sequence(depth)?];
        while self.eat("|") {
            options.push(self.sequence(depth)?);
        }
        Ok(Term::Choice(options))
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Term> {
        let mut terms = Vec::new();
        while !self.rest.is_empty() && !matches!(self.peek(), Some(b'|' | b')')) {
            if self.count().is_some() {
                return Err("has a count with nothing to repeat");
            }
            terms.push(match self.assertion(depth)? {
                Some(assertion) => Term::Assert(assertion),
                None => self.repeated(depth)?,
            });
        }
        Ok(Term::Sequence(terms))
    }

    /// One of the assertions that cannot be repeated.
    fn assertion(&mut self, depth: usize) -> Parsed<Option<Assertion>> {
        Ok(Some(match () {
            () if self.eat("^") => Assertion::Start,
            () if self.eat("$") => Assertion::End,
            () if self.eat(r"\b") => Assertion::Boundary { is_wanted: true },
            () if self.eat(r"\B") => Assertion::Boundary { is_wanted: false },
            () if self.eat("(?<=") => self.look(false, true, depth)?,
            () if self.eat("(?<!") => self.look(false, false, depth)?,
            () => return Ok(None),
        }))
    }

    fn repeated(&mut self, depth: usize) -> Parsed<Term> {
        let atom = self.atom(depth)?;
        let Some((min, max)) = self.count() else { return Ok(atom) };
        // Being lazy changes what is matched, but not whether anything is.
        self.eat("?");
        match max {
            Some(max) if max < min => Err("has a count whose bounds are out of order"),
            _ => Ok(Term::Repeat { body: Box::new(atom), min, max }),
        }
    }

    fn atom(&mut self, depth: usize) -> Parsed<Term> {
        Ok(match () {
            () if self.eat("(?=") => Term::Assert(self.look(true, true, depth)?),
            () if self.eat("(?!") => Term::Assert(self.look(true, false, depth)?),
            () if self.eat("(?<") => self.name().and_then(|()| self.group(depth))?,
            () if self.eat("(?:") => self.group(depth)?,
            () if self.eat("(?") => return Err("uses flags or a kind of group that is not supported"),
            () if self.eat("(") => self.group(depth)?,
            () if self.eat("[^") => Term::Unit(self.class()?.complement()),
            () if self.eat("[") => Term::Unit(self.class()?),
            () if self.eat(".") => Term::Unit(Units::within_line()),
            () => Term::Unit(self.character()?),
        })
    }

    fn look(&mut self, is_ahead: bool, is_wanted: bool, depth: usize) -> Parsed<Assertion> {
        let body = self.group(depth)?;
        self.looks.push(Look { body, is_ahead });
        Ok(Assertion::Look { index: self.looks.len() - 1, is_wanted })
    }

    fn group(&mut self, depth: usize) -> Parsed<Term> {
        if depth >= MOST_NESTING {
            return Err("nests groups too deeply");
        }
        let body = self.choice(depth + 1)?;
        if self.eat(")") { Ok(body) } else { Err("has a `(` that is never closed") }
    }

    fn name(&mut self) -> Parsed<()> {
        let starts_well = self.peek().is_some_and(|first| !first.is_ascii_digit() && first != b'>');
        while self.peek().is_some_and(|letter| letter.is_ascii_alphanumeric() || b"_$".contains(&letter)) {
            self.next();
        }
        if starts_well && self.eat(">") { Ok(()) } else { Err("has a group whose name is not a plain word") }
    }

    fn class(&mut self) -> Parsed<Units> {
        let mut class = Units::default();
        while !self.eat("]") {
            let first = self.member()?;
            if self.rest.get(1) == Some(&u16::from(b']')) || !self.eat("-") {
                class.add_all(first);
                continue;
            }
            let last = self.member()?;
            match first.only().zip(last.only()) {
                Some((low, high)) if low > high => return Err("has a range that is out of order"),
                Some(range) => class.add(range),
                None => {
                    [first, Units::one(b'-'.into()), last].into_iter().for_each(|part| class.add_all(part))
                }
            }
        }
        Ok(class)
    }

    fn member(&mut self) -> Parsed<Units> {
        if self.eat(r"\b") { Ok(Units::one(8)) } else { self.character() }
    }

    fn character(&mut self) -> Parsed<Units> {
        if !self.eat(r"\") {
            return self.next().map(Units::one).ok_or("has a `[` that is never closed");
        }
        let letter = self.peek();
        let unit = self.next().ok_or("ends in a backslash")?;
        if let Some(class) = letter.and_then(Units::named) {
            return Ok(class);
        }
        Ok(Units::one(match (letter.unwrap_or_default(), self.peek().unwrap_or_default()) {
            (b'1'..=b'9' | b'k', _) | (b'0', b'0'..=b'9') => return Err("uses a backreference"),
            // With no `u` flag these are plain letters, which is never what their writer meant.
            (b'p' | b'P' | b'u', b'{') => return Err("uses an escape that needs the `u` flag"),
            (b'c', b'a'..=b'z' | b'A'..=b'Z') => self.next().unwrap_or_default() % 32,
            (b'c', _) => return Err(r"has a `\c` with no letter"),
            (b'0', _) => 0,
            (b't', _) => 9,
            (b'n', _) => 10,
            (b'v', _) => 11,
            (b'f', _) => 12,
            (b'r', _) => 13,
            (b'x', _) => self.hex(2).unwrap_or(unit),
            (b'u', _) => self.hex(4).unwrap_or(unit),
            _ => unit,
        }))
    }

    fn count(&mut self) -> Option<(usize, Option<usize>)> {
        let start = self.rest;
        let count = match u8::try_from(self.next()?) {
            Ok(b'*') => Some((0, None)),
            Ok(b'+') => Some((1, None)),
            Ok(b'?') => Some((0, Some(1))),
            Ok(b'{') => self.bounds(),
            _ => None,
        };
        if count.is_none() {
            self.rest = start;
        }
        count
    }

    fn bounds(&mut self) -> Option<(usize, Option<usize>)> {
        let min = self.number()?;
        let max = if self.eat(",") { self.number() } else { Some(min) };
        self.eat("}").then_some((min, max))
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            number = Some(number.unwrap_or(0_usize).saturating_mul(10).saturating_add((digit - b'0').into()));
            self.next();
        }
        number
    }

    fn hex(&mut self, length: usize) -> Option<u16> {
        let (digits, rest) = self.rest.split_at_checked(length)?;
        let value = |digit: u16| char::from_u32(digit.into())?.to_digit(16);
        let unit = digits.iter().try_fold(0, |unit, &digit| Some(unit * 16 + value(digit)? as u16))?;
        self.rest = rest;
        Some(unit)
    }

    fn eat(&mut self, token: &str) -> bool {
        let split = self.rest.split_at_checked(token.len());
        let found = split.filter(|(start, _)| start.iter().copied().eq(token.encode_utf16()));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    fn peek(&self) -> Option<u8> {
        u8::try_from(*self.rest.first()?).ok()
    }

    fn next(&mut self) -> Option<u16> {
        self.rest.split_off_first().copied()
    }
}
