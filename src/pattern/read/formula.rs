//! Parses an expression into postfix code, folding constants on the way.

use super::source::{Mistake, Source};
use crate::pattern::{
    expression::{Operator, Term},
    limits::{MAX_EXPRESSION_DEPTH, MAX_PARAMETERS},
};
use crate::suggest::{choose, did_you_mean};

/// The binary operators, from the loosest to the tightest. All group from the left.
const LEVELS: [&[(char, Operator)]; 2] = [
    &[('+', Operator::Add), ('-', Operator::Subtract)],
    &[('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)],
];

/// Parses `text`, which starts at byte `offset` of the file.
pub(super) fn parse(text: &str, offset: usize, source: &mut Source) -> Result<Vec<Term>, Mistake> {
    let mut parser = Parser {
        rest: text.trim_start(),
        end: offset + text.len(),
        depth: 0,
        code: Vec::new(),
        source,
    };
    parser.binary(0)?;
    if !parser.rest.is_empty() {
        return Err(parser.unexpected("an operator"));
    }
    Ok(parser.code)
}

struct Parser<'a, 'text> {
    /// What is left to read. It never starts with white space.
    rest: &'a str,
    /// The offset in the file at which `rest` ends.
    end: usize,
    /// How many brackets are open.
    depth: usize,
    code: Vec<Term>,
    source: &'a mut Source<'text>,
}

/// Whether the outermost operation of what was just parsed is a unary minus.
type Negated = bool;

impl<'a> Parser<'a, '_> {
    fn binary(&mut self, level: usize) -> Result<Negated, Mistake> {
        let Some(operators) = LEVELS.get(level) else {
            return self.signed();
        };
        let mut negated = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| self.eat(*symbol)) {
            self.binary(level + 1)?;
            negated = false;
            if let [.., Term::Number(left), Term::Number(right)] = &mut self.code[..] {
                *left = operator.apply(*left, *right);
                self.code.pop();
            } else {
                self.code.push(Term::Apply(operator));
            }
        }
        Ok(negated)
    }

    fn signed(&mut self) -> Result<Negated, Mistake> {
        let start = self.offset();
        self.eat('+');
        let mut minuses = 0_usize;
        while self.eat('-') {
            minuses += 1;
        }
        let already_negated = self.operand()?;
        // libBulletML marks a value as negative rather than flipping its sign.
        if minuses + usize::from(already_negated) > 1 {
            let cause = "as in libBulletML, a minus does not undo another; write 0-(-x) for that";
            self.source.warn_of(Mistake::at(start, cause));
        }
        if minuses > 0 && !already_negated {
            match self.code.last_mut() {
                Some(Term::Number(value)) => *value = -*value,
                _ => self.code.push(Term::Negate),
            }
        }
        Ok(minuses > 0 || already_negated)
    }

    fn operand(&mut self) -> Result<Negated, Mistake> {
        let term = match self.rest.chars().next() {
            Some('(') => return self.bracketed(),
            Some('$') => self.variable()?,
            Some('0'..='9' | '.') => self.number()?,
            _ => return Err(self.unexpected("a number, a variable or \"(\"")),
        };
        self.code.push(term);
        Ok(false)
    }

    fn bracketed(&mut self) -> Result<Negated, Mistake> {
        let start = self.offset();
        if self.depth == MAX_EXPRESSION_DEPTH {
            let cause = format!("brackets nest more than {MAX_EXPRESSION_DEPTH} deep");
            return Err(Mistake::at(start, cause));
        }
        self.eat('(');
        self.depth += 1;
        let negated = self.binary(0)?;
        self.depth -= 1;
        match self.eat(')') {
            true => Ok(negated),
            false if self.rest.is_empty() => Err(Mistake::at(start, "this \"(\" is never closed")),
            false => Err(self.unexpected("an operator or \")\"")),
        }
    }

    fn variable(&mut self) -> Result<Term, Mistake> {
        let start = self.offset();
        let name = self.take_word(char::is_alphanumeric);
        let known = [("$rank", Term::Rank), ("$rand", Term::Random), ("$1", Term::Parameter(1))];
        match name[1..].parse::<usize>() {
            Ok(number) if number <= MAX_PARAMETERS => Ok(Term::Parameter(number as u8)),
            Ok(_) => Err(format!("parameters go up to ${MAX_PARAMETERS}")),
            Err(_) => choose("BulletML", "variable", name, &known),
        }
        .map_err(|cause| Mistake::at(start, cause))
    }

    fn number(&mut self) -> Result<Term, Mistake> {
        let start = self.offset();
        let mut digits = self.take_word(|next| next.is_ascii_digit() || next == '.');
        if let Some((second_point, _)) = digits.match_indices('.').nth(1) {
            digits = &digits[..second_point];
            let cause = format!("this number has a second point, and is read as {digits}");
            self.source.warn_of(Mistake::at(start, cause));
        }
        match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(Term::Number(value)),
            Ok(_) => Err(Mistake::at(start, "this number is too large")),
            Err(_) => Err(Mistake::at(start, "a decimal point needs a digit beside it")),
        }
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        let cause = match self.rest.chars().next() {
            None => format!("expected {expected}, but the expression ends"),
            Some(',') => "a number takes a decimal point, not a comma: write 1.5 for 1,5".into(),
            Some(found) if found.is_alphabetic() => {
                let word =
                    self.rest.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
                match did_you_mean(&format!("${word}"), ["$rank", "$rand"]) {
                    hint if hint.is_empty() => {
                        format!(
                            "\"{word}\" is not part of BulletML, which has no functions or units"
                        )
                    }
                    hint => format!("unknown name \"{word}\"{hint}"),
                }
            }
            Some(found) => format!("expected {expected}, found \"{found}\""),
        };
        Mistake::at(self.offset(), cause)
    }

    fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let after = self.rest.strip_prefix(symbol);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    /// Takes the next character, which must be ASCII, and all that `continues` accepts after it.
    fn take_word(&mut self, continues: impl Fn(char) -> bool) -> &'a str {
        let after = self.rest[1..].trim_start_matches(continues);
        let word = &self.rest[..self.rest.len() - after.len()];
        self.rest = after.trim_start();
        word
    }
}
