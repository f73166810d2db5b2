//! Turns the XML document into BulletML elements, checking each on its own.

use std::ops::Index;

use super::{
    element::{Element, ElementId, Kind},
    formula, look,
    source::{Mistake, Source},
    xml::{Attribute, Node, Nodes, Tag, local},
};
use crate::{
    pattern::{error::PatternError, limits::MAX_XML_DEPTH, program::Basis},
    suggest::choose,
};

const MODES: [(&str, Basis); 4] = [
    ("absolute", Basis::Absolute),
    ("relative", Basis::Relative),
    ("sequence", Basis::Sequence),
    ("aim", Basis::Aim),
];

const IS_HORIZONTAL: [(&str, bool); 3] =
    [("vertical", false), ("horizontal", true), ("none", false)];

#[derive(Default)]
pub(in crate::pattern) struct Tree {
    pub(in crate::pattern) elements: Vec<Element>,
    pub(in crate::pattern) horizontal: bool,
    /// How many `<bullet>` elements have been read, which picks the next default look.
    bullets: usize,
}

impl Index<ElementId> for Tree {
    type Output = Element;

    fn index(&self, id: ElementId) -> &Element {
        &self.elements[id]
    }
}

impl Tree {
    pub(in crate::pattern) const ROOT: ElementId = 0;

    pub(in crate::pattern) fn parse(source: &mut Source) -> Result<Self, PatternError> {
        let mut tree = Self::default();
        tree.read_file(source).map_err(|mistake| source.locate(mistake))?;
        Ok(tree)
    }

    pub(in crate::pattern) fn children(
        &self,
        id: ElementId,
        kind: Kind,
    ) -> impl Iterator<Item = ElementId> {
        self[id].children.iter().copied().filter(move |&child| self[child].kind == kind)
    }

    /// The first child of a kind, wherever it stands among the others.
    pub(in crate::pattern) fn child(&self, id: ElementId, kind: Kind) -> Option<ElementId> {
        self.children(id, kind).next()
    }

    fn read_file(&mut self, source: &mut Source) -> Result<(), Mistake> {
        let mut nodes = Nodes::new(source.text);
        // The elements that are open, outermost first, each with its name as it was written.
        let mut open: Vec<(ElementId, String)> = Vec::new();
        while self.elements.is_empty() || !open.is_empty() {
            let (start, node) = nodes.next()?;
            let mistake = |cause: &str| Err(Mistake::at(start, cause));
            match (node, open.last()) {
                (Node::Open(_), _) if open.len() == MAX_XML_DEPTH => {
                    return mistake(&format!("elements nest more than {MAX_XML_DEPTH} deep"));
                }
                (Node::Open(tag), parent) => {
                    let id = self.add(&tag, start, source)?;
                    if let Some(&(parent, _)) = parent {
                        self.elements[parent].children.push(id);
                    }
                    open.extend((!tag.closes_itself).then_some((id, tag.name)));
                }
                (Node::Close(found), Some((_, name))) if found == name => _ = open.pop(),
                (Node::Close(found), Some((_, name))) => {
                    return mistake(&format!("expected </{name}>, found </{found}>"));
                }
                (Node::Text(text), Some(&(id, _))) => {
                    read_text(&text, start, &mut self.elements[id], source)?;
                }
                (Node::Look(text), parent) => {
                    let set = parent.and_then(|&(id, _)| self.elements[id].look.as_mut());
                    let Some(set) = set else { return mistake(look::MISPLACED) };
                    *set = look::parse(text, start + "<!--".len(), *set)?;
                }
                (Node::End, Some(_)) => {
                    let end = source.text.trim_end().len();
                    return Err(Mistake::at(end, "the file ends before </bulletml>"));
                }
                (Node::End, None) => {
                    return Err(Mistake::at(0, "the file has no <bulletml> element"));
                }
                (Node::Text(_) | Node::Close(_), None) => {
                    return mistake("not valid XML: expected <bulletml>");
                }
            }
        }
        let after = match nodes.next() {
            Ok((_, Node::End)) => return Ok(()),
            Ok((start, Node::Look(_))) => return Err(Mistake::at(start, look::MISPLACED)),
            Ok((start, _)) => start,
            Err(mistake) => mistake.offset,
        };
        source.warn_of(Mistake::at(after, "everything after </bulletml> is ignored"));
        Ok(())
    }

    fn add(&mut self, tag: &Tag, start: usize, source: &mut Source) -> Result<ElementId, Mistake> {
        let id = self.elements.len();
        let kind =
            kind_of(local(&tag.name), id == Self::ROOT).map_err(|it| Mistake::at(start, it))?;
        let look = (kind == Kind::Bullet).then(|| look::default_look(self.bullets));
        self.bullets += usize::from(look.is_some());
        let mut element = Element {
            kind,
            place: source.place(start),
            children: Vec::new(),
            label: None,
            mode: None,
            value: Vec::new(),
            look,
        };
        for attribute in &tag.attributes {
            self.read_attribute(attribute, &mut element, source)?;
        }
        self.elements.push(element);
        Ok(id)
    }

    fn read_attribute(
        &mut self,
        attribute: &Attribute,
        element: &mut Element,
        source: &mut Source,
    ) -> Result<(), Mistake> {
        let (kind, value) = (element.kind, attribute.value.as_str());
        let bad_value = |cause| Mistake::at(attribute.value_offset, cause);
        match local(&attribute.name) {
            "type" if kind == Kind::BulletMl => {
                self.horizontal =
                    choose("BulletML", "type", value, &IS_HORIZONTAL).map_err(bad_value)?;
            }
            "type" if kind.has_mode() => {
                element.mode = Some(choose("BulletML", "type", value, &MODES).map_err(bad_value)?);
            }
            "label" if kind.is_definition() || kind.referent().is_some() => {
                element.label = Some(value.to_owned());
            }
            // Tools put schema addresses and the like on the root.
            _ if kind == Kind::BulletMl => {}
            name => {
                let cause = format!("{kind} has no attribute \"{name}\", so it is ignored");
                source.warn_of(Mistake::at(attribute.name_offset, cause));
            }
        }
        Ok(())
    }
}

fn kind_of(name: &str, is_root: bool) -> Result<Kind, String> {
    if is_root && name != "bulletml" {
        return Err(format!("the root element must be <bulletml>, not <{name}>"));
    }
    choose("BulletML", "element", name, &Kind::NAMES)
}

fn read_text(
    text: &str,
    start: usize,
    element: &mut Element,
    source: &mut Source,
) -> Result<(), Mistake> {
    if element.kind.holds_number() && element.value.is_empty() {
        element.value = formula::parse(text, start, source)?;
    } else {
        let indent = text.len() - text.trim_start().len();
        let cause = format!("this text in {} is ignored", element.kind);
        source.warn_of(Mistake::at(start + indent, cause));
    }
    Ok(())
}
