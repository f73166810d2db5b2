//! Turns the XML document into BulletML elements, checking each on its own.

use std::ops::Index;

use roxmltree::{Attribute, Node};

use super::{
    element::{Element, ElementId, Kind},
    formula, look,
    source::{Mistake, Source},
    suggest::choose,
    xml,
};
use crate::pattern::{error::PatternError, program::Basis};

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
        xml::strip(source)
            .and_then(|stripped| tree.add(xml::parse(&stripped)?.root_element(), source))
            .map_err(|mistake| source.locate(mistake))?;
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

    fn add(&mut self, node: Node, source: &mut Source) -> Result<ElementId, Mistake> {
        let id = self.elements.len();
        let kind = kind_of(node, id == Self::ROOT)?;
        let style = (kind == Kind::Bullet).then(|| look::default_style(self.bullets));
        self.bullets += usize::from(style.is_some());
        let mut element = Element {
            kind,
            place: source.place(node.range().start),
            children: Vec::new(),
            label: None,
            mode: None,
            value: Vec::new(),
            style,
        };
        for attribute in node.attributes() {
            self.read_attribute(attribute, &mut element, source)?;
        }
        self.elements.push(element);
        for child in node.children() {
            if !child.is_element() {
                read_content(child, &mut self.elements[id], source)?;
                continue;
            }
            let child = self.add(child, source)?;
            self.elements[id].children.push(child);
        }
        Ok(id)
    }

    fn read_attribute(
        &mut self,
        attribute: Attribute,
        element: &mut Element,
        source: &mut Source,
    ) -> Result<(), Mistake> {
        let (kind, value) = (element.kind, attribute.value());
        let bad_value = |cause| Mistake::at(attribute.range_value().start, cause);
        match attribute.name() {
            "type" if kind == Kind::BulletMl => {
                self.horizontal = choose("type", value, &IS_HORIZONTAL).map_err(bad_value)?;
            }
            "type" if kind.has_mode() => {
                element.mode = Some(choose("type", value, &MODES).map_err(bad_value)?);
            }
            "label" if kind.is_definition() || kind.referent().is_some() => {
                element.label = Some(value.to_owned());
            }
            // Tools put schema addresses and the like on the root.
            _ if kind == Kind::BulletMl => {}
            name => {
                let cause = format!("{kind} has no attribute \"{name}\", so it is ignored");
                source.warn_of(Mistake::at(attribute.range().start, cause));
            }
        }
        Ok(())
    }
}

fn kind_of(node: Node, is_root: bool) -> Result<Kind, Mistake> {
    let here = |cause| Mistake::at(node.range().start, cause);
    let name = node.tag_name().name();
    if is_root && name != "bulletml" {
        return Err(here(format!("the root element must be <bulletml>, not <{name}>")));
    }
    choose("element", name, &Kind::NAMES).map_err(here)
}

/// Reads a text node or a look into the element that holds it.
fn read_content(node: Node, element: &mut Element, source: &mut Source) -> Result<(), Mistake> {
    let (start, text) = (node.range().start, node.text().unwrap_or_default());
    if node.is_comment() {
        let style = element.style.ok_or_else(|| Mistake::at(start, look::MISPLACED))?;
        element.style = Some(look::parse(text, start + "<!--".len(), style)?);
    } else if text.trim().is_empty() {
        return Ok(());
    } else if element.kind.holds_number() && element.value.is_empty() {
        element.value = formula::parse(text, start, source)?;
    } else {
        let indent = text.len() - text.trim_start().len();
        let cause = format!("this text in {} is ignored", element.kind);
        source.warn_of(Mistake::at(start + indent, cause));
    }
    Ok(())
}
